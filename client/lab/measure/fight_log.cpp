#include "client/lab/measure/fight_log.hpp"

#include <algorithm>

#include "shared/program/common_settings.hpp"

namespace seeker {
namespace {

const std::string& weaponName(const TickView& match, WeaponId weapon) {
    return match.arena.rules[weapon].weapon.name;
}

}  // namespace

CsvRow FightEvent::addTo(CsvRow row) const {
    return row.add(tick, kind, actor, target, weapon, projectile, damage);
}

FightLog::FightLog(const std::vector<std::string>& clientNames) : outcomes_(clientNames.size()) {
    for (const std::string& name : clientNames) clientsByName_.emplace(name, clientsByName_.size());
}

void FightLog::record(const TickView& match) {
    learnRoster(match);
    const TickEvents& events = match.events;
    ProjectileId id = events.firstLaunchId;
    for (const Launch& launch : events.launches) recordLaunch(match, id++, launch);
    for (const Hit& hit : events.hits) recordHit(match, hit);
    for (const Kill& kill : events.kills) recordKill(match, kill);
    for (const Feat& feat : events.feats) recordFeat(match, feat);
    for (const Explosion& explosion : events.explosions) endShot(match, explosion.id);
    for (const ProjectileId expired : events.expiries) endShot(match, expired);

    const bool isOver = match.standing.isOver;
    if (isOver && !wasOver_) ++matchesEnded_;
    wasOver_ = isOver;
    // What still flies can do no harm, so nobody dodges it.
    if (isOver) shots_.clear();
}

void FightLog::learnRoster(const TickView& match) {
    clientsBySlot_.clear();
    othersBySlot_.clear();
    for (const PlayerRecord& player : match.roster) {
        if (const auto client = clientsByName_.find(player.name);
            !player.isBot && client != clientsByName_.end()) {
            clientsBySlot_[player.slot] = client->second;
        } else {
            othersBySlot_[player.slot] = player.name;
        }
    }
}

void FightLog::recordLaunch(const TickView& match, ProjectileId id, const Launch& launch) {
    events_.push_back({match.tick, "launch", nameIn(match, launch.shooter), nameIn(match, launch.target),
                       weaponName(match, launch.weapon), id});
    Shot& shot = shots_[id] = {.shooter = clientIn(launch.shooter), .chased = clientIn(launch.target)};
    if (shot.shooter != nullptr) ++shot.shooter->shots;
    if (shot.chased != nullptr) shot.target = {launch.target, match.frame[launch.target].life};
}

void FightLog::recordHit(const TickView& match, const Hit& hit) {
    const bool isOwnFault = hit.shooter == hit.victim;
    events_.push_back({match.tick, "hit", isOwnFault ? "" : nameIn(match, hit.shooter),
                       nameIn(match, hit.victim), weaponName(match, hit.weapon), hit.id, hit.damage});
    const auto found = shots_.find(hit.id);
    if (found == shots_.end() || isOwnFault) return;
    found->second.hasHitAnyone = true;
    if (hit.victim == found->second.target.slot) found->second.hasHitTarget = true;
}

void FightLog::recordKill(const TickView& match, const Kill& kill) {
    if (!clientsBySlot_.contains(kill.victim) && !othersBySlot_.contains(kill.victim)) return;
    const Slot killer = kill.killer == kill.victim ? noSlot : kill.killer;
    const std::vector<Hit>& hits = match.events.hits;
    const auto lastHit = std::ranges::find(hits.rbegin(), hits.rend(), kill.victim, &Hit::victim);
    events_.push_back({match.tick, "kill", nameIn(match, killer), nameIn(match, kill.victim),
                       weaponName(match, kill.weapon),
                       lastHit != hits.rend() ? std::optional{lastHit->id} : std::nullopt});
    if (Tally* client = clientIn(killer)) ++client->kills;
    if (Tally* client = clientIn(kill.victim)) ++client->deaths;
}

void FightLog::recordFeat(const TickView& match, const Feat& feat) {
    const auto add = [&](std::string_view kind, std::string_view target, std::string weapon = "") {
        events_.push_back(
            {match.tick, kind, nameIn(match, feat.actor), std::string{target}, std::move(weapon)});
    };
    if (feat.kind == Feat::Kind::Pickup) add("pickup", pickupNames.at(feat.detail));
    if (feat.kind == Feat::Kind::Capture) add("capture", teamNames.at(feat.detail));
    if (const std::optional<Wave>& wave = match.props.wave; wave && feat.kind == Feat::Kind::WaveBegun) {
        std::string weapons;
        for (const WeaponId weapon : wave->weapons)
            weapons += (weapons.empty() ? "" : " ") + weaponName(match, weapon);
        add("wave", std::to_string(feat.detail), weapons);
    }
}

void FightLog::endShot(const TickView& match, ProjectileId id) {
    const auto ended = shots_.extract(id);
    if (ended.empty()) return;
    const Shot& shot = ended.mapped();
    if (shot.shooter != nullptr && shot.hasHitAnyone) ++shot.shooter->hits;
    // A missile whose target died of something else was neither dodged nor suffered.
    if (shot.chased == nullptr || findBody(match.frame, shot.target) == nullptr) return;
    ++shot.chased->missilesFaced;
    if (!shot.hasHitTarget) ++shot.chased->missilesDodged;
}

Tally* FightLog::clientIn(Slot slot) {
    const auto found = clientsBySlot_.find(slot);
    return found == clientsBySlot_.end() ? nullptr : &outcomes_[found->second];
}

std::string FightLog::nameIn(const TickView& match, Slot slot) const {
    if (const auto client = clientsBySlot_.find(slot); client != clientsBySlot_.end())
        return std::to_string(client->second + 1);
    if (const auto other = othersBySlot_.find(slot); other != othersBySlot_.end()) return other->second;
    if (slot >= match.frame.size()) return "";
    // A turret's shot may outlive it.
    return match.frame[slot].kind == BodyKind::Flare ? "flare" : "turret";
}

}  // namespace seeker
