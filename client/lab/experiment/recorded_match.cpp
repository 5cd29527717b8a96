#include "client/lab/experiment/recorded_match.hpp"

#include <spdlog/spdlog.h>

#include "shared/recording/doubts.hpp"

namespace seeker {
namespace {

/// For the clients' clocks to settle. It is the same on every link, so that all measure the same ticks.
constexpr Time recordedWarmup = std::chrono::seconds{2};

}  // namespace

std::shared_ptr<const Recording> loadRecordedMatch(const std::filesystem::path& file) {
    auto recording = std::make_shared<const Recording>(file);
    recording->requireTicks();
    const Doubts doubts{*recording};
    try {
        doubts.requireNoDifference();
    } catch (const std::runtime_error& error) {
        throw InputError(error.what());
    }
    const Survey& survey = recording->survey();
    if (const std::string flaw = recording->flaw(); !flaw.empty())
        spdlog::warn("{} {}", recording->name(), flaw);
    if (doubts.tickCount() > 0) {
        spdlog::warn("{} may lack projectiles in {} of its {} ticks; a server's recording lacks none",
                     recording->name(), doubts.tickCount(), survey.tickCount);
    }
    if (survey.longestUnbroken.count() < survey.tickCount) {
        spdlog::warn("{} has gaps; its longest part is used, from tick {} to {}", recording->name(),
                     survey.longestUnbroken.first, survey.longestUnbroken.last);
    }
    return recording;
}

bool goesWithRecording(std::string_view key) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"scheme", "threshold_m", "track_copies", "send_every", "rate", "timeout", "seed"});
    return std::ranges::count(keys, key) > 0;
}

void planRecordedMatch(RunPlan& plan) {
    const Recording& recording = *plan.recording;
    const TickSpan span = recording.survey().longestUnbroken;
    plan.host.arena = recording.arena();
    HostOptions& options = plan.host.options;
    options.match = {.hasTurrets = false, .seed = options.match.seed, .firstTick = span.first - 1};
    options.choices.clear();
    options.intermission = 2 * longestRecording;

    const Time tickLength = recording.arena()->tickLength();
    plan.warmup = plan.warmup.value_or(recordedWarmup);
    // The warm-up ends on a whole tick.
    const Time left = (span.count() - 2 - *plan.warmup / tickLength) * tickLength;
    if (left > Time{} && plan.duration.value_or(left) <= left) {
        plan.duration = plan.duration.value_or(left);
        return;
    }
    throw SettingError(left > Time{} ? "seconds" : "recording",
                       InputError(fmt::format(
                           "{} has only {:.1f} s left after a warm-up of {} s", recording.name(),
                           std::floor(toMs(std::max(left, Time{})) / 100) / 10, toMs(*plan.warmup) / 1000)));
}

RecordedMatch::RecordedMatch(const Recording& recording, Host& host) : playhead_(recording) {
    host.match().follow([this, &host, span = recording.survey().longestUnbroken] {
        const Tick tick = host.match().tick() + 1;
        if (tick == span.first) {
            playhead_.seek(tick);
        } else if (tick > span.last) {
            playhead_.coast();
        } else {
            playhead_.step();
        }
        if (playhead_.moment().tick != tick)
            throw std::runtime_error("the recording has changed since it was opened");
        return playhead_.view();
    });
}

}  // namespace seeker
