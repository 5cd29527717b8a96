// trials.csv: a row for each trial that a participant has finished.
#pragma once

#include "client/lab/study/enrolment.hpp"
#include "shared/program/csv_table.hpp"

namespace seeker {

inline constexpr const char* trialsFileName = "trials.csv";

/// A column that holds a number.
struct TrialFigure {
    std::string name;
    std::string label;
    Scale scale = Scale::Plain;
};

/// The rating, those of clients.csv, and what the machine achieved.
[[nodiscard]] const std::vector<TrialFigure>& trialFigures();

struct SavedTrial {
    /// From 1.
    std::size_t number = 0;
    /// As in clients.csv, or any word by which the researcher leaves the trial out.
    std::string status;
    /// Empty where the file has no such column.
    std::string view;
    bool lacksRecording = false;
    /// Those that are not empty, by name.
    std::map<std::string, double> figures;

    [[nodiscard]] bool isOk() const { return status == "ok"; }
    /// Such a trial has only its rating. Without that, the worst conditions would be rated too well.
    [[nodiscard]] bool wasDropped() const { return status == "dropped"; }
    [[nodiscard]] Figure figure(const std::string& name) const {
        const auto found = figures.find(name);
        return found == figures.end() ? std::nullopt : Figure{found->second};
    }
};

/// A participant's folder, as read.
struct ParticipantData {
    Enrolment enrolment;
    /// With whatever columns have been added by hand.
    CsvTable table;
    /// One for each of its rows.
    std::vector<SavedTrial> trials;

    /// The first that has no row; nothing once all have.
    [[nodiscard]] std::optional<std::size_t> nextTrial() const;
    /// Whether a person has flown it, but not answered.
    [[nodiscard]] bool lacksRating(const SavedTrial& trial) const;
};

/// There need be no trials yet. Throws InputError, naming the file, line and column.
[[nodiscard]] ParticipantData readParticipant(const std::filesystem::path& folder);

}  // namespace seeker
