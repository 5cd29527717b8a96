#pragma once

#include "client/lab/study/live_trial.hpp"
#include "client/lab/study/trial_table.hpp"

namespace seeker {

/// One participant's way through a study, and the folder that keeps it. Each step is on the disk when its
/// call returns, so another Sitting can go on from there.
class Sitting {
public:
    /// Begins a folder, or goes on with one. Throws InputError if it is another participant's or study's.
    Sitting(Study study, const std::string& participant, bool isAutopilot, std::filesystem::path folder);

    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const ParticipantData& data() const { return data_; }
    /// The trial whose question is still open, if any.
    [[nodiscard]] std::optional<std::size_t> unratedTrial() const;
    [[nodiscard]] bool isComplete() const { return !data_.nextTrial() && !unratedTrial(); }

    /// The same for everyone: a perfect link, and the usual scheme and techniques.
    [[nodiscard]] std::unique_ptr<LiveTrial> startPractice() const;
    [[nodiscard]] std::unique_ptr<LiveTrial> startTrial(std::size_t number) const;
    /// These throw std::runtime_error, and may then be tried again. `view` is the one that was drawn.
    void save(std::size_t number, const TrialOutcome& outcome, std::string_view view);
    void rate(std::size_t number, int rating);

private:
    void requireOwn(const Enrolment& found) const;
    /// Reads the file afresh, so that what was typed into it meanwhile stays.
    void change(const std::function<void(ParticipantData&)>& edit);

    Study study_;
    std::filesystem::path folder_;
    ParticipantData data_;
    /// The last trial that was flown in this sitting.
    std::size_t flownTrial_ = 0;
};

}  // namespace seeker
