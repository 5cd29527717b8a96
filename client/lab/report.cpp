#include "client/lab/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <map>

#include "client/lab/charts.hpp"
#include "client/lab/gnuplot.hpp"
#include "client/lab/report_text.hpp"
#include "shared/content/names.hpp"
#include "shared/schemes/scheme_table.hpp"

namespace seeker {
namespace {

/// For each swept setting. The table has the rest.
constexpr std::size_t maxPanels = 6;

struct Measure {
    std::string_view name;
    std::string_view label;
    Figure RunResult::*figure;
    double scale = 1;
    bool isLogarithmic = false;
    bool isPlotted = true;
};

constexpr auto measures = std::to_array<Measure>({
    {.name = "bytes", .label = "Bytes per tick", .figure = &RunResult::bytesPerTick, .isPlotted = false},
    {.name = "bandwidth",
     .label = "Bandwidth down, kbit/s",
     .figure = &RunResult::downKbitS,
     .isLogarithmic = true},
    {.name = "error",
     .label = "Error, 99th percentile, m",
     .figure = &RunResult::errorP99M,
     .isLogarithmic = true},
    {.name = "missing",
     .label = "Missing projectiles, %",
     .figure = &RunResult::missingShare,
     .scale = 100,
     .isLogarithmic = true},
    {.name = "exact", .label = "Exact projectiles, %", .figure = &RunResult::exactShare, .scale = 100},
    {.name = "display-delay", .label = "Display delay, ms", .figure = &RunResult::displayDelayMs},
    {.name = "input-delay", .label = "Input delay, ms", .figure = &RunResult::inputDelayMs},
    {.name = "desyncs", .label = "Desyncs", .figure = &RunResult::desyncs, .isPlotted = false},
});

/// An index into each setting's values. The seed's is always 0.
using Choices = std::vector<std::size_t>;
/// The finished runs that differ only in their seed.
using Group = std::vector<const RunResult*>;

std::string escaped(std::string_view text) {
    std::string html;
    for (const char letter : text) {
        const bool isSpecial = std::string_view{"<>&\"'"}.find(letter) != std::string_view::npos;
        html += isSpecial ? fmt::format("&#{};", static_cast<int>(letter)) : std::string{letter};
    }
    return html;
}

std::optional<Spread> spreadOf(const Group& group, const Measure& measure) {
    std::vector<double> values;
    for (const RunResult* result : group) {
        if (const Figure figure = result->*measure.figure) values.push_back(*figure * measure.scale);
    }
    if (values.empty()) return std::nullopt;
    Spread spread{.least = std::ranges::min(values), .most = std::ranges::max(values)};
    for (const double value : values) spread.mean += value / static_cast<double>(values.size());
    return spread;
}

std::string tableCell(const std::optional<Spread>& spread) {
    if (!spread) return "<td>–</td>";
    const std::string least = roundedText(spread->least);
    const std::string most = roundedText(spread->most);
    return fmt::format("<td>{}{}</td>", roundedText(spread->mean),
                       least == most ? "" : fmt::format(" <small>{}–{}</small>", least, most));
}

std::string statusCell(const Group& group) {
    std::map<std::string, int> counts;
    for (const RunResult* result : group) ++counts[result->status];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, status));
    return fmt::format("<td>{}</td>", fmt::join(parts, ", "));
}

/// Keeps each plot's files, and draws it for as long as gnuplot works.
class Plotter {
public:
    explicit Plotter(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::string figure(const std::string& name, const Plot& plot, std::string_view cssClass = "") {
        writeWholeFile(folder_ / (name + ".dat"), plot.data);
        writeWholeFile(folder_ / (name + ".gp"),
                       fmt::format("# gnuplot {0}.gp > {0}.svg\n{1}", name, plot.script));
        if (!failure_.empty()) return "";
        try {
            const std::string svg = runGnuplot(plot.script, folder_);
            writeWholeFile(folder_ / (name + ".svg"), svg);
            return fmt::format("<figure class='{}'>{}<figcaption>plots/{}.svg</figcaption></figure>\n",
                               cssClass, svg.substr(std::min(svg.find("<svg"), svg.size())), name);
        } catch (const GnuplotError& error) {
            failure_ = error.what();
            return "";
        }
    }

    /// Numbers the files of one set of plots.
    [[nodiscard]] int nextPanel() { return ++panels_; }
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    std::filesystem::path folder_;
    std::string failure_;
    int panels_ = 0;
};

/// One scenario's part of the page.
class ReportSection {
public:
    ReportSection(const Scenario& scenario, const std::vector<Row>& rows, Plotter& plotter)
        : scenario_(scenario),
          scheme_(scenario.find("scheme").value()),
          seed_(scenario.find("seed").value()),
          plotter_(plotter) {
        for (const Row& row : rows) {
            if (row.scenario != &scenario || !row.result) continue;
            Choices choices = row.plan->choices;
            choices[seed_] = 0;
            groups_[choices].push_back(&*row.result);
        }
        for (std::size_t index = 0; index < scenario.settings.size(); ++index) {
            if (scenario.settings[index].isSwept() && index != scheme_ && index != seed_)
                axes_.push_back(index);
        }
    }

    std::string html() {
        std::string html = "<p class='settings'>";
        for (const ScenarioSetting& setting : scenario_.settings) {
            html += fmt::format("<span><b>{}</b> {}</span> ", escaped(setting.key),
                                escaped(fmt::format("{}", fmt::join(setting.values, " · "))));
        }
        html += "</p>\n";
        if (groups_.empty()) return html + "<p>None of its runs finished.</p>\n";
        for (const std::size_t axis : axes_) html += panelsAgainst(axis);
        if (axes_.empty()) html += panelsAgainst(scheme_);
        return html + table();
    }

private:
    [[nodiscard]] const std::string& valueOf(const Choices& choices, std::size_t setting) const {
        return scenario_.settings[setting].values[choices[setting]];
    }

    /// A panel for each combination of the other swept settings.
    std::string panelsAgainst(std::size_t axis) {
        std::map<Choices, std::vector<ByteBar>> panels;
        for (const auto& [choices, group] : groups_) {
            Choices others = choices;
            others[axis] = others[scheme_] = 0;
            addBar(panels[others], choices, axis, group);
        }
        std::string html;
        std::size_t count = 0;
        for (const auto& [others, bars] : panels) {
            if (++count > maxPanels)
                return html + "<p class='note'>Further combinations are in the table only.</p>\n";
            html += panel(axis, others, bars);
        }
        return html;
    }

    void addBar(std::vector<ByteBar>& bars, const Choices& choices, std::size_t axis, Group group) const {
        std::erase_if(group, [](const RunResult* result) { return result->bytesPerTick.value_or(0) == 0; });
        if (group.empty()) return;
        ByteBar bar{.label = valueOf(choices, scheme_)};
        if (axis != scheme_) {
            bar.label =
                fmt::format("{} {}: {}", scenario_.settings[axis].key, valueOf(choices, axis), bar.label);
        }
        for (const RunResult* result : group) {
            for (std::size_t kind = 0; kind < byteKindNames.size(); ++kind) {
                bar.bytesByKind[kind] +=
                    result->bytesByKind[kind].value() / static_cast<double>(group.size());
            }
        }
        bars.push_back(std::move(bar));
    }

    std::string panel(std::size_t axis, const Choices& others, const std::vector<ByteBar>& bars) {
        std::string title = "Against " + scenario_.settings[axis].key;
        for (const std::size_t other : axes_) {
            if (other != axis)
                title += fmt::format(", with {} = {}", scenario_.settings[other].key, valueOf(others, other));
        }
        const std::string prefix = fmt::format("{}-{}-", plotter_.nextPanel(), scenario_.settings[axis].key);
        std::string figures;
        for (const Measure& measure : measures) {
            const LineChart chart = chartOf(measure, axis, others);
            const std::string name = prefix + std::string{measure.name};
            if (measure.isPlotted && !chart.series.empty())
                figures += plotter_.figure(name, plotLines(chart, name));
        }
        const std::string name = prefix + "breakdown";
        if (!bars.empty()) figures += plotter_.figure(name, plotByteShares(bars, name), "wide");
        if (figures.empty()) return "";
        return fmt::format("{}<div class='plots'>\n{}</div>\n",
                           axes_.size() > 1 ? fmt::format("<h3>{}</h3>\n", escaped(title)) : "", figures);
    }

    [[nodiscard]] LineChart chartOf(const Measure& measure, std::size_t axis, Choices choices) const {
        LineChart chart{scenario_.settings[axis], std::string{measure.label}, measure.isLogarithmic};
        const std::vector<std::string>& schemes = scenario_.settings[scheme_].values;
        for (std::size_t scheme = 0; scheme < schemes.size(); ++scheme) {
            // A scheme has the same colour in every report.
            const Scheme style = schemeNamed(lowerCase(trimmed(schemes[scheme])));
            Series series{schemes[scheme], static_cast<std::size_t>(style)};
            for (std::size_t value = 0; value < chart.x.values.size(); ++value) {
                choices[scheme_] = scheme;
                choices[axis] = value;
                const auto group = groups_.find(choices);
                const bool hasPoint = group != groups_.end() && choices[scheme_] == scheme;
                series.points.push_back(hasPoint ? spreadOf(group->second, measure) : std::nullopt);
            }
            if (std::ranges::any_of(series.points, [](const auto& point) { return point.has_value(); })) {
                chart.series.push_back(std::move(series));
            }
        }
        return chart;
    }

    [[nodiscard]] std::string table() const {
        std::vector<std::size_t> shown = axes_;
        shown.push_back(scheme_);
        std::string html = "<div class='table'><table>\n<tr>";
        for (const std::size_t index : shown)
            html += fmt::format("<th class='key'>{}</th>", scenario_.settings[index].key);
        for (const Measure& measure : measures) html += fmt::format("<th>{}</th>", measure.label);
        html += "<th>Runs</th></tr>\n";
        for (const auto& [choices, group] : groups_) {
            html += "<tr>";
            for (const std::size_t index : shown)
                html += fmt::format("<td class='key'>{}</td>", escaped(valueOf(choices, index)));
            for (const Measure& measure : measures) html += tableCell(spreadOf(group, measure));
            html += statusCell(group) + "</tr>\n";
        }
        return html + "</table></div>\n";
    }

    const Scenario& scenario_;
    std::size_t scheme_;
    std::size_t seed_;
    Plotter& plotter_;
    /// The swept settings, but for the scheme and the seed.
    std::vector<std::size_t> axes_;
    std::map<Choices, Group> groups_;
};

std::vector<std::string> notesOn(const std::vector<Row>& rows) {
    std::vector<std::string> notes;
    notes.reserve(3);
    const auto finished = std::ranges::count_if(rows, [](const Row& row) { return row.result.has_value(); });
    if (finished < std::ssize(rows))
        notes.push_back(fmt::format("Stopped after {} of {} runs.", finished, rows.size()));
    const auto failed =
        std::ranges::count_if(rows, [](const Row& row) { return row.result && row.result->status != "ok"; });
    if (failed > 0) {
        notes.push_back(
            fmt::format("In {} of the runs a client was dropped or never joined. They are left out of the "
                        "plots and means.",
                        failed));
    }
    return notes;
}

}  // namespace

void writeReport(const std::filesystem::path& folder, const Experiment& experiment,
                 const std::vector<Row>& rows) {
    Plotter plotter(folder / "plots");
    std::string sections;
    for (const Scenario& scenario : experiment.scenarios) {
        sections += fmt::format("<h2>{} <small>{} runs</small></h2>\n{}", escaped(scenario.name),
                                scenario.runs.size(), ReportSection{scenario, rows, plotter}.html());
    }
    std::vector<std::string> notes = notesOn(rows);
    if (!plotter.failure().empty()) {
        notes.push_back(
            fmt::format("Plots are missing, though their scripts are in plots/: {}.", plotter.failure()));
    }
    std::string page =
        fmt::format("{}<p>{}</p>\n{}", reportHead, escaped(experiment.introduction), reportMethod);
    for (const std::string& note : notes) {
        spdlog::warn(note);
        page += fmt::format("<p class='note'>{}</p>\n", escaped(note));
    }
    writeWholeFile(folder / "report.html", page.append(sections).append(reportGlossary));
}

}  // namespace seeker
