#include "client/lab/study/cohort.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "client/lab/study/study_warnings.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

Figure meanOf(const ParticipantData& data, std::size_t condition, const std::string& name) {
    std::vector<double> figures;
    for (const SavedTrial& trial : data.trials) {
        const Figure figure = trial.figure(name);
        if (figure && data.enrolment.order[trial.number - 1] == condition) figures.push_back(*figure);
    }
    const std::optional<Estimate> mean = estimateMean(figures);
    return mean ? Figure{mean->value} : std::nullopt;
}

bool isParticipants(const fs::path& folder) {
    return exists(folder / enrolmentFileName);
}

/// The folders that lie in it, if any is a participant's. The folder itself, if it is one or none is.
std::vector<fs::path> foldersMeantBy(const fs::path& folder, const fs::path& reportFolder) {
    if (!is_directory(folder)) throw InputError({folder.string()}, "is not a folder");
    std::vector<fs::path> inner;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
        const bool isHidden = entry.path().filename().string().starts_with('.');
        if (entry.is_directory() && !isHidden) inner.push_back(entry.path());
    }
    std::ranges::sort(inner);
    if (isParticipants(folder)) std::erase_if(inner, std::not_fn(isParticipants));
    if (std::ranges::none_of(inner, isParticipants)) inner.clear();
    if (isParticipants(folder) || inner.empty()) inner.insert(inner.begin(), folder);
    std::erase_if(inner, [&](const fs::path& each) {
        std::error_code absent;
        return !isParticipants(each) && equivalent(each, reportFolder, absent);
    });
    return inner;
}

void admit(Gathering& gathering, Participant newcomer) {
    const Enrolment& enrolment = newcomer.data.enrolment;
    const auto cohort = std::ranges::find_if(gathering.cohorts, [&](const Cohort& each) {
        return each.design().isAutopilot == enrolment.isAutopilot &&
               each.design().differenceFrom(enrolment).empty();
    });
    if (cohort == gathering.cohorts.end()) return gathering.cohorts.push_back({{std::move(newcomer)}});
    const auto namesake = std::ranges::find_if(cohort->participants, [&](const Participant& each) {
        return each.data.enrolment.participant == enrolment.participant;
    });
    if (namesake == cohort->participants.end()) return cohort->participants.push_back(std::move(newcomer));
    // One is likely a copy from before the other was finished.
    if (newcomer.data.trials.size() > namesake->data.trials.size()) std::swap(newcomer, *namesake);
    gathering.warnings.push_back(fmt::format("{} is left out: participant {} is also in {}.", newcomer.folder,
                                             inQuotes(enrolment.participant), namesake->folder));
}

}  // namespace

std::vector<std::string> Cohort::variedKeys() const {
    const std::vector<Enrolment::Condition>& conditions = design().conditions;
    std::vector<std::string> keys;
    for (const auto& setting : conditions.front()) {
        const auto differs = [&setting](const Enrolment::Condition& each) {
            return std::ranges::count(each, setting) == 0;
        };
        if (std::ranges::any_of(conditions, differs)) keys.push_back(setting.first);
    }
    return keys.empty() ? std::vector<std::string>{"link"} : keys;
}

std::optional<Estimate> Cohort::estimate(std::size_t condition, const std::string& figure) const {
    std::vector<double> means;
    for (const Participant& participant : participants) {
        if (const Figure mean = meanOf(participant.data, condition, figure)) means.push_back(*mean);
    }
    return estimateMean(means);
}

std::optional<Estimate> Cohort::difference(std::size_t condition, const std::string& figure) const {
    std::vector<double> differences;
    for (const Participant& participant : participants) {
        const Figure mean = meanOf(participant.data, condition, figure);
        const Figure baseline = meanOf(participant.data, 0, figure);
        if (mean && baseline && condition > 0) differences.push_back(*mean - *baseline);
    }
    return estimateMean(differences);
}

Gathering gatherParticipants(const std::vector<fs::path>& folders, const fs::path& reportFolder) {
    Gathering gathering;
    for (const fs::path& given : folders) {
        for (const fs::path& folder : foldersMeantBy(given, reportFolder)) {
            if (isParticipants(folder)) {
                admit(gathering, {folder.string(), readParticipant(folder)});
            } else {
                gathering.warnings.push_back(
                    fmt::format("{} is left out: it has no {}.", folder.string(), enrolmentFileName));
            }
        }
    }
    if (gathering.cohorts.empty())
        throw InputError({folders.front().string()},
                         fmt::format("has no {}, nor has any folder in it", enrolmentFileName));
    appendRows(gathering.warnings, warningsOn(gathering.cohorts));
    return gathering;
}

}  // namespace seeker
