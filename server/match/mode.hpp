#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/match/world.hpp"

namespace seeker {

class Crew;

inline constexpr int usualRespawnMs = 3000;

/// What a match leaves to its mode. Each in server/modes overrides what it plays differently from a plain
/// fight.
class Mode {
public:
    /// The world must outlive it.
    explicit Mode(World& world) : world_(world) {}
    virtual ~Mode() = default;

    /// Where a ship of that team appears, and how long after it was shot down.
    [[nodiscard]] virtual Body spawn(Team team);
    [[nodiscard]] virtual int respawnMs() const { return usualRespawnMs; }
    [[nodiscard]] virtual std::unique_ptr<Pilot> makeBot(std::uint64_t seed);
    /// Asked once, if the rules have turrets.
    [[nodiscard]] virtual std::vector<Body> turrets();
    /// Whose a turret is now, if it was built for that team.
    [[nodiscard]] virtual Team keeperOfTurret(Team builder) const { return builder; }
    /// Asked once, if the rules have pickups. With none, they turn up near the ships.
    [[nodiscard]] virtual std::vector<Pickup> fixedPickups() { return {}; }

    /// In a step, for bodies of its own: before the frame is taken, and after the projectiles have moved.
    virtual void move() {}
    virtual void fire() {}
    /// What a blast takes from a body, given what its weapon says.
    [[nodiscard]] virtual std::uint8_t damage(std::uint8_t usual, WeaponId /*weapon*/,
                                              const Body& /*victim*/) {
        return usual;
    }
    virtual void noteKill(const Kill& /*kill*/, Crew& /*crew*/) {}
    /// Last in each step, until the match is over: scores, and ends it.
    virtual void judge(Crew& crew) = 0;

protected:
    [[nodiscard]] World& world() const { return world_; }

private:
    World& world_;
};

}  // namespace seeker
