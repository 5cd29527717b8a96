#include "client/lab/study/sitting.hpp"

#include <fmt/core.h>

#include "shared/content/values.hpp"
#include "shared/platform/atomic_file.hpp"

namespace seeker {
namespace {

constexpr const char* recordingsName = "recordings";

std::string cellOf(const Figure& figure) {
    return figure ? fmt::format("{:.8g}", *figure) : "";
}

}  // namespace

Sitting::Sitting(Study study, const std::string& participant, bool isAutopilot, std::filesystem::path folder)
    : study_(std::move(study)), folder_(std::move(folder)), data_{enrol(study_, participant, isAutopilot)} {
    if (exists(folder_ / enrolmentFileName)) {
        ParticipantData found = readParticipant(folder_);
        requireOwn(found.enrolment);
        data_ = std::move(found);
    } else if (exists(folder_ / trialsFileName)) {
        throw InputError({folder_.string()}, fmt::format("has a {}, but no {}; choose another folder",
                                                         trialsFileName, enrolmentFileName));
    } else {
        writeFileAtomically(folder_ / enrolmentFileName, data_.enrolment.json());
    }
}

void Sitting::requireOwn(const Enrolment& found) const {
    const Enrolment& own = data_.enrolment;
    const auto refusal = [this](const std::string& reason) {
        return InputError({folder_.string()}, reason + "; choose another folder");
    };
    if (found.participant != own.participant)
        throw refusal("belongs to participant " + inQuotes(found.participant));
    if (found.isAutopilot != own.isAutopilot)
        throw refusal(found.isAutopilot ? "was begun under --autopilot" : "was begun by a person");
    if (const std::string key = found.differenceFrom(own); !key.empty() || found.order != own.order)
        throw refusal("was begun with another study, which differs in " + (key.empty() ? "its order" : key));
}

std::optional<std::size_t> Sitting::unratedTrial() const {
    // The rows may have been sorted.
    const auto last = std::ranges::max_element(data_.trials, {}, &SavedTrial::number);
    if (last == data_.trials.end() || !data_.lacksRating(*last)) return std::nullopt;
    return last->number;
}

std::unique_ptr<LiveTrial> Sitting::startPractice() const {
    const RunPlan& first = study_.scenario.runs.front();
    RunPlan plan{.host = first.host, .groups = {{}}};
    const HostOptions usual;
    plan.host.options.scheme = usual.scheme;
    plan.host.options.sending = usual.sending;
    plan.host.options.rateKbit = usual.rateKbit;
    return std::make_unique<LiveTrial>(
        plan, LiveTrial::Options{first.host.options.match.seed, study_.practiceLength});
}

std::unique_ptr<LiveTrial> Sitting::startTrial(std::size_t number) const {
    const RunPlan& condition = study_.scenario.runs.at(data_.enrolment.order.at(number - 1));
    // The seed goes with the trial's place, not its condition, so the order balances it too.
    return std::make_unique<LiveTrial>(
        condition, LiveTrial::Options{condition.host.options.match.seed + number, study_.trialLength,
                                      data_.enrolment.isAutopilot, folder_ / recordingsName,
                                      fmt::format("trial-{:02}", number)});
}

void Sitting::save(std::size_t number, const TrialOutcome& outcome, std::string_view view) {
    const std::size_t condition = data_.enrolment.order.at(number - 1);
    std::vector<std::pair<std::string, std::string>> cells{{"participant", data_.enrolment.participant},
                                                           {"trial", std::to_string(number)}};
    for (const std::string& key : study_.conditionKeys())
        cells.emplace_back(key, data_.enrolment.conditions[condition].at(key));
    cells.insert(cells.end(), {{"run", std::to_string(condition + 1)},
                               {"client", "1"},
                               {"group", "all"},
                               {"status", std::string{nameOf(outcome.status)}}});
    for (const Measure& measure : allMeasures()) {
        if (measure.scope != Scope::Run)
            cells.emplace_back(measure.name,
                               outcome.status == RunStatus::Ok ? cellOf(measure.of(outcome.tally)) : "");
    }
    const std::string& file = outcome.recordingName;
    cells.insert(cells.end(), {{"round_trip_ms", cellOf(outcome.roundTripMs)},
                               {"frames_per_s", cellOf(outcome.framesPerS)},
                               {"longest_frame_ms", cellOf(outcome.longestFrameMs)},
                               {"seconds", cellOf(outcome.tally.measuredMs / 1000)},
                               {"seed", std::to_string(outcome.seed)},
                               {"view", std::string{view}},
                               {"recording", file.empty() ? "" : fmt::format("{}/{}", recordingsName, file)},
                               {"is_rated_late", ""},
                               {"rating", ""}});
    change([&](ParticipantData& data) {
        if (std::ranges::count(data.trials, number, &SavedTrial::number) > 0)
            throw std::runtime_error{
                fmt::format("another game has saved trial {} in {}", number, folder_.string())};
        data.table.rows.emplace_back();
        for (const auto& [column, text] : cells) data.table.set(data.table.rows.size() - 1, column, text);
    });
    flownTrial_ = number;
}

void Sitting::rate(std::size_t number, int rating) {
    change([&](ParticipantData& data) {
        const auto trial = std::ranges::find(data.trials, number, &SavedTrial::number);
        if (trial == data.trials.end() || !data.lacksRating(*trial)) return;
        const auto row = static_cast<std::size_t>(trial - data.trials.begin());
        data.table.set(row, "is_rated_late", number == flownTrial_ ? "0" : "1");
        data.table.set(row, "rating", std::to_string(rating));
    });
}

void Sitting::change(const std::function<void(ParticipantData&)>& edit) {
    ParticipantData data = readParticipant(folder_);
    requireOwn(data.enrolment);
    edit(data);
    writeFileAtomically(folder_ / trialsFileName, data.table.text());
    data_ = readParticipant(folder_);
}

}  // namespace seeker
