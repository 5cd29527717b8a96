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

[[nodiscard]] inline const char* titleOf(Team team) {
    return team == Team::Blue ? "Blue" : "Orange";
}

/// Whether the player's shot has struck someone else.
[[nodiscard]] inline bool isOwnHit(const SceneEffect& effect, Slot own) {
    return effect.kind == SceneEffect::Kind::Explosion && own != noSlot && effect.shooter == own &&
           effect.victim != noSlot && effect.victim != own;
}

inline const Props noProps;

/// The keys that the lobby's buttons stand for.
struct LobbyKeys {
    std::string ready;
    std::string team;
    std::string panel;
    /// What the last of them opens; empty if nothing.
    std::string panelTitle;
};

/// What the HUD shows in one frame.
struct HudState {
    const Arena& arena;
    const Scene& scene;
    std::span<const PlayerRecord> roster;
    const MatchNotice& match;
    Input controls;
    std::span<const KeyHint> keyHints;
    /// Until the time limit; in a lobby, or once the match is over, until the next.
    std::optional<double> secondsLeft;
    bool wantsScoreboard = false;
    /// Null unless the player is a spectator.
    const Follower* follower = nullptr;
    Overlays overlays;
    const Props* props = &noProps;
    LobbyKeys lobbyKeys;
    bool isRecorded = false;
    bool showsPings = true;
    /// What skips the kill cam; empty unless the scene is that.
    std::string killCamKey;

    [[nodiscard]] bool showsScoreboard() const { return wantsScoreboard || match.standing.isOver; }
    /// By the picture's clock, rounded up; never below 0.
    [[nodiscard]] int secondsUntil(Tick tick) const {
        const double seconds = (static_cast<double>(tick) - scene.displayTime) * arena.tickMs / 1000;
        return static_cast<int>(std::clamp(std::ceil(seconds), 0.0, 1e6));
    }
    [[nodiscard]] const SceneBody* bodyIn(Slot slot) const {
        const auto found = std::ranges::find(scene.bodies, slot, &SceneBody::slot);
        return found == scene.bodies.end() ? nullptr : &*found;
    }
    /// None for a spectator too.
    [[nodiscard]] Team ownTeam() const {
        const PlayerRecord* own = playerIn(scene.ownSlot);
        return own != nullptr ? own->team : Team::None;
    }
    [[nodiscard]] Livery liveryOf(const SceneBody& body) const {
        return seeker::liveryOf(body.kind, body.team, body.slot, body.slot == scene.ownSlot);
    }
    /// What a body that is not on the roster is called.
    [[nodiscard]] const char* gunName() const { return props->wave ? "a launcher" : "a turret"; }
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
