#include "client/lab/report/axis_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "client/lab/report/gnuplot.hpp"
#include "client/lab/report/text.hpp"

namespace seeker {
namespace {

/// Values that lie further apart than this factor get a logarithmic axis.
constexpr double wideRatio = 60;
constexpr std::size_t axisCharacters = 56;

/// Whether a wrapped label would reach its neighbours or crowd out the plot.
bool isTooLarge(const std::string& label, std::size_t labelCount) {
    std::istringstream lines{label};
    for (std::string line; std::getline(lines, line);) {
        if (line.size() > axisCharacters / labelCount) return true;
    }
    return lineBreaksIn(label) > 3;
}

/// Values that are too long for the axis get a number there, and a line under the title.
std::vector<std::string> labelsFor(const Axis& axis, std::string& title) {
    std::vector<std::string> labels;
    bool needsKey = false;
    for (const Axis::Value& value : axis.values) {
        labels.push_back(wrappedText(value.label, 40 / axis.values.size()));
        needsKey = needsKey || isTooLarge(labels.back(), axis.values.size());
    }
    const auto isNumber = [](const Axis::Value& value) { return value.number.has_value(); };
    if (!needsKey || std::ranges::any_of(axis.values, isNumber)) return labels;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        labels[index] = std::to_string(index + 1);
        title += '\n' + wrappedText(labels[index] + ": " + axis.values[index].label, plotTextWidth);
    }
    return labels;
}

/// Blanks each label that would run into one to its left.
void thinOut(std::vector<std::string>& labels, const std::vector<double>& places, double width) {
    std::multimap<double, std::string*> leftToRight;
    for (std::size_t index = 0; index < labels.size(); ++index)
        leftToRight.emplace(places[index], &labels[index]);
    double takenTo = -std::numeric_limits<double>::infinity();
    for (const auto& [place, label] : leftToRight) {
        const double halfWidth = width * static_cast<double>(label->size() + 1) / (2 * axisCharacters);
        if (place - halfWidth < takenTo) {
            label->clear();
        } else {
            takenTo = place + halfWidth;
        }
    }
}

std::string logarithmicY(double least, double most, bool hasZero) {
    const auto lowest = static_cast<int>(std::floor(std::log10(least)));
    const int highest = std::max(lowest + 1, static_cast<int>(std::ceil(std::log10(most))));
    const double zero = std::pow(10, lowest - 1);
    std::vector<std::string> tics;
    if (hasZero) tics.push_back(gnuplotTic("0", zero));
    for (int power = lowest; power <= highest; ++power)
        tics.push_back(gnuplotTic(roundedText(std::pow(10, power)), std::pow(10, power)));
    std::string commands = fmt::format(
        "set logscale y\nset yrange [{:e}:1e{}]\nset ytics ({})\ny(value) = value < {:e} ? {:e} : value\n",
        hasZero ? zero / 2 : zero * 9, highest, fmt::join(tics, ", "), zero, zero);
    if (!hasZero) return commands;
    return commands +
           fmt::format(
               "set arrow from graph 0, first {0:e} to graph 1, first {0:e} nohead dashtype 2 linecolor "
               "'#999999'\n",
               zero * 3);
}

}  // namespace

XLayout layOutX(const Axis& axis) {
    std::vector<double> numbers;
    for (const Axis::Value& value : axis.values) {
        if (value.number) numbers.push_back(*value.number);
    }
    const bool isNumeric = !numbers.empty();
    const double least = isNumeric ? std::ranges::min(numbers) : 0;
    const double most = isNumeric ? std::ranges::max(numbers) : 0;
    XLayout layout{.isLogarithmic = least > 0 && most >= wideRatio * least};
    const auto scaled = [&layout](double number) { return layout.isLogarithmic ? std::log(number) : number; };
    const auto unscaled = [&layout](double place) { return layout.isLogarithmic ? std::exp(place) : place; };

    const double step = most > least ? (scaled(most) - scaled(least)) / 5 : 1;
    double last = scaled(most);
    std::vector<double> places;
    for (const Axis::Value& value : axis.values) {
        if (!value.number) last += step;
        places.push_back(value.number ? scaled(*value.number) : last);
        layout.places.push_back(unscaled(places.back()));
    }
    const double left = std::ranges::min(places) - step / 2;
    const double right = last + step / 2;
    layout.spread = isNumeric ? (right - left) / 25 : step / 2;

    std::string title = axis.title + (layout.isLogarithmic ? " (log scale)" : "");
    std::vector<std::string> labels = labelsFor(axis, title);
    if (isNumeric) thinOut(labels, places, right - left);
    std::vector<std::string> tics;
    int labelBreaks = 0;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        labelBreaks = std::max(labelBreaks, lineBreaksIn(labels[index]));
        tics.push_back(gnuplotTic(labels[index], layout.places[index]));
    }
    layout.keyLines = lineBreaksIn(title);
    // gnuplot leaves room above the title for only one line of labels.
    layout.commands = fmt::format(
        "{}set xrange [{:e}:{:e}]\nset xtics ({})\nset bmargin {}\nset xlabel {} offset 0,{}\n",
        layout.isLogarithmic ? "set logscale x\n" : "", unscaled(left), unscaled(right),
        fmt::join(tics, ", "), 4 + labelBreaks + layout.keyLines, gnuplotText(title), -labelBreaks);
    return layout;
}

std::string layOutY(const LineChart& chart) {
    std::vector<double> values;
    double top = 0;
    for (const Series& series : chart.series) {
        for (const auto& point : series.points) {
            if (!point) continue;
            values.push_back(point->value);
            top = std::max({top, point->value, point->interval.value_or(Interval{}).high});
        }
    }
    const bool hasZero = std::erase_if(values, [](double value) { return value <= 0; }) > 0;
    if (values.empty()) return "set yrange [-0.05:1]\nset ytics ('0' 0)\ny(value) = value\n";
    const double least = std::ranges::min(values);
    const double most = std::ranges::max(values);
    if (chart.scale == Scale::Wide && most >= wideRatio / 3 * least) return logarithmicY(least, top, hasZero);
    // An interval over very few runs may be so wide that it would flatten the means.
    top = std::min(top, 2 * most);
    if (chart.scale == Scale::Share) top = std::min(top, std::max(most, 100.0));
    return fmt::format("set yrange [{:e}:{:e}]\ny(value) = value < 0 ? 0 : value\n", -0.04 * top, 1.05 * top);
}

}  // namespace seeker
