#include "client/lab/study/study_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/lab/report/page.hpp"
#include "client/lab/report/text.hpp"

namespace seeker {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t maxPlottedConditions = 12;

constexpr std::string_view studyMethod = R"(<h2 id="terms">Method and terms</h2>
<dl>
<dt>Means and intervals</dt><dd>Each participant counts once in a condition, with the mean of their trials in it. The
interval is Student's t over participants. It takes ratings as evenly spaced, is not clipped to the scale, and is not
corrected for the number of comparisons.</dd>
<dt>Differences</dt><dd>Each participant's mean, less their own in the first condition. People differ more than
conditions do, so judge an effect by whether this interval holds zero, not by whether two others overlap.</dd>
<dt>Order</dt><dd>Participants take the rows of a balanced Latin square by their number, and each repeat takes the next
row. Nothing on the screen named the condition.</dd>
<dt>Hits and dodges</dt><dd>A shot hits if it hurts an enemy. A homing missile is dodged if it ends without hurting the
participant, who still lives.</dd>
<dt>Delays</dt><dd>Medians within a trial. The display delay runs from the server's running a tick to the frame that
first shows it, and the input delay from reading the controls to the server's applying them. They and the round trip
include the wait for a frame, but not drawing it, the monitor or the keyboard.</dd>
<dt>Files</dt><dd>summary.csv has every figure with its intervals, and all-trials.csv every trial.</dd>
</dl>
)";

const TrialFigure& figureNamed(const std::string& name) {
    return *std::ranges::find(trialFigures(), name, &TrialFigure::name);
}

Names valuesOf(Enrolment::Condition condition, Names keys) {
    for (std::string& key : keys) key = condition[key];
    return keys;
}

std::string chartHtml(const Cohort& cohort, const TrialFigure& figure, const std::string& name,
                      Plotter& plotter) {
    const Names keys = cohort.variedKeys();
    LineChart chart;
    chart.x.title = fmt::format("{}", fmt::join(keys, ", "));
    chart.yLabel = figure.label;
    chart.scale = figure.scale;
    Series& series = chart.series.emplace_back(Series{.colour = 3});
    for (const Enrolment::Condition& condition : cohort.design().conditions) {
        chart.x.values.push_back({fmt::format("{}", fmt::join(valuesOf(condition, keys), ", "))});
        series.points.push_back(asShown(cohort.estimate(series.points.size(), figure.name), figure.scale));
    }
    const bool hasPoint = std::ranges::any_of(series.points, &std::optional<Estimate>::has_value);
    if (!hasPoint || series.points.size() > maxPlottedConditions) return "";
    return plotter.figure(name, plotLines(chart, name));
}

std::string estimateCell(const std::optional<Estimate>& estimate, std::size_t everyone) {
    if (!estimate) return "<td>–</td>";
    const auto signedText = [](double value) {
        return (value < 0 ? "−" : "") + roundedText(std::abs(value));
    };
    std::string small;
    if (const std::optional<Interval>& interval = estimate->interval;
        interval && interval->low < interval->high)
        small = signedText(interval->low) + " to " + signedText(interval->high);
    if (estimate->runs < everyone) small += fmt::format(" (n = {})", estimate->runs);
    return fmt::format("<td>{} <small>{}</small></td>", signedText(estimate->value), small);
}

std::string conditionTable(const Cohort& cohort, std::string_view heading, const Names& figures,
                           bool showsDifferences = false) {
    const Names keys = cohort.variedKeys();
    const std::vector<Enrolment::Condition>& conditions = cohort.design().conditions;
    if (showsDifferences && conditions.size() == 1) return "";
    std::string html =
        fmt::format("<h3>{}</h3>\n<div class='table'><table>\n<tr><th class='key'>Condition</th>", heading);
    for (const std::string& key : keys) html += fmt::format("<th class='key'>{}</th>", htmlText(key));
    for (const std::string& name : figures) html += fmt::format("<th>{}</th>", figureNamed(name).label);
    for (std::size_t condition = showsDifferences ? 1 : 0; condition < conditions.size(); ++condition) {
        html += fmt::format("</tr>\n<tr><td class='key'>{}</td>", condition + 1);
        for (const std::string& value : valuesOf(conditions[condition], keys))
            html += fmt::format("<td class='key'>{}</td>", htmlText(value));
        for (const std::string& name : figures) {
            const auto estimate =
                showsDifferences ? cohort.difference(condition, name) : cohort.estimate(condition, name);
            html += estimateCell(asShown(estimate, figureNamed(name).scale), cohort.participants.size());
        }
    }
    return html + "</tr>\n</table></div>\n";
}

std::string participantTable(const Cohort& cohort) {
    std::string html =
        "<h3>Participants</h3>\n<div class='table'><table>\n<tr><th class='key'>Id</th><th "
        "class='key'>Folder</th>"
        "<th class='key'>Order of the conditions</th><th>Trials</th><th>Ratings</th></tr>\n";
    for (const auto& [folder, data] : cohort.participants) {
        std::vector<std::size_t> order = data.enrolment.order;
        for (std::size_t& condition : order) ++condition;
        const auto isRated = [](const SavedTrial& trial) { return trial.figure("rating").has_value(); };
        html += fmt::format(
            "<tr><td class='key'>{}</td><td class='key'>{}</td><td class='key'>{}</td><td>{} of "
            "{}</td><td>{}</td></tr>\n",
            htmlText(data.enrolment.participant), htmlText(folder), fmt::join(order, " "), data.trials.size(),
            order.size(), std::ranges::count_if(data.trials, isRated));
    }
    return html + "</table></div>\n";
}

std::string termsHtml(const Cohort& cohort) {
    std::map<std::string, std::string> terms = cohort.design().terms;
    std::string html = cohort.design().isAutopilot
                           ? "<p class='note'>The autopilot flew these trials, and was asked nothing.</p>\n"
                           : "";
    html += fmt::format("<p>“{}” 1: {}. {}: {}.</p>\n<p class='settings'>", htmlText(terms["question"]),
                        htmlText(terms["lowest"]), highestRating, htmlText(terms["highest"]));
    Enrolment::Condition shared = cohort.design().conditions.front();
    for (const std::string& key : cohort.variedKeys()) shared.erase(key);
    for (const char* key : {"trial_seconds", "repeats", "view"}) shared[key] = terms[key];
    for (const auto& [key, value] : shared) html += settingHtml(key, value);
    return html + "</p>\n";
}

std::string cohortHtml(const Cohort& cohort, std::string_view prefix, Plotter& plotter) {
    const Names outcomes{"rating", "kills", "deaths", "hit_rate", "dodge_rate"};
    const int panel = plotter.nextPanel();
    std::string html =
        fmt::format("<h2>{}{} <small>participants: {}</small></h2>\n{}<div class='plots'>\n", prefix,
                    htmlText(cohort.design().studyName), cohort.participants.size(), termsHtml(cohort));
    for (const char* name : {"rating", "hit_rate", "dodge_rate"})
        html += chartHtml(cohort, figureNamed(name), fmt::format("{}-condition-{}", panel, name), plotter);
    return html + "</div>\n" + conditionTable(cohort, "Ratings and outcomes", outcomes) +
           conditionTable(cohort, "Differences from the first condition", outcomes, true) +
           conditionTable(cohort, "What was really achieved",
                          {"round_trip_ms", "display_delay_ms", "input_delay_ms", "freeze_share",
                           "frames_per_s", "longest_frame_ms"}) +
           participantTable(cohort);
}

}  // namespace

void writeStudyReport(const std::filesystem::path& folder, const Gathering& gathering) {
    Plotter plotter{folder / "plots"};
    ReportPage page{.title = "Seeker study report",
                    .lead = "Blind trials. Bars and small figures are 95% intervals over participants.",
                    .warnings = gathering.warnings};
    int number = 0;
    for (const Cohort& cohort : gathering.cohorts)
        page.body += cohortHtml(
            cohort, gathering.cohorts.size() > 1 ? fmt::format("Study {}: ", ++number) : "", plotter);
    page.body += studyMethod;
    writePage(folder, std::move(page), plotter);
}

}  // namespace seeker
