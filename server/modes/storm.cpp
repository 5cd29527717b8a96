// All pilots together against waves of missiles. A wave is announced, fires its salvo, and then goes on
// firing until its launchers are destroyed. The storm wins when no ship is left in the air.
//
// Launchers fire along their noses while they sweep, so a launch carries no aim and costs a client two bytes.
#include <algorithm>
#include <cmath>

#include "server/match/crew.hpp"
#include "server/match/referee.hpp"
#include "server/match/spawns.hpp"
#include "server/match/touch.hpp"
#include "server/modes/modes.hpp"

namespace seeker {
namespace {

/// In the order of stormWeapons().
enum Missile : std::uint8_t { Lance, Hornet, Tide, Hail };

/// A bit for each Missile. Each comes alone first, to be learnt. Then they come in pairs whose counters
/// disagree, and past the end of the list all at once.
constexpr std::array<unsigned, 9> waveMixes{1U << Lance,
                                            1U << Hornet,
                                            1U << Tide,
                                            1U << Hail,
                                            1U << Lance | 1U << Hornet,
                                            1U << Tide | 1U << Hornet,
                                            1U << Lance | 1U << Hail,
                                            1U << Hornet | 1U << Hail,
                                            1U << Lance | 1U << Tide};

constexpr int calmMs = 5000;
constexpr int warningMs = 8000;
constexpr int salvoMs = 12'000;
/// The shields fall before the salvo is over, so that the bold can cut it short.
constexpr int shieldedMs = 9000;
/// Launchers that are still standing after this long fire their share again.
constexpr int strikeMs = 25'000;
constexpr int downMs = 40'000;

constexpr int mostMissiles = 5000;
constexpr float missileGrowth = 2.2F;
/// The health that a pilot would lose if all of its share struck. It grows more slowly than the count, so the
/// first missiles are few and heavy, and the last are a haze of pinpricks.
constexpr float firstThreat = 60;
constexpr float threatGrowth = 1.36F;
constexpr int launcherFrailty = 2;

constexpr float frontDistanceM = 600;
constexpr float frontWidthDeg = 60;
constexpr int frontCandidates = 6;
constexpr int siteCandidates = 6;
constexpr float siteScatterM = 70;
constexpr int sweepMs = 1400;
constexpr float sweepDegPerS = 70;
constexpr float hailScatterM = 130;

constexpr int repairIntervalMs = 250;
constexpr int rescuePoints = 2;
constexpr float gatheringRadiusM = 120;

float grown(float first, float growth, int waveNumber) {
    constexpr float plenty = 1e6F;
    for (int wave = 1; wave < waveNumber && first < plenty; ++wave) first *= growth;
    return first;
}

class Storm final : public Mode {
public:
    explicit Storm(World& match) : Mode(match), gathering_(middleOf(match.arena.terrain)) {
        match.props.wave = Wave{.number = match.rules.firstWave - 1, .phaseEndTick = tickAfter(calmMs)};
    }

    Body spawn(Team /*team*/) override {
        return spawnAt(terrain(), pointAround(gathering_, gatheringRadiusM, world().random), gathering_);
    }
    [[nodiscard]] int respawnMs() const override { return downMs; }
    std::vector<Body> turrets() override { return {}; }

    void move() override {
        const Tick sweepTicks = world().ticksIn(sweepMs);
        const auto turn = static_cast<std::int16_t>(angleFromDeg(sweepDegPerS * world().arena.rules[0].dt));
        for (Launcher& launcher : launchers_) {
            Body& body = world().slots[launcher.slot];
            if (!body.isAlive()) continue;
            // It starts from the middle of a sweep.
            const bool isClockwise = (launcher.sweptTicks++ + sweepTicks / 2) / sweepTicks % 2 == 0;
            body.turn = static_cast<std::int16_t>(isClockwise == (launcher.slot % 2 == 0) ? turn : -turn);
            body = coast(body, world().arena.tickMs);
        }
    }

    void fire() override {
        listShips();
        const Tick salvoTicks = world().ticksIn(salvoMs);
        const Tick elapsed = std::min(world().tick - salvoStartTick_, salvoTicks);
        const bool isFiring = wave().phase == Wave::Phase::Salvo || wave().phase == Wave::Phase::Strike;
        // Launchers take turns, and a turn that falls to a wreck is lost.
        for (; isFiring && fired_ < wave().missiles * elapsed / salvoTicks; ++fired_) {
            const std::size_t turn = static_cast<std::size_t>(fired_) % launcherCount_;
            if (!ships_.empty()) launch(launchers_[turn].slot, wave().weapons[turn % wave().weapons.size()]);
        }
    }

    std::uint8_t damage(std::uint8_t usual, WeaponId weapon, const Body& victim) override {
        if (victim.kind == BodyKind::Turret)
            return static_cast<std::uint8_t>(std::min(usual * launcherFrailty, int{fullHealth}));
        if (weapon < world().arena.shipWeaponCount) return usual;
        // A fraction of a point becomes a chance of one.
        const float exact = static_cast<float>(usual) / fullHealth * missileThreat_;
        return static_cast<std::uint8_t>(std::min<float>(exact + world().random.between(0, 1), fullHealth));
    }

    void noteKill(const Kill& kill, Crew& crew) override {
        const Body& victim = world().frame[kill.victim];
        if (victim.kind == BodyKind::Turret) return crew.award(kill.killer, 1);
        std::vector<Beacon>& beacons = world().props.beacons;
        if (beacons.size() < maxBeacons)
            beacons.push_back({kill.victim, groundWithinBorder(terrain(), victim.position())});
    }

    void judge(Crew& crew) override {
        rescue(crew);
        listShips();
        if (crew.roster().records().empty()) {
            ++wave().phaseEndTick;
            return;
        }
        Standing& standing = world().standing;
        if (ships_.empty()) {
            standing.isOver = true;
            standing.winningTeam = Team::Orange;
        } else {
            gathering_ = middleOfShips();
            if (world().tick % world().ticksIn(repairIntervalMs) == 0) repairFormations();
            advance(crew);
            enforceLimits(standing, {.score = standing.scoreOf(Team::Blue), .team = Team::Blue},
                          world().tick);
        }
        if (standing.isOver) reviveAll(crew);
    }

private:
    /// It keeps its slot for good: missiles outlive it, and must not pass for those of the slot's next owner.
    struct Launcher {
        Slot slot = noSlot;
        Tick sweptTicks = 0;
    };

    [[nodiscard]] const Terrain& terrain() const { return world().arena.terrain; }
    [[nodiscard]] Wave& wave() const { return *world().props.wave; }
    [[nodiscard]] Tick tickAfter(int milliseconds) const {
        return world().tick + world().ticksIn(milliseconds);
    }

    void enter(Wave::Phase phase, int forMs) const {
        wave().phase = phase;
        wave().phaseEndTick = tickAfter(forMs);
    }

    void report(Feat::Kind kind) const { world().events.feats.push_back({kind, noSlot, wave().number}); }

    void advance(Crew& crew) {
        const auto isStanding = [this](const Launcher& each) { return world().slots[each.slot].isAlive(); };
        if (wave().phase != Wave::Phase::Calm && std::ranges::none_of(launchers_, isStanding)) {
            world().standing.scoreOf(Team::Blue) = wave().number;
            report(Feat::Kind::WaveSurvived);
            reviveAll(crew);
            enter(Wave::Phase::Calm, calmMs);
        }
        if (world().tick < wave().phaseEndTick) return;
        switch (wave().phase) {
            case Wave::Phase::Calm:
                return warn(crew.roster().records().size());
            case Wave::Phase::Warning:
                report(Feat::Kind::WaveBegun);
                startSalvo();
                return enter(Wave::Phase::Salvo, shieldedMs);
            case Wave::Phase::Salvo:
                for (const Launcher& launcher : launchers_) world().slots[launcher.slot].isShielded = false;
                return enter(Wave::Phase::Strike, strikeMs);
            case Wave::Phase::Strike:
                startSalvo();
                return enter(Wave::Phase::Strike, strikeMs);
        }
    }

    void startSalvo() {
        salvoStartTick_ = world().tick;
        fired_ = 0;
    }

    void warn(std::size_t pilotCount) {
        Wave& next = wave();
        ++next.number;
        const auto pilots = static_cast<float>(pilotCount);
        const float missiles =
            std::min<float>(grown(4 + 2 * pilots, missileGrowth, next.number), mostMissiles);
        next.missiles = static_cast<std::int32_t>(missiles);
        missileThreat_ = grown(firstThreat, threatGrowth, next.number) * pilots / missiles;
        chooseWeapons();

        // Enough that none fires twice in a usual tick, where the two would fly as one.
        const auto forSpread = static_cast<std::size_t>(next.missiles * defaultTickMs / salvoMs + 1);
        const std::size_t forSport = 1 + (pilotCount + static_cast<std::size_t>(next.number)) / 2;
        launcherCount_ =
            std::min<std::size_t>(std::max({forSpread, forSport, next.weapons.size()}), maxTurrets);
        raiseLaunchers();
        report(Feat::Kind::WaveWarned);
        enter(Wave::Phase::Warning, warningMs);
    }

    void chooseWeapons() const {
        const auto index = static_cast<std::size_t>(wave().number - 1);
        const unsigned mix = index < waveMixes.size() ? waveMixes.at(index) : ~0U;
        wave().weapons.clear();
        for (std::size_t missile = 0; missile < stormWeapons().size(); ++missile) {
            const std::size_t id =
                std::min(world().arena.shipWeaponCount + missile, world().arena.rules.size() - 1);
            if ((mix >> missile & 1U) != 0) wave().weapons.push_back(static_cast<WeaponId>(id));
        }
    }

    /// Of some bearings from the group, the one with the most room.
    [[nodiscard]] float chooseFrontDeg() const {
        float bestDeg = 0;
        float bestRoomM = -1;
        for (int candidate = 0; candidate < frontCandidates; ++candidate) {
            const float bearingDeg = world().random.between(0, 360);
            const float roomM = std::floor(levelDistance(gathering_, onFront(bearingDeg)));
            if (roomM <= bestRoomM) continue;
            bestDeg = bearingDeg;
            bestRoomM = roomM;
        }
        return bestDeg;
    }

    [[nodiscard]] Vec3 onFront(float bearingDeg) const {
        return groundWithinBorder(terrain(),
                                  gathering_ + directionOf(angleFromDeg(bearingDeg)) * frontDistanceM);
    }

    void raiseLaunchers() {
        const float frontDeg = chooseFrontDeg();
        Vec3 sum;
        for (std::size_t index = 0; index < launcherCount_; ++index) {
            const float share =
                (static_cast<float>(index) + 0.5F) / static_cast<float>(launcherCount_) - 0.5F;
            Body body = launcherNear(onFront(frontDeg + share * frontWidthDeg));
            body.isShielded = true;
            sum = sum + body.position();
            if (index == launchers_.size()) {
                launchers_.push_back({world().slots.claim(body)});
            } else {
                world().slots.revive(launchers_[index].slot, body);
                launchers_[index].sweptTicks = 0;
            }
        }
        wave().origin = sum / static_cast<float>(launcherCount_);
    }

    /// On the highest ground there.
    [[nodiscard]] Body launcherNear(Vec3 place) const {
        Body best;
        for (int candidate = 0; candidate < siteCandidates; ++candidate) {
            const float distanceM = world().random.between(0, siteScatterM);
            const Body body =
                turretAt(terrain(), pointAround(place, distanceM, world().random), gathering_, Team::Orange);
            if (candidate == 0 || body.z > best.z) best = body;
        }
        return best;
    }

    void launch(Slot launcher, WeaponId weapon) {
        Launch order{.shooter = launcher,
                     .weapon = weapon,
                     .target = ships_[world().random.below(static_cast<std::uint32_t>(ships_.size()))]};
        const FlightRules& rules = world().arena.rules[weapon];
        if (rules.weapon.isBallistic) {
            const float missM = world().random.between(0, hailScatterM);
            const Vec3 mark = pointAround(world().frame[order.target].position(), missM, world().random);
            order.aim =
                lobAt(groundWithinBorder(terrain(), mark) - world().frame[launcher].position(), rules);
        }
        world().launch(order);
    }

    /// The high arc, which clears any ridge; or for a mark out of reach, the longest throw.
    [[nodiscard]] static Aim lobAt(Vec3 offset, const FlightRules& rules) {
        const float gravityMps2 = rules.gravityStepMps / rules.dt;
        const float speed2 = rules.weapon.muzzleVelocity * rules.weapon.muzzleVelocity;
        const float rangeM = levelDistance(offset, {});
        const float slack =
            speed2 * speed2 - gravityMps2 * (gravityMps2 * rangeM * rangeM + 2 * offset.z * speed2);
        // Seen from the side, an elevation is a heading whose north is level and whose east is up.
        const float upDeg =
            slack > 0 ? headingDegOf({speed2 + std::sqrt(slack), gravityMps2 * rangeM, 0}) : 45;
        return {angleFromDeg(headingDegOf(offset)), angleFromDeg(upDeg)};
    }

    void listShips() {
        ships_.clear();
        const Frame& bodies = world().slots.bodies();
        for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
            if (bodies[slot].kind == BodyKind::Ship) ships_.push_back(static_cast<Slot>(slot));
        }
    }

    [[nodiscard]] Vec3 middleOfShips() const {
        Vec3 sum;
        for (const Slot slot : ships_) sum = sum + world().slots[slot].position();
        return sum / static_cast<float>(ships_.size());
    }

    void repairFormations() {
        for (const Slot slot : ships_) {
            Body& ship = world().slots[slot];
            const auto isWingman = [&](Slot other) {
                return other != slot &&
                       levelDistance(ship.position(), world().slots[other].position()) < formationRadiusM;
            };
            if (ship.health < fullHealth && std::ranges::any_of(ships_, isWingman)) ++ship.health;
        }
    }

    void rescue(Crew& crew) const {
        const std::vector<PlayerRecord>& pilots = crew.roster().records();
        std::erase_if(world().props.beacons, [&](const Beacon& beacon) {
            const bool isDown = !world().slots[beacon.pilot].isAlive() &&
                                std::ranges::find(pilots, beacon.pilot, &PlayerRecord::slot) != pilots.end();
            if (!isDown) return true;
            const Slot rescuer = shipTouching(world().slots.bodies(), beacon.position);
            if (rescuer == noSlot) return false;
            const Body friendly = world().slots[rescuer];
            Body ship = spawnAt(terrain(), beacon.position, beacon.position + directionOf(friendly.heading));
            ship.health = fullHealth / 2;
            crew.revive(beacon.pilot, ship);
            crew.award(rescuer, rescuePoints);
            world().events.feats.push_back({Feat::Kind::Rescue, rescuer, beacon.pilot});
            return true;
        });
    }

    void reviveAll(Crew& crew) {
        for (const PlayerRecord& pilot : crew.roster().records()) {
            if (!world().slots[pilot.slot].isAlive()) crew.revive(pilot.slot, spawn(Team::Blue));
        }
        world().props.beacons.clear();
    }

    /// The middle of the living ships.
    Vec3 gathering_;
    std::vector<Slot> ships_;
    /// This wave's come first.
    std::vector<Launcher> launchers_;
    std::size_t launcherCount_ = 0;
    Tick salvoStartTick_ = 0;
    Tick fired_ = 0;
    /// The health that one of this wave's missiles takes, if its weapon's damage is 100.
    float missileThreat_ = 0;
};

}  // namespace

std::unique_ptr<Mode> makeStorm(World& world) {
    return std::make_unique<Storm>(world);
}

std::span<const Weapon> stormWeapons() {
    // All are faster than a ship, and steer badly, so that they come as a cloud and a turn makes some miss.
    static const std::array weapons{
        Weapon{.name = "lance",
               .muzzleVelocity = 150,
               .lifetimeMs = 9000,
               .isGuided = true,
               .precision = 14,
               .trackDelayMs = 500,
               .directDamage = 100,
               .elevationDeg = 8,
               .colour = 0xFFB000},
        Weapon{.name = "hornet",
               .muzzleVelocity = 105,
               .lifetimeMs = 12'000,
               .trackDelayMs = 1200,
               .isHeatSeeking = true,
               .relockDelayMs = 100,
               .turnRateDegPerS = 110,
               .isTerrainFollowing = true,
               .minTerrainHeightM = 4,
               .maxTerrainHeightM = 5000,
               .speedTerrainFollowing = 400,
               .directDamage = 100,
               .colour = 0xFF7FD4},
        Weapon{.name = "tide",
               .muzzleVelocity = 95,
               .lifetimeMs = 12'000,
               .isGuided = true,
               .precision = 10,
               .trackDelayMs = 2000,
               .isTerrainFollowing = true,
               .minTerrainHeightM = 5,
               .maxTerrainHeightM = 55,
               .speedTerrainFollowing = 400,
               .directDamage = 100,
               .colour = 0x7FFFE0},
        Weapon{.name = "hail",
               .muzzleVelocity = 210,
               .lifetimeMs = 12'000,
               .isBallistic = true,
               .gravityMod = 5,
               .radiusDamage = 100,
               .damageRadiusM = 75,
               .colour = 0xFFFFFF},
    };
    return weapons;
}

}  // namespace seeker
