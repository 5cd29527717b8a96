#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "client/input/key_hint.hpp"
#include "client/ui/layout.hpp"
#include "client/view/follower.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/sim/arena.hpp"
#include "shared/sim/events.hpp"

namespace seeker {

/// Whether the player's shot has struck someone else.
[[nodiscard]] inline bool isOwnHit(const SceneEffect& effect, Slot own) {
    return effect.kind == SceneEffect::Kind::Explosion && own != noSlot && effect.shooter == own &&
           effect.victim != noSlot && effect.victim != own;
}

/// What the HUD shows in one frame.
struct HudState {
    const Arena& arena;
    const Scene& scene;
    std::span<const PlayerRecord> roster;
    const MatchNotice& match;
    Input controls;
    std::span<const KeyHint> keyHints;
    /// Until the time limit, or until the next match once this one is over.
    std::optional<double> secondsLeft;
    bool wantsScoreboard = false;
    /// Null unless the player is a spectator.
    const Follower* follower = nullptr;
    Overlays overlays;

    [[nodiscard]] bool showsScoreboard() const { return wantsScoreboard || match.standing.isOver; }
    /// Turrets, and players who have left, are not on the roster.
    [[nodiscard]] const PlayerRecord* playerIn(Slot slot) const {
        const auto found = std::ranges::find(roster, slot, &PlayerRecord::slot);
        return found == roster.end() ? nullptr : &*found;
    }
    [[nodiscard]] std::string nameOf(Slot slot, const char* otherwise) const {
        const PlayerRecord* player = playerIn(slot);
        return player != nullptr ? player->name : otherwise;
    }
    [[nodiscard]] const Weapon& weaponOf(WeaponId id) const {
        return arena.rules[id < arena.rules.size() ? id : 0].weapon;
    }
};

}  // namespace seeker
