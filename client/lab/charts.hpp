// The report's two kinds of chart, as gnuplot scripts and their data.
#pragma once

#include "client/lab/trial.hpp"

namespace seeker {

/// Of one figure, over seeds.
struct Spread {
    double mean = 0;
    double least = 0;
    double most = 0;
};

struct Series {
    std::string name;
    /// Picks its colour and marker.
    std::size_t style = 0;
    /// One for each value along the x axis.
    std::vector<std::optional<Spread>> points;
};

struct LineChart {
    ScenarioSetting x;
    std::string yLabel;
    bool isLogarithmic = false;
    std::vector<Series> series;
};

struct ByteBar {
    std::string label;
    std::array<double, byteKindNames.size()> bytesByKind{};
};

struct Plot {
    /// Reads NAME.dat from the folder that it runs in.
    std::string script;
    std::string data;
};

/// About three significant digits, and no exponent.
[[nodiscard]] std::string roundedText(double value);

/// At least one series must have a point.
[[nodiscard]] Plot plotLines(const LineChart& chart, std::string_view name);
[[nodiscard]] Plot plotByteShares(const std::vector<ByteBar>& bars, std::string_view name);

}  // namespace seeker
