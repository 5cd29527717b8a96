// Every sound of the game, worked out from sines and noise.
#pragma once

#include <cstdint>
#include <vector>

namespace seeker {

enum class Cue : std::uint8_t {
    LaunchGuided,
    LaunchSkimmer,
    LaunchHeatSeeker,
    LaunchShell,
    LaunchBolt,
    Explosion,
    Destruction,
    Bounce,
    HitGiven,
    HitTaken,
    LockStep,
    Locked,
    Incoming,
    Flare,
    Chat,
    MatchEnd,
    Pickup,
    Alarm,
    Triumph,
    /// The only one that loops.
    Engine,
};
inline constexpr std::size_t cueCount = static_cast<std::size_t>(Cue::Engine) + 1;

inline constexpr int samplesPerSecond = 44100;

[[nodiscard]] float durationS(Cue cue);

/// Mono, and the same on every call. It starts and ends in silence, but for Engine, whose ends meet.
[[nodiscard]] std::vector<std::int16_t> synthesise(Cue cue);

}  // namespace seeker
