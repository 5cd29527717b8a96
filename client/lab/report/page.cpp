#include "client/lab/report/page.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <regex>

#include "client/lab/experiment/result_files.hpp"
#include "client/lab/report/gnuplot.hpp"
#include "client/lab/report/text.hpp"

namespace seeker {
namespace {

constexpr std::string_view pageStyle = R"(<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: white; max-width: 1280px; margin: 1em auto; padding: 0 1em }
p, dl { max-width: 60em }
h1 { font-size: 20px; margin-bottom: 0 }
h2 { margin-top: 1em; border-bottom: 2px solid #222 }
h2::first-letter { text-transform: uppercase }
small, figcaption { color: #666; font-weight: normal; font-size: 12px }
.settings { max-width: none }
.settings span { display: inline-block; background: #f1f3f5; border-radius: 4px; padding: 0 .5em; margin: 2px 0 }
.note { background: #fff4d6; border-left: 4px solid #e69f00; padding: .5em 1em }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(340px, 1fr)); gap: 1em }
figure { margin: 0 } figure svg { width: 100%; height: auto } figcaption { text-align: right }
.wide { grid-column: 1 / -1 }
.table { overflow-x: auto; margin: 1em 0 }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: .2em .6em; text-align: right; border-bottom: 1px solid #e3e3e3 }
td { white-space: nowrap } td small { font-size: 10px } .key { text-align: left }
dt { font-weight: bold; margin-top: .4em }
</style>)";

}  // namespace

std::string Plotter::figure(const std::string& name, const Plot& plot, std::string_view cssClass) {
    writeWholeFile(folder_ / (name + ".dat"), plot.data);
    writeWholeFile(folder_ / (name + ".gp"),
                   fmt::format("# gnuplot {0}.gp > {0}.svg\n{1}", name, plot.script));
    if (!failure_.empty()) return "";
    try {
        const std::string svg = runGnuplot(plot.script, folder_);
        writeWholeFile(folder_ / (name + ".svg"), svg);
        return fmt::format("<figure class='{}'>{}<figcaption>plots/{}.svg</figcaption></figure>\n", cssClass,
                           svg.substr(std::min(svg.find("<svg"), svg.size())), name);
    } catch (const GnuplotError& error) {
        failure_ = error.what();
        return "";
    }
}

void removePlots(const std::filesystem::path& folder) {
    const std::regex plotName{R"([0-9]{1,3}-[a-z_]+-[-a-z0-9_]+\.(dat|gp|svg))"};
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        if (std::regex_match(entry.path().filename().string(), plotName)) remove(entry.path());
    }
}

std::optional<Estimate> asShown(std::optional<Estimate> estimate, Scale scale) {
    if (!estimate || scale != Scale::Share) return estimate;
    estimate->value *= 100;
    if (estimate->interval)
        estimate->interval = {100 * estimate->interval->low, 100 * estimate->interval->high};
    return estimate;
}

std::string settingHtml(std::string_view key, std::string_view value) {
    return fmt::format("<span><b>{}</b> {}</span> ", htmlText(key), htmlText(value));
}

void writePage(const std::filesystem::path& folder, ReportPage page, const Plotter& plotter) {
    if (!plotter.failure().empty())
        page.warnings.push_back(
            fmt::format("Plots are missing, though their scripts are in plots/: {}.", plotter.failure()));
    std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}</title>
{1}</head><body>
<h1>{0}</h1>
<p>{2} <a href="#terms">Method and terms</a>.</p>
)",
                                   htmlText(page.title), pageStyle, htmlText(page.lead));
    if (!page.introduction.empty()) html += fmt::format("<p>{}</p>\n", htmlText(page.introduction));
    for (const std::string& warning : page.warnings) {
        spdlog::warn(warning);
        html += fmt::format("<p class='note'>{}</p>\n", htmlText(warning));
    }
    writeWholeFile(folder / "report.html", html + page.body + "</body></html>\n");
}

}  // namespace seeker
