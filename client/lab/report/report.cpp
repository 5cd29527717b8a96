#include "client/lab/report/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/lab/report/page.hpp"
#include "client/lab/report/report_text.hpp"
#include "client/lab/report/table.hpp"
#include "client/lab/report/text.hpp"
#include "client/lab/report/warnings.hpp"

namespace seeker {
namespace {

/// The table has the rest.
constexpr std::size_t maxPanels = 6;
constexpr std::size_t maxByteBars = 30;
/// The table has these beside the plotted figures, unless the scenario chose its own.
constexpr std::array tabledFigures{"bytes_per_tick",   "error_p99_m",    "exact_share",
                                   "display_delay_ms", "input_delay_ms", "desyncs"};

/// For the names of files, so it is never a user's text.
std::string filePrefix(const Comparison& comparison, Plotter& plotter) {
    return fmt::format("{}-{}-", plotter.nextPanel(), comparison.xDimension().keyWithinGroup());
}

std::string panelHtml(const Comparison& comparison, const Comparison::Place& panel, Plotter& plotter) {
    const std::string prefix = filePrefix(comparison, plotter);
    std::multiset<std::string> names;
    std::string figures;
    for (const std::string& figure : comparison.figures()) {
        const LineChart chart = comparison.chartOf(figure, panel);
        if (chart.series.empty()) continue;
        std::string name = *names.insert(prefix + figure.substr(figure.find('.') + 1));
        if (names.count(name) > 1) name += fmt::format("-{}", names.count(name));
        figures += plotter.figure(name, plotLines(chart, name));
    }
    if (figures.empty()) return "";
    const std::string title = comparison.titleOf(panel);
    return fmt::format("{}<div class='plots'>\n{}</div>\n",
                       title.empty() ? "" : fmt::format("<h3>With {}</h3>\n", htmlText(title)), figures);
}

std::string breakdownHtml(const Comparison& comparison, Plotter& plotter) {
    std::vector<ByteBar> bars;
    for (const Comparison::Place& place : comparison.places()) {
        if (comparison.estimateAt(place, "bytes_per_tick").value_or(Estimate{}).value == 0) continue;
        std::vector<std::string> values;
        for (const std::size_t index : comparison.shownDimensions())
            values.push_back(comparison.dimension(index).values[place[index]]);
        ByteBar& bar = bars.emplace_back(ByteBar{fmt::format("{}", fmt::join(values, ", "))});
        for (std::size_t kind = 0; kind < byteKindNames.size(); ++kind) {
            const std::string figure = fmt::format("{}_bytes_per_tick", byteKindNames[kind]);
            bar.bytesByKind[kind] = comparison.estimateAt(place, figure).value_or(Estimate{}).value;
        }
    }
    if (bars.empty() || bars.size() > maxByteBars) return "";
    const std::string name = filePrefix(comparison, plotter) + "breakdown";
    return plotter.figure(name, plotByteShares(bars, name), "wide");
}

std::string settingsHtml(const Scenario& scenario) {
    std::string html = "<p class='settings'>";
    for (const ScenarioSetting& setting : scenario.settings)
        html += settingHtml(setting.key, fmt::format("{}", fmt::join(setting.values, " · ")));
    return html + "</p>\n";
}

std::vector<std::string> figuresForTable(const Scenario& scenario, std::vector<std::string> figures) {
    // Other figures can look healthy through an outage.
    std::vector<std::string> more{"freeze_share"};
    if (scenario.plot.y.empty()) more.insert(more.end(), tabledFigures.begin(), tabledFigures.end());
    for (const std::string& figure : more) {
        if (std::ranges::count(figures, figure) == 0) figures.push_back(figure);
    }
    return figures;
}

std::string sectionHtml(const Scenario& scenario, const Combinations& combinations, Plotter& plotter) {
    std::string html = fmt::format(
        "<h2>{} <small>{} runs</small></h2>\n",
        htmlText(scenario.plot.title.empty() ? scenario.name : scenario.plot.title), scenario.runs.size());
    if (combinations.empty()) return html + settingsHtml(scenario) + "<p>None of its runs finished.</p>\n";
    const Comparison comparison{scenario, combinations};
    std::size_t panelCount = 0;
    for (const Comparison::Place& panel : comparison.panels()) {
        if (++panelCount <= maxPanels) html += panelHtml(comparison, panel, plotter);
    }
    if (panelCount > maxPanels) html += "<p class='note'>Further combinations are in the table only.</p>\n";
    html += settingsHtml(scenario);
    html += tableOf(comparison, figuresForTable(scenario, comparison.figures()));
    return scenario.plot.y.empty() ? html + breakdownHtml(comparison, plotter) : html;
}

}  // namespace

void writeReport(const std::filesystem::path& folder, const Experiment& experiment, const Summary& summary) {
    Plotter plotter(folder / "plots");
    std::string sections;
    for (const Scenario& scenario : experiment.scenarios)
        sections += sectionHtml(scenario, summary.of(scenario), plotter);

    writePage(folder,
              {.title = "Seeker lab report",
               .lead = "The real server and clients, in virtual time, with bots for pilots. Bars and small "
                       "figures are 95% intervals over seeds.",
               .introduction = experiment.introduction,
               .warnings = warningsOn(experiment, summary),
               .body = sections.append(reportGlossary)},
              plotter);
}

}  // namespace seeker
