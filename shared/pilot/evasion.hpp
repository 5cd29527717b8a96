// Getting away from a missile. A pilot tries manoeuvres out by the real flight rules, so it finds the ridge,
// the height or the turn that beats a weapon from a user's file too.
#pragma once

#include <optional>

#include "shared/pilot/pilot.hpp"

namespace seeker {

/// Controls to hold, at full throttle.
struct Manoeuvre {
    std::int8_t turn = 0;
    std::uint8_t heightM = defaultShipHeightM;

    void applyTo(Input& input) const {
        input.turn = turn;
        input.heightM = heightM;
        input.throttle = 1;
    }
};

/// The threat that will arrive first, if any will within that time.
[[nodiscard]] const Threat* urgentThreat(const PilotView& view, float withinSeconds);

/// Whether the missile would not reach a ship that holds the manoeuvre, in the next few seconds.
[[nodiscard]] bool wouldEscape(const PilotView& view, const Threat& threat, Manoeuvre manoeuvre);

/// The gentlest manoeuvre that escapes, for a ship that now holds `heightM`.
[[nodiscard]] std::optional<Manoeuvre> findEscape(const PilotView& view, const Threat& threat,
                                                  std::uint8_t heightM);

}  // namespace seeker
