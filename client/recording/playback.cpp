#include "client/recording/playback.hpp"

#include <cmath>

namespace seeker {
namespace {

/// After a stall it falls behind rather than race, so that slow frames do not make slower ones.
constexpr float longestPlayedFrameS = 0.25F;

}  // namespace

Playback::Playback(const Recording& recording)
    : recording_(recording),
      span_(recording.survey().span),
      playhead_(recording),
      replica_(*recording.arena(), {}) {
    seek(span_.first);
}

void Playback::advance(float realSeconds) {
    if (isPaused_) return;
    playTo(time_ + std::min(realSeconds, longestPlayedFrameS) * speed() / recording_.secondsIn(1));
    isPaused_ = isAtEnd();
}

void Playback::setPaused(bool isPaused) {
    if (!isPaused && isAtEnd()) seek(span_.first);
    isPaused_ = isPaused;
}

void Playback::changeSpeed(int steps) {
    speedIndex_ = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
        static_cast<std::ptrdiff_t>(speedIndex_) + steps, 0, std::ssize(speeds) - 1));
}

void Playback::stepTicks(int count) {
    isPaused_ = true;
    if (count > 0) playTo(std::floor(time_) + count);
    if (count < 0) seek(static_cast<Tick>(std::ceil(time_)) + count);
}

void Playback::seekToSecond(double second) {
    seek(span_.first + std::llround(std::clamp(second, 0.0, lengthS()) / recording_.secondsIn(1)));
}

double Playback::secondOf(double tick) const {
    return recording_.secondsIn(tick - static_cast<double>(span_.first));
}

void Playback::playTo(double time) {
    time = std::min(time, static_cast<double>(span_.last));
    while (static_cast<double>(moment().tick) < time && playhead_.step()) {
        if (playhead_.hasJumped()) {
            feedAfresh();
            return cut();
        }
        feedStep();
        noteEvents();
    }
    // The file may have been cut since it was opened.
    if (static_cast<double>(moment().tick) < time) time = static_cast<double>(span_.last = moment().tick);
    const double seconds = recording_.secondsIn(time - std::exchange(time_, time));
    passage_.seconds += static_cast<float>(seconds);
    shownFor_ += fromMs(seconds * 1000);
    replica_.advance({.display = time_}, {});
}

void Playback::seek(Tick tick) {
    tick = std::clamp(tick, span_.first, span_.last);
    // Or a gap could never be crossed backward.
    if (tick < moment().tick) {
        playhead_.seekBack(tick);
        tick = moment().tick;
    }
    // Two ticks are needed to know where things are going.
    playhead_.seek(tick - 1);
    feedAfresh();
    if (moment().tick < tick && playhead_.step()) playhead_.hasJumped() ? feedAfresh() : feedStep();
    cut();
}

void Playback::cut() {
    time_ = static_cast<double>(moment().tick);
    replica_.replay().effects().clear();
    scenes_ = {};
    passage_ = {.hasJumped = true};
}

void Playback::feedAfresh() {
    replica_.start({.tick = moment().tick});
    updates_.clear();
    for (const ProjectileGroup& group : playhead_.view().projectiles.groups()) {
        for (std::size_t row = 0; row < group.size(); ++row)
            updates_.push_back({.id = group.id[row], .mask = dirty::guide, .state = group[row]});
    }
    feed({});
}

void Playback::feedStep() {
    const TickView view = playhead_.view();
    const TickEvents& events = view.events;
    updates_.clear();
    for (const Explosion& end : events.explosions) {
        const auto share = static_cast<std::uint8_t>(std::lround(end.share * ExplosionNews::shareSteps));
        updates_.push_back({.id = end.id,
                            .mask = dirty::explosion,
                            .explosion = {view.tick, end.impact, end.victim, share}});
    }
    const auto addStates = [&](const std::vector<ProjectileId>& ids, DirtyMask mask) {
        for (const ProjectileId id : ids) {
            if (const auto state = view.projectiles.find(id))
                updates_.push_back({.id = id, .mask = mask, .state = *state});
        }
    };
    addStates(events.bodyBounces, dirty::bounce);
    addStates(events.retargets, dirty::guide);
    addStates(events.corrections, dirty::guide);
    std::vector<NumberedLaunch> launches;
    launches.reserve(events.launches.size());
    for (ProjectileId id = events.firstLaunchId; const Launch& launch : events.launches)
        launches.push_back({id++, launch});
    feed(launches);
}

void Playback::feed(std::span<const NumberedLaunch> launches) {
    const Tick tick = moment().tick;
    std::vector<TrackChange> bodies;
    for (const Body& body : moment().frame)
        bodies.push_back({TrackChange::Kind::Whole, static_cast<Slot>(bodies.size()), 0, {body}});
    const TrackPiece piece{{.tick = tick, .isAbsolute = true}, bodies};
    replica_.take({tick, {&piece, 1}, launches, updates_});
    replica_.advance({.display = static_cast<double>(tick)}, {});
}

void Playback::noteEvents() {
    const TickEvents& events = playhead_.view().events;
    for (const Kill& kill : events.kills) passage_.kills.push_back(withParties(kill, moment().roster));
    passage_.feats.insert(passage_.feats.end(), events.feats.begin(), events.feats.end());
    for (const SpokenLine& spoken : moment().chat) {
        if (spoken.tick == moment().tick) passage_.chat.push_back(spoken.line);
    }
}

const Scene& Playback::buildScene(const SceneRequest& request) {
    return scenes_.build(replica_, shownFor_, request, std::nullopt);
}

}  // namespace seeker
