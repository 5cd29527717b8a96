#include "client/lab/study/live_trial.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

/// Not the id, nor the name in the settings: recordings can be shared as they are.
constexpr const char* participantName = "Participant";
constexpr Time unseenFrameLength = 16ms;
/// For the clocks to settle. A new ship is still shielded at its end.
constexpr Time trialWarmUp = 2s;
constexpr Time longestTrialJoin = 120s;
/// For the rest of a longer frame, as when a laptop is shut, the match stands still.
constexpr Time longestFrameStep = 1s;
constexpr Time longestDiskWait = 10s;

HostOptions hostOptionsOf(const RunPlan& condition, const LiveTrial::Options& options) {
    HostOptions host = condition.host.options;
    host.match.seed = options.seed;
    host.match.scoreLimit = 0;
    host.match.timeLimitS = 0;
    host.recordFolder = options.recordFolder;
    return host;
}

VirtualClient& seatParticipant(VirtualMatch& match, const RunPlan& condition,
                               const LiveTrial::Options& options) {
    if (condition.bottleneck)
        match.network().shareDownstream(*condition.bottleneck, condition.crossBitsPerSecond);
    const ClientGroup& group = condition.groups.front();
    VirtualClient& client = match.join(group.link, {.name = participantName,
                                                    .hasAutopilot = options.hasAutopilot,
                                                    .autopilotSeed = options.seed,
                                                    .techniques = group.techniques});
    client.hasWindow = true;
    return client;
}

}  // namespace

LiveTrial::LiveTrial(const RunPlan& condition, Options options)
    : options_(std::move(options)),
      match_(hostOptionsOf(condition, options_), condition.host.arena),
      client_(seatParticipant(match_, condition, options_)),
      recorder_(match_.host(), options_.recordStem),
      fight_({participantName}) {
    match_.onTick = [this] { onTick(); };
    warmUp();
    dueAt_ = endAt_ = now();
    if (session().state() != SessionState::Playing) return;
    endAt_ += options_.length;
    meter_.emplace(match_, client_);
    match_.onStep = [this] { meter_->onStep(); };
    match_.startMeters();
}

void LiveTrial::playUnseenFrame() {
    match_.run(unseenFrameLength);
    session().update(now());
    std::ignore = session().buildScene({.wantsProjectiles = false});
}

void LiveTrial::warmUp() {
    Host& host = match_.host();
    const auto isWaiting = [&] {
        return session().state() != SessionState::Ended && now() < longestTrialJoin;
    };
    const auto isIn = [](const auto& each) { return each.second.phase == Connection::Phase::Playing; };
    // Bots must get no further ahead on a slow link than on a quick one.
    host.setPaused(now(), true);
    while (isWaiting() && std::ranges::none_of(host.connections(), isIn)) playUnseenFrame();
    host.setPaused(now(), false);
    const Time settledAt = now() + trialWarmUp;
    while (isWaiting() && (now() < settledAt || session().state() != SessionState::Playing))
        playUnseenFrame();
}

void LiveTrial::onTick() {
    // By the match's clock, so that the file does not tell when this person came.
    recorder_.update(now());
    if (!meter_) return;
    const Match& world = match_.host().match();
    if (world.rules().swarm == 0) fight_.record(world.view());
    meter_->onTick();
    roundTripMs_.add(std::round(session().stats().roundTripMs));
}

void LiveTrial::advance(Time frameLength) {
    ++frames_;
    frameTime_ += frameLength;
    longestFrame_ = std::max(longestFrame_, frameLength);
    dueAt_ = std::min(dueAt_ + std::min(frameLength, longestFrameStep), endAt_);
    match_.run(dueAt_ - now());
}

bool LiveTrial::isOver() {
    return dueAt_ == endAt_ || session().state() == SessionState::Ended ||
           match_.host().phase() == MatchPhase::Over;
}

TrialOutcome LiveTrial::finish() {
    Recorder& recorder = recorder_.recorder();
    recorder.endMatch();
    match_.onTick = nullptr;
    TrialOutcome outcome{.status = RunStatus::NeverJoined, .seed = options_.seed};
    if (meter_) {
        outcome.status = session().state() == SessionState::Ended ? RunStatus::Dropped : RunStatus::Ok;
        match_.onStep = nullptr;
        match_.stopMeters();
        // Ticks that were still on their way would count as missing.
        for (const Time end = now() + fromMs(client_.displayDelayMs) + 500ms; now() < end;) playUnseenFrame();
        outcome.tally = meter_->tally();
        outcome.tally += fight_.outcomesOf(0);
        outcome.tally.run.kills = outcome.tally.kills;
        outcome.roundTripMs = roundTripMs_.quantile(0.5);
    }
    if (frameTime_ > Time{}) {
        outcome.framesPerS = frames_ * 1000 / toMs(frameTime_);
        outcome.longestFrameMs = toMs(longestFrame_);
    }
    const bool isWritten = recorder.finishWithin(longestDiskWait);
    const std::vector<RecordingNotice> notices = recorder.logNotices();
    if (isWritten && !notices.empty() && std::ranges::none_of(notices, &RecordingNotice::isFailure))
        outcome.recordingName = notices.back().file.filename().string();
    return outcome;
}

}  // namespace seeker
