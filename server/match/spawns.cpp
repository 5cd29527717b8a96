#include "server/match/spawns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "shared/pilot/targeting.hpp"
#include "shared/sim/ship.hpp"

namespace seeker {
namespace {

/// Beyond a turret's reach, but within that of a lock.
constexpr float spawnClearanceM = 520;
constexpr int spawnCandidates = 16;
/// Below 1, so that room from enemies counts for more than company.
constexpr float friendWeight = 0.6F;

constexpr float areaPerTurretM2 = 900 * 900;
constexpr float mostTurrets = 6;
constexpr int turretCandidates = 48;
/// Its whole sphere stands clear of the ground, so that it can fire down a slope.
constexpr float turretHeightM = bodyRadiusM + 3;

constexpr float farAwayM = std::numeric_limits<float>::max();

/// Nothing appears in the border, where ships are turned back.
float borderM(float sideM) {
    return std::min(250.F, sideM * 0.15F);
}

/// The point at `heightM` above the ground, moved out of the border if it is in it.
Vec3 aboveGround(const Terrain& terrain, Vec3 point, float heightM) {
    const auto inside = [](float metres, float sideM) {
        return std::clamp(metres, borderM(sideM), sideM - borderM(sideM));
    };
    const float x = inside(point.x, terrain.widthM());
    const float y = inside(point.y, terrain.depthM());
    return {x, y, terrain.heightAt(x, y) + heightM};
}

Vec3 randomPoint(const Terrain& terrain, float heightM, Random& random) {
    const auto along = [&random](float sideM) {
        return random.between(borderM(sideM), sideM - borderM(sideM));
    };
    const float x = along(terrain.widthM());
    const float y = along(terrain.depthM());
    return aboveGround(terrain, {x, y, 0}, heightM);
}

Angle randomHeading(Random& random) {
    return static_cast<Angle>(random.next());
}

Body makeBody(BodyKind kind, Vec3 position, Angle heading) {
    Body body{.heading = heading, .kind = kind, .health = fullHealth};
    body.setPosition(position);
    if (kind == BodyKind::Ship) body.speed = static_cast<std::int16_t>(shipCruiseMps * speedStepsPerMps);
    return body;
}

float distanceToNearestM(Vec3 point, const std::vector<Body>& bodies) {
    float nearestM = farAwayM;
    for (const Body& body : bodies) nearestM = std::min(nearestM, distance(point, body.position()));
    return nearestM;
}

/// A ship makes a better fight than a turret.
Vec3 chooseOpponent(std::vector<Body> enemies, Random& random) {
    const auto isTurret = [](const Body& body) { return body.kind == BodyKind::Turret; };
    if (!std::ranges::all_of(enemies, isTurret)) std::erase_if(enemies, isTurret);
    return enemies[random.below(static_cast<std::uint32_t>(enemies.size()))].position();
}

/// The highest candidate that is `spacingM` from the other turrets; failing that, the furthest from them.
Vec3 findTurretSite(const Terrain& terrain, const std::vector<Body>& others, float spacingM, Random& random) {
    Vec3 best;
    float bestRoomM = -1;
    for (int candidate = 0; candidate < turretCandidates; ++candidate) {
        const Vec3 site = randomPoint(terrain, turretHeightM, random);
        const float roomM = std::min(spacingM, distanceToNearestM(site, others));
        if (roomM > bestRoomM || (roomM == bestRoomM && site.z > best.z)) {
            best = site;
            bestRoomM = roomM;
        }
    }
    return best;
}

}  // namespace

Body spawnAnywhere(const Terrain& terrain, Random& random) {
    const Vec3 position = randomPoint(terrain, defaultShipHeightM, random);
    return makeBody(BodyKind::Ship, position, randomHeading(random));
}

Body spawnNearFight(const Terrain& terrain, const Frame& bodies, Team team, Random& random) {
    const Body newcomer{.team = team};
    std::vector<Body> enemies;
    std::vector<Body> friends;
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        if (isEnemy(bodies, noSlot, newcomer, static_cast<Slot>(slot))) {
            enemies.push_back(bodies[slot]);
        } else if (bodies[slot].kind == BodyKind::Ship) {
            friends.push_back(bodies[slot]);
        }
    }
    if (enemies.empty()) return spawnAnywhere(terrain, random);

    // Of some points on a ring round one enemy, take the one that is far from them all and near a friend.
    const Vec3 opponent = chooseOpponent(enemies, random);
    Vec3 best;
    float bestMeritM = -farAwayM;
    for (int candidate = 0; candidate < spawnCandidates; ++candidate) {
        const Vec3 onRing = pointAround(opponent, spawnClearanceM, random);
        const Vec3 point = aboveGround(terrain, onRing, defaultShipHeightM);
        float meritM = distanceToNearestM(point, enemies);
        if (!friends.empty()) meritM -= distanceToNearestM(point, friends) * friendWeight;
        if (meritM > bestMeritM) {
            best = point;
            bestMeritM = meritM;
        }
    }
    return makeBody(BodyKind::Ship, best, angleFromDeg(headingDegOf(opponent - best)));
}

Body spawnAt(const Terrain& terrain, Vec3 point, Vec3 facing) {
    const Vec3 position = aboveGround(terrain, point, defaultShipHeightM);
    return makeBody(BodyKind::Ship, position, angleFromDeg(headingDegOf(facing - position)));
}

Vec3 groundWithinBorder(const Terrain& terrain, Vec3 point) {
    return aboveGround(terrain, point, 0);
}

Vec3 pointAround(Vec3 centre, float distanceM, Random& random) {
    return centre + directionOf(randomHeading(random)) * distanceM;
}

Body turretAt(const Terrain& terrain, Vec3 point, Vec3 facing, Team team) {
    const Vec3 position = aboveGround(terrain, point, turretHeightM);
    Body turret = makeBody(BodyKind::Turret, position, angleFromDeg(headingDegOf(facing - position)));
    turret.team = team;
    return turret;
}

std::vector<Body> placeTurrets(const Terrain& terrain, Random& random) {
    const float areaM2 = terrain.widthM() * terrain.depthM();
    const float count = std::clamp(std::floor(areaM2 / areaPerTurretM2), 1.F, mostTurrets);
    const float spacingM = std::sqrt(areaM2 / count) * 0.6F;
    std::vector<Body> turrets;
    while (turrets.size() < static_cast<std::size_t>(count)) {
        const Vec3 site = findTurretSite(terrain, turrets, spacingM, random);
        turrets.push_back(makeBody(BodyKind::Turret, site, randomHeading(random)));
    }
    return turrets;
}

}  // namespace seeker
