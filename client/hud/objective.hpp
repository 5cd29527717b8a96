// The props in words: what to do now, and what has just happened.
#pragma once

#include "client/hud/hud_state.hpp"

namespace seeker {

struct Tidings {
    enum class Mood : std::uint8_t { Plain, Gain, Good, Bad };

    /// Empty if there is nothing to say.
    std::string text;
    Mood mood = Mood::Plain;

    [[nodiscard]] Colour colour() const;
};

[[nodiscard]] Tidings objectiveOf(const HudState& state);
[[nodiscard]] Tidings tidingsOf(const Feat& feat, const HudState& state);

}  // namespace seeker
