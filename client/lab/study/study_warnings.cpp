#include "client/lab/study/study_warnings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "client/lab/study/trial_order.hpp"

namespace seeker {
namespace {

constexpr std::size_t fewParticipants = 5;
/// Below it, frames add more delay than a quick link does.
constexpr double lowFramesPerS = 30;

using Sentences = std::vector<std::string>;

void warnOfMixture(Sentences& warnings, const Cohort& cohort, const Cohort& first) {
    std::vector<std::string> folders;
    folders.reserve(cohort.participants.size());
    for (const Participant& participant : cohort.participants) folders.push_back(participant.folder);
    const std::string key = cohort.design().differenceFrom(first.design());
    warnings.push_back(fmt::format(
        "Reported apart from {}, since {}: {}.", first.participants.front().folder,
        key.empty() ? "people and autopilots are mixed" : "the study files are mixed, and differ in " + key,
        fmt::join(folders, ", ")));
}

void warnOfTrials(Sentences& warnings, const Participant& participant) {
    const ParticipantData& data = participant.data;
    const auto warnOfEach = [&](std::string_view what, const auto& applies) {
        std::vector<std::size_t> numbers;
        for (const SavedTrial& trial : data.trials) {
            if (applies(trial)) numbers.push_back(trial.number);
        }
        if (!numbers.empty())
            warnings.push_back(
                fmt::format("{} {} in trial {}.", participant.folder, what, fmt::join(numbers, ", ")));
    };
    if (data.nextTrial())
        warnings.push_back(fmt::format("{} is incomplete: it has {} of {} trials, and those are counted.",
                                       participant.folder, data.trials.size(), data.enrolment.order.size()));
    warnOfEach("is incomplete: it has no rating",
               [&](const SavedTrial& trial) { return data.lacksRating(trial); });
    warnOfEach("lost its connection, and so has only a rating,", std::mem_fn(&SavedTrial::wasDropped));
    warnOfEach("is left out by its status",
               [](const SavedTrial& trial) { return !trial.isOk() && !trial.wasDropped(); });
    warnOfEach("has no whole recording", std::mem_fn(&SavedTrial::lacksRecording));
    warnOfEach("was not drawn in the study's view", [&](const SavedTrial& trial) {
        const auto asked = data.enrolment.terms.find("view");
        return !trial.view.empty() && asked != data.enrolment.terms.end() && trial.view != asked->second;
    });
    warnOfEach("was rated only after a break",
               [](const SavedTrial& trial) { return trial.figure("is_rated_late") == 1; });
    warnOfEach(fmt::format("drew fewer than {} frames a second", lowFramesPerS), [](const SavedTrial& trial) {
        return trial.figure("frames_per_s").value_or(lowFramesPerS) < lowFramesPerS;
    });
}

void warnOfColumns(Sentences& warnings, const Participant& participant) {
    const ParticipantData& data = participant.data;
    std::vector<std::string> absent;
    for (const TrialFigure& figure : trialFigures()) {
        if (!data.table.find(figure.name)) absent.push_back(figure.name);
    }
    if (!absent.empty() && !data.trials.empty())
        warnings.push_back(
            fmt::format("{} has no column for {} of the figures, such as {}; have headings been changed?",
                        participant.folder, absent.size(), absent.front()));
}

void warnOfDesign(Sentences& warnings, const Cohort& cohort, const std::string& name) {
    std::map<std::vector<std::size_t>, std::size_t> takersByOrder;
    std::set<std::string> versions;
    for (const Participant& participant : cohort.participants) {
        ++takersByOrder[participant.data.enrolment.order];
        versions.insert(participant.data.enrolment.version);
    }
    const std::size_t count = cohort.participants.size();
    const std::size_t orders = orderCount(cohort.design().conditions.size());
    if (count < fewParticipants)
        warnings.push_back(fmt::format("{} has fewer than {} participants, so its intervals say little.",
                                       name, fewParticipants));
    if (std::ranges::any_of(takersByOrder, [&](const auto& each) { return each.second * orders != count; }))
        warnings.push_back(fmt::format(
            "{} is not fully counterbalanced: that takes a multiple of {} participants, numbered in a row.",
            name, orders));
    if (versions.size() > 1)
        warnings.push_back(
            fmt::format("{} was run with versions {} of Seeker.", name, fmt::join(versions, " and ")));
}

}  // namespace

Sentences warningsOn(const std::vector<Cohort>& cohorts) {
    Sentences warnings;
    for (std::size_t index = 0; index < cohorts.size(); ++index) {
        const Cohort& cohort = cohorts[index];
        if (index > 0) warnOfMixture(warnings, cohort, cohorts.front());
        for (const Participant& participant : cohort.participants) {
            warnOfTrials(warnings, participant);
            warnOfColumns(warnings, participant);
        }
        warnOfDesign(warnings, cohort, cohorts.size() > 1 ? fmt::format("Study {}", index + 1) : "The study");
    }
    return warnings;
}

}  // namespace seeker
