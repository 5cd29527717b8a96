// What every report.html has: its frame, its warnings and its plots.
#pragma once

#include <filesystem>

#include "client/lab/report/charts.hpp"

namespace seeker {

/// Keeps each plot's files, and draws it for as long as gnuplot works.
class Plotter {
public:
    explicit Plotter(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// As HTML; empty if it could not be drawn.
    [[nodiscard]] std::string figure(const std::string& name, const Plot& plot,
                                     std::string_view cssClass = "");
    /// Numbers the files of one set of plots.
    [[nodiscard]] int nextPanel() { return ++panels_; }
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    std::filesystem::path folder_;
    std::string failure_;
    int panels_ = 0;
};

/// Stale plots would pass for new ones. Files with names that a Plotter never writes are the user's, and
/// stay.
void removePlots(const std::filesystem::path& folder);

/// A share becomes per cent.
[[nodiscard]] std::optional<Estimate> asShown(std::optional<Estimate> estimate, Scale scale);

/// For a paragraph of the class "settings".
[[nodiscard]] std::string settingHtml(std::string_view key, std::string_view value);

struct ReportPage {
    /// These are plain text.
    std::string title;
    std::string lead;
    std::string introduction;
    std::vector<std::string> warnings;
    /// HTML, with a heading whose id is "terms".
    std::string body;
};

/// Logs the warnings too, and adds one if the plotter failed.
void writePage(const std::filesystem::path& folder, ReportPage page, const Plotter& plotter);

}  // namespace seeker
