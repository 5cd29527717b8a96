// Chooses what is heard, how loudly and from which side. It touches no device.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "client/audio/synth.hpp"
#include "client/replica/scene.hpp"
#include "shared/sim/arena.hpp"

namespace seeker {

inline constexpr std::size_t voiceCount = 24;
/// Of sounds in the world. More at once would only be a roar.
inline constexpr std::size_t maxWorldStartsPerFrame = 4;
inline constexpr float earshotM = 700;

/// A sound to start now.
struct Play {
    Cue cue = Cue::Explosion;
    float gain = 1;
    /// From −1 (left, west) to 1.
    float pan = 0;
    float pitch = 1;
    /// Below voiceCount. Whatever that voice was playing stops.
    std::size_t voice = 0;
};

struct EngineHum {
    float gain = 0;
    float pitch = 1;
};

class SoundDirector {
public:
    /// A sound with no place, for the next frame.
    void cue(Cue cue) { asked_.push_back({.cue = cue}); }
    void dropCues() { asked_.clear(); }
    /// This frame's sounds; valid until the next call.
    [[nodiscard]] std::span<const Play> direct(const Scene& scene, const Arena& arena, Vec3 listener,
                                               float seconds);
    [[nodiscard]] EngineHum engine() const { return engine_; }

    /// The listener faces north until then.
    void face(float headingDeg) { right_ = directionOf(angleFromDeg(headingDeg + 90)); }

private:
    Vec3 right_{1, 0, 0};

    struct Voice {
        float importance = 0;
        float lengthS = 1;
        float leftS = 0;

        /// Every sound dies away, and matters less as it does.
        [[nodiscard]] float importanceNow() const { return importance * leftS / lengthS; }
    };

    void hearHits(const Scene& scene);
    void hearLock(const PilotStatus& status);
    void hearIncoming(const Scene& scene, float seconds);
    void hearEngine(const Scene& scene, float seconds);
    void hearEffects(const Scene& scene, const Arena& arena, Vec3 listener);
    void hearFlares(const Scene& scene, Vec3 listener);
    void hearAt(Cue cue, Vec3 offset);
    void startInWorld(Play play);
    void start(Play play, float importance);

    std::array<Voice, voiceCount> voices_{};
    /// The cockpit's sounds, which come before all of the world's.
    std::vector<Play> asked_;
    std::vector<Play> inWorld_;
    std::vector<Play> started_;

    std::optional<SceneBody> shipBefore_;
    PilotStatus statusBefore_;
    std::vector<Target> flaresBefore_;
    /// Empty while nothing chases the player.
    std::optional<float> sinceWarningS_;
    EngineHum engine_;
    std::uint64_t worldSoundCount_ = 0;
};

}  // namespace seeker
