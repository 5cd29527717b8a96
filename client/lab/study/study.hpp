// What a study file asks for.
#pragma once

#include "client/lab/experiment/scenario.hpp"

namespace seeker {

inline constexpr int highestRating = 5;
inline constexpr std::size_t maxStudyTrials = 200;

struct Study {
    /// Each of its runs is one condition.
    Scenario scenario;
    std::string instructions;
    std::string question = "How well did the game respond?";
    /// What the two ends of the scale mean.
    std::string lowest = "Worst";
    std::string highest = "Best";
    Time trialLength = std::chrono::seconds{45};
    Time practiceLength{};
    int repeats = 1;
    /// "chase" or "top"; empty unless the file names one.
    std::string view;

    [[nodiscard]] std::size_t trialCount() const {
        return scenario.runs.size() * static_cast<std::size_t>(repeats);
    }
    /// The keys of the settings that describe a condition, whether or not they vary.
    [[nodiscard]] std::vector<std::string> conditionKeys() const;
};

/// Checks every condition, and loads all that they name. Throws InputError, naming the file, line and key.
[[nodiscard]] Study readStudy(const std::filesystem::path& file);

}  // namespace seeker
