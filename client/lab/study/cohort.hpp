// Participants' folders, put together.
#pragma once

#include "client/lab/study/trial_table.hpp"

namespace seeker {

struct Participant {
    /// As it was given.
    std::string folder;
    ParticipantData data;
};

/// Those who did the same study. People and autopilots are never in one.
struct Cohort {
    /// Never empty.
    std::vector<Participant> participants;

    [[nodiscard]] const Enrolment& design() const { return participants.front().data.enrolment; }
    /// The keys whose values differ between conditions; `link`, if there is only one.
    [[nodiscard]] std::vector<std::string> variedKeys() const;
    /// Each participant counts once, with the mean of their trials in that condition.
    [[nodiscard]] std::optional<Estimate> estimate(std::size_t condition, const std::string& figure) const;
    /// The same for each one's difference from their own mean in the first condition.
    [[nodiscard]] std::optional<Estimate> difference(std::size_t condition, const std::string& figure) const;
};

struct Gathering {
    std::vector<Cohort> cohorts;
    /// Sentences that name folders which were left out, or which a reader should know about.
    std::vector<std::string> warnings;
};

/// Each folder is a participant's, or holds such folders. `reportFolder` is passed over among those. Throws
/// InputError for a damaged file, or if there is no participant at all.
[[nodiscard]] Gathering gatherParticipants(const std::vector<std::filesystem::path>& folders,
                                           const std::filesystem::path& reportFolder);

}  // namespace seeker
