#pragma once

#include <future>
#include <memory>

#include "client/audio/sound_director.hpp"

namespace seeker {

/// Plays a match. The device opens in the background; until then, or with none, nothing is heard or printed.
class Sound {
public:
    Sound();
    ~Sound();

    /// Once a frame. `listener` is the middle of the view, and `volume` runs from 0 to 1.
    void update(const Scene& scene, const Arena& arena, Vec3 listener, float volume, float seconds);
    void face(float headingDeg) { director_.face(headingDeg); }
    /// For what a scene does not show, such as chat or a capture. It starts at the next update.
    void cue(Cue cue) { director_.cue(cue); }
    /// Stops the engine's hum, and drops the cues that wait, for frames that are not heard.
    void rest();

    [[nodiscard]] bool isOpening() const { return opening_.valid(); }

private:
    class Speakers;

    SoundDirector director_;
    std::future<std::unique_ptr<Speakers>> opening_;
    std::unique_ptr<Speakers> speakers_;
};

}  // namespace seeker
