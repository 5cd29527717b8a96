// study.json: which study a participant's folder belongs to, and the order of its trials.
#pragma once

#include "client/lab/study/study.hpp"

namespace seeker {

inline constexpr const char* enrolmentFileName = "study.json";

struct Enrolment {
    /// A setting's value as it was typed, by its key.
    using Condition = std::map<std::string, std::string>;

    std::string participant;
    bool isAutopilot = false;
    /// Of the program.
    std::string version;
    /// The study file's name without its folder, and its whole text.
    std::string studyName;
    std::string studyText;
    /// All that the conditions have in common: the question, the lengths, the hashes of maps and so on.
    std::map<std::string, std::string> terms;
    std::vector<Condition> conditions;
    /// Each trial's index into `conditions`.
    std::vector<std::size_t> order;

    /// The first key in which the two studies differ; empty if they are the same. Comments and layout do not
    /// count.
    [[nodiscard]] std::string differenceFrom(const Enrolment& other) const;
    [[nodiscard]] std::string json() const;
};

/// Throws InputError if a file that the study names cannot be read again.
[[nodiscard]] Enrolment enrol(const Study& study, const std::string& participant, bool isAutopilot);

/// Throws InputError.
[[nodiscard]] Enrolment readEnrolment(const std::filesystem::path& file);

}  // namespace seeker
