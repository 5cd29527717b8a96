#include "client/lab/study/trial_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "shared/content/names.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

constexpr double largestFigure = 1e15;
/// It catches a spreadsheet that has taken decimal points for separators of thousands.
constexpr double mostFramesPerS = 10'000;

class TrialReader {
public:
    TrialReader(const std::filesystem::path& file, const CsvTable& table, const CsvTable::Row& row)
        : file_(file), table_(table), row_(row) {}

    [[nodiscard]] SavedTrial read(std::size_t trialCount) const {
        const Figure number = wholeNumber("trial", static_cast<double>(trialCount));
        if (!number) throw fault("trial", "is empty");
        SavedTrial trial{
            .number = static_cast<std::size_t>(*number),
            .status = lowerCase(table_.cell(row_, "status")),
            .view = lowerCase(table_.cell(row_, "view")),
            .lacksRecording = table_.find("recording") && isBlank(table_.cell(row_, "recording"))};
        for (const TrialFigure& each : trialFigures()) {
            const bool isRating = each.name == "rating";
            const double most = each.name == "frames_per_s" ? mostFramesPerS : largestFigure;
            const Figure figure =
                isRating ? wholeNumber(each.name, highestRating) : numberWithin(each.name, -most, most);
            if (figure && (trial.isOk() || (isRating && trial.wasDropped())))
                trial.figures[each.name] = *figure;
        }
        return trial;
    }

    [[nodiscard]] InputError fault(std::string_view column, std::string_view reason) const {
        return errorAt(file_, row_.line, column, reason);
    }

private:
    /// NA is how R writes an empty cell.
    static bool isBlank(const std::string& cell) { return cell.empty() || cell == "NA"; }

    [[nodiscard]] Figure numberWithin(const std::string& column, double min, double max) const {
        const std::string text = table_.cell(row_, column);
        if (isBlank(text)) return std::nullopt;
        try {
            return parseNumber(text, min, max);
        } catch (const InputError& error) {
            throw fault(column, error.reason());
        }
    }

    /// pandas writes 4 as 4.0 in a column that has gaps.
    [[nodiscard]] Figure wholeNumber(const std::string& column, double max) const {
        const Figure number = numberWithin(column, 1, max);
        if (number && *number != std::round(*number)) throw fault(column, "expected a whole number");
        return number;
    }

    const std::filesystem::path& file_;
    const CsvTable& table_;
    const CsvTable::Row& row_;
};

}  // namespace

const std::vector<TrialFigure>& trialFigures() {
    static const std::vector<TrialFigure> all = [] {
        std::vector<TrialFigure> figures{{"rating", fmt::format("Rating, 1 to {}", highestRating)}};
        for (const Measure& measure : allMeasures()) {
            if (measure.scope != Scope::Run) figures.push_back({measure.name, measure.label, measure.scale});
        }
        figures.insert(figures.end(), {{"round_trip_ms", "Round trip, ms"},
                                       {"frames_per_s", "Frames a second"},
                                       {"longest_frame_ms", "Longest frame, ms"},
                                       {"seconds", "Seconds flown"},
                                       {"is_rated_late", "Rated after a break, %", Scale::Share}});
        return figures;
    }();
    return all;
}

std::optional<std::size_t> ParticipantData::nextTrial() const {
    for (std::size_t number = 1; number <= enrolment.order.size(); ++number) {
        if (std::ranges::count(trials, number, &SavedTrial::number) == 0) return number;
    }
    return std::nullopt;
}

bool ParticipantData::lacksRating(const SavedTrial& trial) const {
    return !enrolment.isAutopilot && (trial.isOk() || trial.wasDropped()) && !trial.figure("rating");
}

ParticipantData readParticipant(const std::filesystem::path& folder) {
    ParticipantData data{readEnrolment(folder / enrolmentFileName)};
    const std::filesystem::path file = folder / trialsFileName;
    if (std::error_code unreadable; !exists(file, unreadable) && !unreadable) return data;
    data.table = readCsvFile(file);
    for (const char* column : {"trial", "status", "rating"}) {
        if (!data.table.find(column))
            throw InputError({file.string()}, fmt::format("has no column \"{}\"", column));
    }
    for (const CsvTable::Row& row : data.table.rows) {
        const TrialReader reader{file, data.table, row};
        SavedTrial trial = reader.read(data.enrolment.order.size());
        if (std::ranges::count(data.trials, trial.number, &SavedTrial::number) > 0)
            throw reader.fault("trial", fmt::format("{} is there twice", trial.number));
        data.trials.push_back(std::move(trial));
    }
    return data;
}

}  // namespace seeker
