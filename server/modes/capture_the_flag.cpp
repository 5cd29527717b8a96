// A team scores by bringing the other's flag to its own, while that is at home. Everything is mirrored about
// the middle of the map, so that only the ground differs between the sides. No ground is quite even, so the
// teams toss for ends, and change them at half time.
#include <algorithm>

#include "server/match/bases.hpp"
#include "server/match/crew.hpp"
#include "server/match/referee.hpp"
#include "server/match/spawns.hpp"
#include "server/match/touch.hpp"
#include "server/modes/modes.hpp"

namespace seeker {
namespace {

/// Longer than in a plain fight, so that beating the guards opens the base for a while.
constexpr int defenderAbsenceMs = 6000;
/// Every enemy can lock a carrier, and among bots hardly one got home without this. It holds only while the
/// carrier could score, so that a stand-off ends with whoever hides worse.
constexpr int carrierToughness = 4;
constexpr int droppedFlagMs = 20'000;
constexpr int capturePoints = 5;
constexpr int returnPoints = 2;

/// A place in a team's half: toward the other base from its own, and to the right. Both are shares of the
/// distance between the bases.
struct Spot {
    float ahead = 0;
    float right = 0;
};

constexpr Spot spawnSpot{-0.15F, 0.2F};
constexpr float spawnScatterM = 60;
constexpr Spot turretSpot{-0.06F, 0};
constexpr std::array pickupSpots{std::pair{PickupKind::Repair, Spot{0.3F, 0.16F}},
                                 std::pair{PickupKind::Flares, Spot{0.22F, -0.14F}},
                                 std::pair{PickupKind::Salvo, Spot{0.5F, 0.22F}}};

class CaptureTheFlag final : public Mode {
public:
    explicit CaptureTheFlag(World& match) : Mode(match) {
        auto [blues, oranges] = findFairBases(match.arena.terrain);
        if (match.random.chance(0.5)) std::swap(blues, oranges);
        placeFlags(blues, oranges);
    }

    Body spawn(Team team) override {
        const Spot spot{spawnSpot.ahead, world().random.chance(0.5) ? spawnSpot.right : -spawnSpot.right};
        return spawnAt(world().arena.terrain, pointAround(placeOf(spot, team), spawnScatterM, world().random),
                       flagOf(rivalOf(team)).base);
    }

    [[nodiscard]] int respawnMs() const override { return defenderAbsenceMs; }

    std::vector<Body> turrets() override {
        std::vector<Body> guards;
        for (const Team team : {Team::Blue, Team::Orange}) {
            guards.push_back(
                turretAt(world().arena.terrain, placeOf(turretSpot, team), flagOf(rivalOf(team)).base, team));
        }
        return guards;
    }

    [[nodiscard]] Team keeperOfTurret(Team builder) const override {
        return isSecondHalf_ ? rivalOf(builder) : builder;
    }

    std::vector<Pickup> fixedPickups() override {
        std::vector<Pickup> pickups;
        for (const Team team : {Team::Blue, Team::Orange}) {
            for (const auto& [kind, spot] : pickupSpots) pickups.push_back({kind, placeOf(spot, team)});
        }
        return pickups;
    }

    std::uint8_t damage(std::uint8_t usual, WeaponId /*weapon*/, const Body& victim) override {
        if (!victim.isCarrying || !flagOf(victim.team).isHome()) return usual;
        return static_cast<std::uint8_t>((usual + carrierToughness - 1) / carrierToughness);
    }

    void judge(Crew& crew) override {
        // Each rule sees both flags before the next does, so that neither team acts first.
        for (TeamFlag& flag : world().props.flags) dropIfLost(flag);
        for (TeamFlag& flag : world().props.flags) returnIfDue(flag, crew);
        for (TeamFlag& flag : world().props.flags) takeIfTouched(flag);
        for (TeamFlag& flag : world().props.flags) captureIfHome(flag, crew);
        enforceLimits(world().standing, leadAmongTeams(world().standing), world().tick);
        if (isHalfTime()) changeEnds(crew);
    }

private:
    /// An even match has nearly twice the limit in captures. It waits for a lull, so that no run is cut
    /// short.
    [[nodiscard]] bool isHalfTime() const {
        const Standing& standing = world().standing;
        const int captures = standing.scoreOf(Team::Blue) + standing.scoreOf(Team::Orange);
        const bool isDue =
            (standing.scoreLimit > 1 && captures >= standing.scoreLimit - 1) ||
            (standing.endTick && 2 * world().tick >= world().rules.firstTick + *standing.endTick);
        return isDue && !isSecondHalf_ && !standing.isOver &&
               std::ranges::all_of(world().props.flags, &TeamFlag::isHome);
    }

    void changeEnds(Crew& crew) {
        isSecondHalf_ = true;
        placeFlags(flagOf(Team::Orange).base, flagOf(Team::Blue).base);
        for (const PlayerRecord& pilot : crew.roster().records()) crew.revive(pilot.slot, spawn(pilot.team));
        world().events.feats.push_back({Feat::Kind::HalfTime});
    }

    void placeFlags(Vec3 blues, Vec3 oranges) const {
        world().props.flags = {{Team::Blue, blues, blues}, {Team::Orange, oranges, oranges}};
    }

    [[nodiscard]] TeamFlag& flagOf(Team team) const {
        return world().props.flags[team == Team::Blue ? 0 : 1];
    }
    [[nodiscard]] Vec3& lastSeenAt(const TeamFlag& flag) {
        return lastSeen_.at(flag.team == Team::Blue ? 0 : 1);
    }

    [[nodiscard]] Vec3 placeOf(Spot spot, Team team) const {
        const Vec3 base = flagOf(team).base;
        const Vec3 ahead = flagOf(rivalOf(team)).base - base;
        return groundWithinBorder(world().arena.terrain,
                                  base + ahead * spot.ahead + Vec3{ahead.y, -ahead.x, 0} * spot.right);
    }

    void report(Feat::Kind kind, Slot actor, const TeamFlag& flag) const {
        world().events.feats.push_back({kind, actor, static_cast<std::int32_t>(flag.team)});
    }

    /// A death, a leave and a change of team all give the slot a body that carries nothing.
    void dropIfLost(TeamFlag& flag) {
        if (flag.carrier == noSlot) return;
        if (const Body& ship = world().slots[flag.carrier]; ship.isCarrying) {
            lastSeenAt(flag) = ship.position();
            return;
        }
        report(Feat::Kind::FlagDropped, std::exchange(flag.carrier, noSlot), flag);
        flag.position = groundWithinBorder(world().arena.terrain, lastSeenAt(flag));
        flag.returnTick = world().tick + world().ticksIn(droppedFlagMs);
    }

    void returnIfDue(TeamFlag& flag, Crew& crew) const {
        if (!flag.returnTick) return;
        const Slot returner = shipTouching(world().slots.bodies(), flag.position, flag.team);
        if (returner == noSlot && world().tick < *flag.returnTick) return;
        crew.award(returner, returnPoints);
        report(Feat::Kind::FlagReturned, returner, flag);
        flag = {flag.team, flag.base, flag.base};
    }

    void takeIfTouched(TeamFlag& flag) {
        if (flag.carrier != noSlot) return;
        flag.carrier = shipTouching(world().slots.bodies(), flag.position, rivalOf(flag.team));
        if (flag.carrier == noSlot) return;
        Body& ship = world().slots[flag.carrier];
        if (!flag.returnTick) ship.health = fullHealth;
        ship.isCarrying = true;
        ship.isShielded = false;
        lastSeenAt(flag) = ship.position();
        flag.returnTick.reset();
        report(Feat::Kind::FlagTaken, flag.carrier, flag);
    }

    void captureIfHome(TeamFlag& flag, Crew& crew) const {
        const TeamFlag& own = flagOf(rivalOf(flag.team));
        if (flag.carrier == noSlot || !own.isHome()) return;
        Body& ship = world().slots[flag.carrier];
        if (levelDistance(ship.position(), own.base) >= touchRadiusM) return;
        ship.isCarrying = false;
        ++world().standing.scoreOf(own.team);
        crew.award(flag.carrier, capturePoints);
        report(Feat::Kind::Capture, flag.carrier, flag);
        flag = {flag.team, flag.base, flag.base};
    }

    /// Where each flag's carrier was on the tick before.
    std::array<Vec3, 2> lastSeen_;
    bool isSecondHalf_ = false;
};

}  // namespace

std::unique_ptr<Mode> makeCaptureTheFlag(World& world) {
    return std::make_unique<CaptureTheFlag>(world);
}

}  // namespace seeker
