#include "client/audio/sound.hpp"

#include <SFML/Audio/Listener.hpp>
#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/System/Err.hpp>
#include <algorithm>
#include <ostream>
#include <tuple>

#include "client/media/sfml_versions.hpp"
#include "shared/platform/desktop/sound_device.hpp"

namespace seeker {
namespace {

/// SFML's volumes are percentages.
constexpr float fullVolume = 100;
/// Leaves room for several loud sounds at once.
constexpr float headroom = 0.7F;
/// The bearing of a pan of 1.
constexpr float widestBearingRad = 1.2F;

/// In the order of Cue.
std::vector<sf::SoundBuffer> synthesiseAll() {
    std::vector<sf::SoundBuffer> buffers(cueCount);
    for (std::size_t cue = 0; cue < cueCount; ++cue) {
        // One that does not load is silent.
        std::ignore = loadMono(buffers[cue], synthesise(static_cast<Cue>(cue)), samplesPerSecond);
    }
    return buffers;
}

}  // namespace

class Sound::Speakers {
public:
    Speakers() {
        hum({});
        playInLoop(engine_);
    }

    void start(const Play& play) {
        sf::Sound& voice = voices_.at(play.voice);
        voice.stop();
        voice.setBuffer(buffers_[static_cast<std::size_t>(play.cue)]);
        voice.setVolume(play.gain * fullVolume);
        voice.setPitch(play.pitch);
        // The listener faces −z, and at a distance of 1 it takes nothing from the gain.
        const float bearingRad = play.pan * widestBearingRad;
        voice.setPosition({std::sin(bearingRad), 0, -std::cos(bearingRad)});
        voice.play();
    }

    void hum(EngineHum hum) {
        engine_.setVolume(hum.gain * fullVolume);
        engine_.setPitch(hum.pitch);
    }

private:
    std::vector<sf::SoundBuffer> buffers_ = synthesiseAll();
    sf::Sound engine_{buffers_[static_cast<std::size_t>(Cue::Engine)]};
    std::vector<sf::Sound> voices_ = std::vector<sf::Sound>(voiceCount, engine_);
};

Sound::Sound() {
    hushOpenAl();
    // SFML 3 reports a missing device here.
    sf::err().rdbuf(nullptr);
    opening_ = std::async(std::launch::async,
                          [] { return hasSoundDevice() ? std::make_unique<Speakers>() : nullptr; });
}

Sound::~Sound() = default;

void Sound::update(const Scene& scene, const Arena& arena, Vec3 listener, float volume, float seconds) {
    if (isOpening() && opening_.wait_for(std::chrono::seconds{0}) == std::future_status::ready)
        speakers_ = opening_.get();
    const std::span<const Play> plays = director_.direct(scene, arena, listener, seconds);
    if (!speakers_) return;
    // Squared, so that a slider's steps sound about even.
    const float share = std::clamp(volume, 0.F, 1.F);
    sf::Listener::setGlobalVolume(share * share * headroom * fullVolume);
    for (const Play& play : plays) speakers_->start(play);
    speakers_->hum(director_.engine());
}

void Sound::rest() {
    director_.dropCues();
    if (speakers_) speakers_->hum({});
}

}  // namespace seeker
