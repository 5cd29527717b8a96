// Take cover, rescue, strike back, and close up to be repaired.
#include <algorithm>

#include "shared/pilot/errand.hpp"

namespace seeker {
namespace {

/// Launchers stand tall, and their missiles rise a little.
constexpr float launcherEyeM = 25;
/// Cover is sought from the nearest point of a grid, so that the choice does not drift with the ship.
constexpr float coverGridM = 240;

/// What a ridge stops.
bool fliesStraight(const Weapon& weapon) {
    return weapon.isGuided && !weapon.isTerrainFollowing;
}

/// What passes under a ship at the ceiling, or bursts there.
bool staysLow(const Weapon& weapon) {
    return weapon.isBallistic || (weapon.isTerrainFollowing && weapon.maxTerrainHeightM < maxShipHeightM);
}

bool brings(const PilotView& view, const Wave& wave, bool (*trait)(const Weapon&)) {
    return std::ranges::any_of(wave.weapons, [&](WeaponId weapon) {
        return weapon < view.arena.rules.size() && trait(view.arena.rules[weapon].weapon);
    });
}

/// The living friend in the lowest slot, so that all agree on whom to join. It may be the pilot's own ship.
const Body& leaderOf(const PilotView& view) {
    const auto leader = std::ranges::find(view.frame, BodyKind::Ship, &Body::kind);
    return leader != view.frame.end() ? *leader : view.ship;
}

Errand shelter(const PilotView& view, const Wave& wave) {
    const auto snapped = [](float metres) { return std::round(metres / coverGridM) * coverGridM; };
    const Vec3 leader = leaderOf(view).position();
    Errand errand{{snapped(leader.x), snapped(leader.y), 0}};
    if (brings(view, wave, fliesStraight)) {
        errand.goal = findCover(view.arena.terrain, errand.goal, wave.origin + Vec3{0, 0, launcherEyeM});
        errand.heightM = minShipHeightM;
    }
    if (brings(view, wave, staysLow)) errand.heightM = maxShipHeightM;
    errand.isSteadfast = errand.heightM.has_value();
    return errand;
}

}  // namespace

std::optional<Errand> stormErrand(const PilotView& view, Leaning leaning) {
    if (!view.props->wave) return std::nullopt;
    const Wave& wave = *view.props->wave;
    const bool isSalvo = wave.phase == Wave::Phase::Salvo;
    for (const Beacon& beacon : view.props->beacons) {
        if (!(isSalvo && leaning.isWise) && countNearerFriends(view, beacon.position) == 0)
            return Errand{.goal = beacon.position, .isSteadfast = true};
    }
    if (!leaning.isWise) return std::nullopt;
    if (isSalvo || wave.phase == Wave::Phase::Warning) return shelter(view, wave);
    if (const std::optional<Errand> pickup = pickupErrand(view)) return pickup;
    if (wave.phase == Wave::Phase::Calm) return Errand{leaderOf(view).position()};
    if (view.threats.empty() || !brings(view, wave, staysLow)) return std::nullopt;
    return Errand{wave.origin, maxShipHeightM, true};
}

}  // namespace seeker
