// Attack, defend, escort, return, and hide while the other side has our flag.
#include <algorithm>

#include "shared/pilot/errand.hpp"
#include "shared/pilot/targeting.hpp"

namespace seeker {
namespace {

/// A guard leaves its base for an enemy this near to it.
constexpr float guardedRadiusM = 420;
/// An escort further from the carrier than this breaks off its fight.
constexpr float escortRadiusM = 160;
/// This near a flag, dodging would lose more than it saves.
constexpr float lungeM = 200;
constexpr int mostReturners = 2;
constexpr std::uint8_t stealthHeightM = 12;

Vec3 whereIs(const TeamFlag& flag, const Frame& frame) {
    return flag.carrier < frame.size() ? frame[flag.carrier].position() : flag.position;
}

Errand fetch(const PilotView& view, Vec3 place) {
    return {.goal = place, .isSteadfast = levelDistance(view.ship.position(), place) < lungeM};
}

Errand carry(const PilotView& view, const TeamFlag& ours, const TeamFlag& theirs, Leaning leaning) {
    const std::optional<std::uint8_t> heightM = leaning.isWise ? std::optional{stealthHeightM} : std::nullopt;
    if (ours.isHome()) return {ours.base, heightM, true};
    if (ours.returnTick && countNearerFriends(view, ours.position) == 0)
        return {ours.position, heightM, true};
    const Vec3 lookout = lerp(ours.base, theirs.base, 0.3F);
    const float lookoutM = view.arena.terrain.heightAt(lookout.x, lookout.y) + maxShipHeightM;
    return {findCover(view.arena.terrain, ours.base, {lookout.x, lookout.y, lookoutM}), heightM};
}

bool isEnemyNear(const PilotView& view, Vec3 place, float radiusM) {
    return std::ranges::any_of(view.frame, [&](const Body& body) {
        return body.kind == BodyKind::Ship && body.team != view.ship.team &&
               levelDistance(body.position(), place) < radiusM;
    });
}

/// Fights whoever comes near the place, and otherwise keeps to it.
std::optional<Errand> guard(const PilotView& view, Vec3 place, float leashM) {
    const bool isThere = levelDistance(view.ship.position(), place) < leashM;
    if (isThere && isEnemyNear(view, place, guardedRadiusM)) return std::nullopt;
    return Errand{place};
}

}  // namespace

std::optional<Errand> flagErrand(const PilotView& view, Leaning leaning) {
    const std::vector<TeamFlag>& flags = view.props->flags;
    if (flags.size() != 2) return std::nullopt;
    const TeamFlag& ours = flags[view.ship.team == flags[0].team ? 0 : 1];
    const TeamFlag& theirs = flags[view.ship.team == flags[0].team ? 1 : 0];
    if (view.ship.isCarrying) return carry(view, ours, theirs, leaning);

    const Vec3 ourPlace = whereIs(ours, view.frame);
    const Vec3 theirPlace = whereIs(theirs, view.frame);
    const bool isTheirsFree = theirs.carrier == noSlot;
    if (isTheirsFree && levelDistance(view.ship.position(), theirPlace) < lungeM)
        return fetch(view, theirPlace);
    if (ours.returnTick && countNearerFriends(view, ourPlace) < mostReturners) return fetch(view, ourPlace);
    if (ours.carrier != noSlot &&
        (leaning.guardsHome || !isTheirsFree || countNearerFriends(view, ourPlace) == 0))
        return Errand{ourPlace};
    if (leaning.guardsHome && countNearerFriends(view, theirs.base) > 0)
        return guard(view, ours.base, guardedRadiusM);
    return isTheirsFree ? fetch(view, theirPlace) : guard(view, theirPlace, escortRadiusM);
}

}  // namespace seeker
