#include "shared/protocol/tracks.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "shared/sim/random.hpp"

namespace seeker {
namespace {

using Kind = TrackChange::Kind;

bool isShip(const Track& track) {
    return track.body.kind == BodyKind::Ship;
}

/// A turn begun on the last tick is mostly over on this one.
bool isTapping(const Track& ship) {
    return ship.turn.calmTicks == 1 && ship.turn.value != 0;
}

bool flipsThrottle(const Track& ship) {
    return ship.throttle.calmTicks <= 2 && !isTapping(ship);
}

/// Lower is likelier to Flip.
std::size_t calmnessOf(const Track& ship) {
    if (isTapping(ship) || ship.throttle.calmTicks == 1) return 0;
    return flipsThrottle(ship) ? 1 : ship.turn.calmTicks;
}

/// Keys and bots know three turns: left, none and right. Those add up to 0, so any two give the third.
int unflippedTurn(const Track& ship) {
    return flipsThrottle(ship) ? ship.turn.former : -(ship.turn.value + ship.turn.former);
}

int clampedTurn(int turn) {
    return std::clamp(turn, -fullTurn, fullTurn);
}

/// One of the two that it is not at.
int otherThrottle(int throttle, bool isSecond) {
    return (throttle + (isSecond ? 3 : 2)) % 3 - 1;
}

void set(Control& control, int value) {
    if (value != control.value) control = {static_cast<std::int8_t>(value), control.value, 0};
}

void age(Control& control) {
    if (control.calmTicks < Control::longestCalmTicks) ++control.calmTicks;
}

std::int32_t usualSpawnZ(const Body& body, const Terrain& terrain) {
    const Vec3 at = body.position();
    return gridFromMetres(terrain.heightAt(at.x, at.y) + defaultShipHeightM);
}

std::int32_t wrapped(std::int64_t coordinate) {
    return static_cast<std::int32_t>(coordinate);
}

Track spawned(const Body& dead, const Track& told, const Terrain& terrain) {
    Track ship{.body = {.x = told.body.x,
                        .y = told.body.y,
                        .heading = told.body.heading,
                        .speed = static_cast<std::int16_t>(shipCruiseMps * speedStepsPerMps),
                        .life = static_cast<std::uint16_t>(dead.life + 1),
                        .kind = BodyKind::Ship,
                        .team = dead.team,
                        .health = fullHealth,
                        .isShielded = told.body.isShielded},
               .heightM = told.heightM};
    ship.body.z = wrapped(std::int64_t{usualSpawnZ(ship.body, terrain)} + told.body.z);
    set(ship.turn, told.turn.value);
    set(ship.throttle, told.throttle.value);
    return ship;
}

/// The body with the controls that a ship's step takes from this input.
Track steeredBy(const Body& body, const Input& input) {
    Track track{body};
    if (!isShip(track)) return track;
    track.turn.value = static_cast<std::int8_t>(clampedTurn(input.turn));
    track.throttle.value = std::clamp<std::int8_t>(input.throttle, -1, 1);
    track.heightM = std::clamp<std::uint8_t>(input.heightM, minShipHeightM, maxShipHeightM);
    return track;
}

/// A ship first shows after its first move, so this takes that move back.
Track asSpawn(const Track& moved, const Arena& arena) {
    const Body& body = moved.body;
    const Body stride = coast({.heading = body.heading, .speed = body.speed}, arena.tickMs);
    Track told = moved;
    told.body = {.x = wrapped(std::int64_t{body.x} - stride.x),
                 .y = wrapped(std::int64_t{body.y} - stride.y),
                 .heading = static_cast<Angle>(body.heading - body.turn),
                 .isShielded = body.isShielded};
    told.body.z = wrapped(std::int64_t{body.z} - body.climb - usualSpawnZ(told.body, arena.terrain));
    return told;
}

/// Calls `tell(kind, value)` for each control that has moved.
void guessSteering(const Track& before, const Track& after, const auto& tell) {
    const bool isThrottleFlip = flipsThrottle(before);
    if (const std::int8_t turn = after.turn.value; turn != before.turn.value) {
        if (!isThrottleFlip && turn == before.turn.former) {
            tell(Kind::Flip, 0);
        } else {
            tell(Kind::Turn, turn == unflippedTurn(before) ? 0 : turn - before.turn.value);
        }
    }
    if (const std::int8_t throttle = after.throttle.value; throttle != before.throttle.value) {
        if (isThrottleFlip && throttle == before.throttle.former) {
            tell(Kind::Flip, 0);
        } else {
            tell(Kind::Throttle, throttle == otherThrottle(before.throttle.value, true) ? 1 : 0);
        }
    }
    if (after.heightM != before.heightM) tell(Kind::Height, after.heightM);
}

/// Appends the changes that most likely lead from one to the other. The caller tries whether they do.
void guessChanges(const Track& before, const Track& after, Slot slot, const Arena& arena,
                  std::vector<TrackChange>& changes) {
    const auto tell = [&](Kind kind, int value) {
        changes.push_back({kind, slot, static_cast<std::int16_t>(value)});
    };
    if (after.body.life != before.body.life) {
        if (!after.body.isAlive()) tell(Kind::Death, 0);
        if (isShip(after)) changes.push_back({Kind::Spawn, slot, 0, asSpawn(after, arena)});
        return;
    }
    if (isShip(before)) {
        guessSteering(before, after, tell);
    } else if (after.body.turn != before.body.turn) {
        tell(Kind::Spin, after.body.turn);
    }
    if (after.body.health != before.body.health) tell(Kind::Health, after.body.health);
    if (before.body.isShielded && !after.body.isShielded) tell(Kind::ShieldOff, 0);
}

}  // namespace

void Tracks::beginTick() {
    before_ = tracks_;
    isPlaced_ = {};
    // A counting sort, which keeps equals in the order of their slots.
    std::array<std::uint16_t, Control::longestCalmTicks + 2> firstRanks{};
    for (const Track& track : before_) {
        if (isShip(track)) ++firstRanks[calmnessOf(track) + 1];
    }
    std::partial_sum(firstRanks.begin(), firstRanks.end(), firstRanks.begin());
    ranking_.resize(firstRanks.back());
    for (std::size_t slot = 0; slot < before_.size(); ++slot) {
        if (!isShip(before_[slot])) continue;
        ranks_[slot] = firstRanks[calmnessOf(before_[slot])]++;
        ranking_[ranks_[slot]] = static_cast<Slot>(slot);
    }
}

void Tracks::apply(std::span<const TrackChange> changes) {
    beginTick();
    for (const TrackChange& change : changes) {
        if (!change.isRanked()) {
            applyTo(change.place, change);
        } else if (change.place < ranking_.size()) {
            applyTo(ranking_[change.place], change);
        }
    }
    for (std::size_t slot = 0; slot < tracks_.size(); ++slot) move(static_cast<Slot>(slot));
}

void Tracks::follow(const Frame& frame, std::span<const Input> inputs, std::vector<TrackChange>& changes) {
    beginTick();
    changes.clear();
    for (std::size_t index = 0; index < frame.size(); ++index) {
        const auto slot = static_cast<Slot>(index);
        const Track after = steeredBy(frame[slot], slot < inputs.size() ? inputs[slot] : Input{});
        if (slot < before_.size()) {
            const std::size_t first = changes.size();
            guessChanges(before_[slot], after, slot, arena_, changes);
            for (TrackChange& change : std::span{changes}.subspan(first)) {
                applyTo(slot, change);
                if (change.isRanked()) change.place = ranks_[slot];
            }
            move(slot);
            if (tracks_[slot].body == after.body) continue;
            changes.resize(first);
        }
        applyTo(slot, changes.emplace_back(TrackChange{Kind::Whole, slot, 0, after}));
    }
    std::ranges::sort(changes, {}, [](const TrackChange& change) {
        return std::tuple{change.kind != Kind::Flip, change.kind != Kind::Turn, change.place, change.kind};
    });
}

void Tracks::applyTo(Slot slot, const TrackChange& change) {
    if (change.kind == Kind::Whole && slot < maxSlots) {
        tracks_.resize(std::max<std::size_t>(tracks_.size(), slot + 1U));
        tracks_[slot] = change.track;
        isPlaced_[slot] = true;
    }
    if (slot >= before_.size()) return;
    const Track& before = before_[slot];
    Track& track = tracks_[slot];
    switch (change.kind) {
        case Kind::Flip:
            return flipsThrottle(before) ? set(track.throttle, before.throttle.former)
                                         : set(track.turn, before.turn.former);
        case Kind::Turn:
            return set(track.turn, clampedTurn(change.value == 0 ? unflippedTurn(before)
                                                                 : before.turn.value + change.value));
        case Kind::Throttle:
            return set(track.throttle, otherThrottle(before.throttle.value, change.value != 0));
        case Kind::Height:
            track.heightM = static_cast<std::uint8_t>(change.value);
            return;
        case Kind::Health:
            track.body.health = static_cast<std::uint8_t>(change.value);
            return;
        case Kind::ShieldOff:
            track.body.isShielded = false;
            return;
        case Kind::Spin:
            track.body.turn = change.value;
            return;
        case Kind::Death:
            track = {killed(before.body)};
            return;
        case Kind::Spawn:
            track = spawned(before.body, change.track, arena_.terrain);
            return;
        case Kind::Whole:
            return;
    }
}

void Tracks::move(Slot slot) {
    Track& track = tracks_[slot];
    if (isPlaced_[slot] || !track.body.isAlive()) return;
    if (!isShip(track)) {
        track.body = coast(track.body, arena_.tickMs);
        return;
    }
    track.body = stepShip(track.body, track.controls(), arena_.terrain, arena_.tickMs);
    age(track.turn);
    age(track.throttle);
}

std::uint8_t checkHashOf(const Frame& frame) {
    std::uint64_t hash = 0;
    for (const Body& body : frame) {
        if (!body.isAlive()) continue;
        for (const std::int32_t number : {body.x, body.y, body.z, std::int32_t{body.heading}})
            hash = hash * 31 + static_cast<std::uint32_t>(number);
    }
    return static_cast<std::uint8_t>(mixBits(hash));
}

void describeWhole(std::span<const Track> tracks, std::vector<TrackChange>& changes) {
    changes.clear();
    for (const Track& track : tracks)
        changes.push_back({Kind::Whole, static_cast<Slot>(changes.size()), 0, track});
}

}  // namespace seeker
