#include "client/lab/report/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "shared/content/names.hpp"
#include "shared/schemes/scheme_table.hpp"

#include "client/lab/report/page.hpp"

namespace seeker {
namespace {

constexpr std::size_t maxOwnFigures = 6;
/// A figure that varies by less would be a flat line, and is left to the table.
constexpr double flatRatio = 1.02;
/// More than these cannot be told apart.
constexpr std::size_t maxDashedLines = 15;
constexpr std::size_t maxDashStyles = 3;

/// From the most telling.
constexpr std::array figuresOfGroups{"kill_share",       "hit_rate",      "dodge_rate",
                                     "ship_error_p50_m", "freeze_share",  "delivered_kbit_s",
                                     "error_p99_m",      "missing_share", "display_delay_ms"};
constexpr std::array figuresOfRuns{"down_kbit_s",      "error_p99_m",    "missing_share", "freeze_share",
                                   "display_delay_ms", "input_delay_ms", "hit_rate",      "ship_error_p50_m"};

std::size_t numbersIn(const Axis& axis) {
    return std::ranges::count_if(axis.values,
                                 [](const Axis::Value& value) { return value.number.has_value(); });
}

}  // namespace

Comparison::Comparison(const Scenario& scenario, const Combinations& combinations)
    : scenario_(scenario), combinations_(combinations), dimensions_(scenario.settings) {
    dimensions_.push_back({PlotChoice::groupKey, scenario.groupNames});
    for (const ScenarioSetting& each : dimensions_) axes_.push_back(axisOf(scenario, each));
    const PlotChoice& plot = scenario.plot;
    const auto isOfOneGroup = [this](const std::string& figure) { return !differsByGroup(figure); };
    const bool wantsGroups = plot.y.empty() || !std::ranges::all_of(plot.y, isOfOneGroup);
    comparesGroups_ = plot.x == PlotChoice::groupKey || plot.series == PlotChoice::groupKey ||
                      (scenario.groupNames.size() > 1 && wantsGroups);
    arrange();
    chooseFigures();
}

void Comparison::arrange() {
    const std::optional<std::size_t> series = findDimension(scenario_.plot.series);
    const std::size_t scheme = findDimension("scheme").value_or(0);
    // The groups come first and then the schemes, since they are what is most often compared.
    std::vector<std::size_t> free;
    if (comparesGroups_) free.push_back(groupDimension());
    if (dimensions_[scheme].isSwept()) free.push_back(scheme);
    for (std::size_t index = 0; index < groupDimension(); ++index) {
        if (dimensions_[index].isSwept() && dimensions_[index].key != "seed" && index != scheme)
            free.push_back(index);
    }
    std::erase(free, series);

    const auto fitnessForX = [&](std::size_t index) {
        return std::tuple{index != groupDimension(), index != scheme, numbersIn(axes_[index]), sizeOf(index)};
    };
    const std::size_t anyOther = series == scheme ? findDimension("seconds").value_or(0) : scheme;
    x_ = findDimension(scenario_.plot.x)
             .value_or(free.empty() ? anyOther : std::ranges::max(free, {}, fitnessForX));
    std::erase(free, x_);

    if (series) overlaid_.push_back(*series);
    for (const std::size_t index : free) {
        const bool canBeDashed = overlaid_.size() == 1 && sizeOf(index) <= maxDashStyles &&
                                 sizeOf(index) * sizeOf(overlaid_[0]) <= maxDashedLines;
        (overlaid_.empty() || (canBeDashed && (!series || index == groupDimension())) ? overlaid_ : panelled_)
            .push_back(index);
    }
}

void Comparison::chooseFigures() {
    figures_ = scenario_.plot.y;
    if (!figures_.empty()) return;
    std::vector<std::string> candidates(figuresOfRuns.begin(), figuresOfRuns.end());
    if (comparesGroups_) candidates.assign(figuresOfGroups.begin(), figuresOfGroups.end());
    const auto hasRivals = [](const RunPlan& plan) { return plan.bottleneck && plan.clientCount() > 1; };
    if (std::ranges::any_of(scenario_.runs, hasRivals))
        candidates.insert(candidates.begin() + 1, "jain_index");
    const std::vector<Place> all = places();
    for (const std::string& figure : candidates) {
        double least = std::numeric_limits<double>::infinity();
        double most = 0;
        for (const Place& place : all) {
            const std::optional<Estimate> estimate = estimateAt(place, figure);
            if (!estimate) continue;
            least = std::min(least, estimate->value);
            most = std::max(most, estimate->value);
        }
        const bool isTelling = figures_.empty() || all.size() == 1 ? most > 0 : most > flatRatio * least;
        if (isTelling && figures_.size() < maxOwnFigures) figures_.push_back(figure);
    }
}

std::optional<std::size_t> Comparison::findDimension(const std::string& key) const {
    return key == PlotChoice::groupKey ? groupDimension() : scenario_.find(key);
}

const Column& Comparison::columnOf(const std::string& figure) const {
    return *std::ranges::find(scenario_.columns, figure, &Column::name);
}

bool Comparison::differsByGroup(const std::string& figure) const {
    return columnOf(figure).differsByGroup();
}

std::vector<std::size_t> Comparison::shownDimensions() const {
    std::vector<std::size_t> shown{x_};
    appendRows(shown, overlaid_);
    appendRows(shown, panelled_);
    std::ranges::sort(shown);
    return shown;
}

std::vector<Comparison::Place> Comparison::places() const {
    std::vector<Place> all;
    for (const auto& [choices, combination] : combinations_) {
        for (std::size_t group = 0; group < (comparesGroups_ ? sizeOf(groupDimension()) : 1); ++group)
            all.emplace_back(choices).push_back(group);
    }
    return all;
}

const Combination* Comparison::combinationAt(Place place) const {
    place.pop_back();
    const auto found = combinations_.find(place);
    return found == combinations_.end() ? nullptr : &found->second;
}

std::optional<Estimate> Comparison::estimateAt(const Place& place, const std::string& figure) const {
    const bool isOfGroup = comparesGroups_ && differsByGroup(figure);
    const auto column =
        scenario_.findColumn(isOfGroup ? scenario_.groupNames[place.back()] + '.' + figure : figure);
    const Combination* combination = combinationAt(place);
    if (combination == nullptr || !column) return std::nullopt;
    return asShown(combination->estimates[*column], columnOf(figure).measure->scale);
}

std::string Comparison::labelOf(const std::string& figure) const {
    const Column& column = columnOf(figure);
    if (!column.group || scenario_.groupNames.size() == 1) return column.measure->label;
    return scenario_.groupNames[*column.group] + ": " + column.measure->label;
}

std::set<Comparison::Place> Comparison::panels() const {
    std::set<Place> found;
    for (Place place : places()) {
        place[x_] = 0;
        for (const std::size_t index : overlaid_) place[index] = 0;
        found.insert(place);
    }
    return found;
}

std::string Comparison::titleOf(const Place& panel) const {
    std::vector<std::string> parts;
    parts.reserve(panelled_.size());
    for (const std::size_t index : panelled_)
        parts.push_back(
            fmt::format("{} = {}", dimensions_[index].key, dimensions_[index].values[panel[index]]));
    return fmt::format("{}", fmt::join(parts, ", "));
}

Series Comparison::seriesAt(Place place, const std::string& figure,
                            const std::vector<std::size_t>& overlaid) const {
    Series series;
    for (const std::size_t index : overlaid) {
        const std::string& label = axes_[index].values[place[index]].label;
        series.name += (index == overlaid[0] ? "" : ", ") + label;
        (index == overlaid[0] ? series.colour : series.dashes) = place[index];
        // A scheme has the same colour in every report.
        if (index == overlaid[0] && dimensions_[index].key == "scheme")
            series.colour = static_cast<std::size_t>(schemeNamed(lowerCase(trimmed(label))));
    }
    for (place[x_] = 0; place[x_] < sizeOf(x_); ++place[x_])
        series.points.push_back(estimateAt(place, figure));
    return series;
}

LineChart Comparison::chartOf(const std::string& figure, const Place& panel) const {
    std::vector<std::size_t> overlaid = overlaid_;
    if (!differsByGroup(figure)) std::erase(overlaid, groupDimension());
    LineChart chart{axes_[x_], labelOf(figure), columnOf(figure).measure->scale};
    std::vector<Place> lines{panel};
    for (const std::size_t index : overlaid) {
        const bool speaksForItself = index == groupDimension() || dimensions_[index].key == "scheme";
        if (!speaksForItself || overlaid.size() > 1)
            chart.legendTitle += (chart.legendTitle.empty() ? "" : "; ") + axes_[index].title;
        for (Place line : std::exchange(lines, {})) {
            for (line[index] = 0; line[index] < sizeOf(index); ++line[index]) lines.push_back(line);
        }
    }
    for (const Place& line : lines) {
        Series series = seriesAt(line, figure, overlaid);
        if (std::ranges::any_of(series.points, [](const auto& point) { return point.has_value(); }))
            chart.series.push_back(std::move(series));
    }
    return chart;
}

}  // namespace seeker
