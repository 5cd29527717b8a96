#include "client/hud/objective.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace seeker {
namespace {

using Mood = Tidings::Mood;

/// Indexed by PickupKind.
constexpr std::array<const char*, pickupNames.size()> pickupTidings{"Repaired", "A double rack of flares",
                                                                    "Salvo: your next shot is five"};

Tidings flagObjective(const HudState& state) {
    const Team team = state.ownTeam();
    const std::vector<TeamFlag>& flags = state.props->flags;
    if (team == Team::None || flags.size() != 2) return {};
    const TeamFlag& ours = flags[flags[0].team == team ? 0 : 1];
    const TeamFlag& theirs = flags[flags[0].team == team ? 1 : 0];
    if (theirs.carrier == state.scene.ownSlot) {
        if (ours.isHome()) return {"You have their flag. Bring it to your base", Mood::Good};
        return {"You have their flag, but ours is away. Hide low until it is back", Mood::Bad};
    }
    if (ours.carrier != noSlot)
        return {
            state.nameOf(ours.carrier, "Someone") + " has our flag. A skimmer finds them behind any ridge",
            Mood::Bad};
    if (ours.returnTick) return {"Our flag is down. Fly through it to return it", Mood::Bad};
    if (theirs.carrier != noSlot)
        return {"Escort " + state.nameOf(theirs.carrier, "the carrier") + " home", Mood::Good};
    if (theirs.returnTick)
        return {fmt::format("Their flag is down for {} s more. Pick it up",
                            state.secondsUntil(*theirs.returnTick))};
    return {"Fly through their flag, and bring it to yours"};
}

const char* shelterFrom(const Weapon& weapon) {
    if (weapon.isHeatSeeking) return "flares";
    return weapon.isTerrainFollowing || weapon.isBallistic ? "fly high" : "low behind a ridge";
}

Tidings waveObjective(const HudState& state, const Wave& wave) {
    if (wave.phase == Wave::Phase::Calm) return {"Fly close to a friend to be repaired"};
    if (wave.phase == Wave::Phase::Strike) {
        const auto left = std::ranges::count(state.scene.bodies, BodyKind::Turret, &SceneBody::kind);
        return {fmt::format("Destroy the launchers: {} left. They fire again in {} s", left,
                            state.secondsUntil(wave.phaseEndTick)),
                Mood::Good};
    }
    std::vector<std::string> advice;
    for (const WeaponId id : wave.weapons)
        advice.push_back(fmt::format("{}: {}", state.weaponOf(id).name, shelterFrom(state.weaponOf(id))));
    if (advice.size() > 2) advice = {"every kind at once"};
    return {fmt::format("{} in {} s · {}", wave.phase == Wave::Phase::Warning ? "Salvo" : "Shields fall",
                        state.secondsUntil(wave.phaseEndTick), fmt::join(advice, " · ")),
            Mood::Bad};
}

Tidings flagTidings(const Feat& feat, const HudState& state, const std::string& actor) {
    const Team owner = feat.detail == static_cast<int>(Team::Blue) ? Team::Blue : Team::Orange;
    const bool isOurs = owner == state.ownTeam();
    std::string flag = isOurs ? "our flag" : "their flag";
    if (state.ownTeam() == Team::None) flag = fmt::format("{}'s flag", titleOf(owner));
    const Mood ofLoss = isOurs ? Mood::Bad : Mood::Good;
    switch (feat.kind) {
        case Feat::Kind::FlagTaken:
            return {fmt::format("{} took {}", actor, flag), isOurs ? Mood::Bad : Mood::Gain};
        case Feat::Kind::FlagDropped:
            return {fmt::format("{} dropped {}", actor, flag)};
        case Feat::Kind::FlagReturned:
            return {fmt::format("{} returned {}", feat.actor == noSlot ? "Time" : actor, flag),
                    isOurs ? Mood::Gain : Mood::Plain};
        default:
            return {fmt::format("{} captured {}", actor, flag), ofLoss};
    }
}

}  // namespace

Colour Tidings::colour() const {
    if (mood == Mood::Plain) return palette::text;
    return mood == Mood::Bad ? palette::lock : palette::own;
}

Tidings objectiveOf(const HudState& state) {
    return state.props->wave ? waveObjective(state, *state.props->wave) : flagObjective(state);
}

Tidings tidingsOf(const Feat& feat, const HudState& state) {
    const Slot own = state.scene.ownSlot;
    const bool isOwn = own != noSlot && feat.actor == own;
    const std::string actor = isOwn ? "You" : state.nameOf(feat.actor, "Someone");
    const auto detail = static_cast<std::size_t>(feat.detail);
    switch (feat.kind) {
        case Feat::Kind::Pickup:
            return {isOwn && detail < pickupTidings.size() ? pickupTidings.at(detail) : "", Mood::Gain};
        case Feat::Kind::Rescue:
            return {actor + " rescued " +
                        (detail == own ? "you" : state.nameOf(static_cast<Slot>(detail), "someone")),
                    Mood::Gain};
        case Feat::Kind::WaveWarned:
            return {
                fmt::format("Wave {}: {} missiles", feat.detail, state.props->wave.value_or(Wave{}).missiles),
                Mood::Bad};
        case Feat::Kind::WaveBegun:
            return {};
        case Feat::Kind::WaveSurvived:
            return {fmt::format("Wave {} survived", feat.detail), Mood::Good};
        case Feat::Kind::HalfTime:
            return {"Half time: the teams change ends", Mood::Gain};
        default:
            return flagTidings(feat, state, actor);
    }
}

}  // namespace seeker
