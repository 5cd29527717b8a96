// Highway compiles this file once for each instruction set, by including it again.
#include "shared/sim/kernels.hpp"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shared/sim/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seeker::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming): Highway names it.

#include "shared/sim/lanes-inl.hpp"
#include "shared/sim/steering-inl.hpp"

/// Terrain::heightAt().
HWY_INLINE Real groundAt(const Terrain& terrain, const TerrainShape& shape, Real x, Real y) {
    const float cellsPerMetre = 1 / shape.cellM;
    const Real east = min(max(0.F, x * cellsPerMetre), static_cast<float>(shape.columns - 1));
    const Real north = min(max(0.F, y * cellsPerMetre), static_cast<float>(shape.rows - 1));
    const Ints column = hn::Min(truncated(east), ints(shape.columns - 2));
    const Ints row = hn::Min(truncated(north), ints(shape.rows - 2));
    const Ints southWestIndex = hn::Add(hn::Mul(row, ints(shape.columns)), column);
    const Real eastShare = east - toReal(column);

    // One 32-bit read fetches a sample and its eastern neighbour.
    const std::uint16_t* samples = terrain.samples().data();
    const Ints southPair = lookUp<sizeof *samples>(samples, southWestIndex);
    const Ints northPair = lookUp<sizeof *samples>(samples + shape.columns, southWestIndex);
    const Ints low = ints(0xFFFF);
    const Real southWest = toReal(hn::And(southPair, low));
    const Real northWest = toReal(hn::And(northPair, low));
    const Real southLevel =
        southWest + (toReal(hn::And(hn::ShiftRight<16>(southPair), low)) - southWest) * eastShare;
    const Real northLevel =
        northWest + (toReal(hn::And(hn::ShiftRight<16>(northPair), low)) - northWest) * eastShare;
    return (southLevel + (northLevel - southLevel) * (north - toReal(row))) * shape.metresPerLevel;
}

/// The pool's arrays, and where a vector's rows start in them.
struct Rows {
    const Target* target;
    std::int32_t* ageTicks;
    std::int32_t* lockAgeTicks;
    Axes<float> wanted;
    std::size_t first;
};

HWY_INLINE Vector seekHeat(const Rows& rows, Mask steers, Ints age, Vector velocity, const Measured& toTarget,
                           const FlightRules& rules) {
    Ints lockAge = hn::LoadU(IntTag{}, rows.lockAgeTicks + rows.first);
    const Mask isLockDue =
        isEqual(lockAge, ints(0)) || !isLess(hn::Sub(age, ints(rules.relockTicks)), lockAge);
    const Mask locks = steers && isLockDue && hasDirection(toTarget);
    const Vector wanted = select(locks, toTarget.unit, load(rows.wanted, rows.first));
    lockAge = select(locks, age, lockAge);
    store(wanted, rows.wanted, rows.first);
    hn::StoreU(lockAge, IntTag{}, rows.lockAgeTicks + rows.first);
    return select(steers && !isEqual(lockAge, ints(0)), turnedVelocity(velocity, wanted, rules), velocity);
}

HWY_INLINE Vector steer(const Rows& rows, Ints age, Vector position, Vector velocity,
                        const FlightRules& rules, const TargetTable& targets) {
    std::array<std::int32_t, laneCount> keys;
    std::memcpy(keys.data(), rows.target + rows.first, sizeof keys);
    const Ints key = hn::LoadU(IntTag{}, keys.data());
    std::array<TargetTable::Entry, laneCount> entries;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        entries[lane] = targets.entries[std::min<Slot>(rows.target[rows.first + lane].slot, maxSlots)];
    }
    Vector centre{0.F, 0.F, 0.F};
    Real living = 0.F;
    hn::LoadInterleaved4(FloatTag{}, entries.front().data(), centre.x.lanes, centre.y.lanes, centre.z.lanes,
                         living.lanes);
    const Mask steers =
        isEqual(hn::BitCast(IntTag{}, living.lanes), key) && !isLess(age, ints(rules.firstSteerTicks));
    if (!any(steers)) return velocity;
    const Measured toTarget = measure(centre - position);
    if (rules.weapon.isGuided) return select(steers, guidedVelocity(velocity, toTarget, rules), velocity);
    return seekHeat(rows, steers, age, velocity, toTarget, rules);
}

HWY_FLATTEN std::size_t stepVectors(ProjectileGroup& group, const FlightRules& rules, const Terrain& terrain,
                                    const TargetTable& targets, std::vector<ProjectileId>& expired) {
    const TerrainShape shape = terrain.shape();
    const auto previous = axesOf(group.previous);
    const auto positions = axesOf(group.position);
    const auto velocities = axesOf(group.velocity);
    Rows rows{group.target.data(), group.ageTicks.data(), group.lockAgeTicks.data(), axesOf(group.wanted), 0};
    for (const std::size_t count = group.size(); rows.first + laneCount <= count; rows.first += laneCount) {
        const Ints age = hn::Add(hn::LoadU(IntTag{}, rows.ageTicks + rows.first), ints(1));
        hn::StoreU(age, IntTag{}, rows.ageTicks + rows.first);

        Vector position = load(previous, rows.first);
        Vector velocity = load(velocities, rows.first);
        velocity.z = velocity.z - rules.gravityStepMps;
        if (rules.weapon.isHoming()) velocity = steer(rows, age, position, velocity, rules, targets);
        position = position + velocity * rules.dt;
        if (rules.weapon.isTerrainFollowing) {
            position.z = followedHeight(position.z, groundAt(terrain, shape, position.x, position.y), rules);
        }
        store(position, positions, rows.first);
        store(velocity, velocities, rows.first);

        for (auto bits = bitsOf(!isLess(age, ints(rules.lifetimeTicks))); bits != 0; bits &= bits - 1) {
            expired.push_back(group.id[rows.first + std::countr_zero(bits)]);
        }
    }
    return rows.first;
}

/// Ceilings::cellOf().
HWY_INLINE Ints ceilingCell(Real metres, float cellsPerMetre, int cellCount) {
    return truncated(
        min(max(0.F, metres * cellsPerMetre - Ceilings::slackCells), static_cast<float>(cellCount - 1)));
}

/// BodyGrid::cellOf(), wrapped.
HWY_INLINE Ints bodyCell(Real metres, float cellsPerMetre) {
    const Real cells = min(max(-BodyGrid::furthestCell, metres * cellsPerMetre), BodyGrid::furthestCell);
    return hn::And(truncated(cells), ints(BodyGrid::side - 1));
}

HWY_FLATTEN std::size_t screenVectors(const ProjectileGroup& group, const Ceilings& ceilings,
                                      const BodyGrid& bodies, std::vector<std::int32_t>& suspects) {
    const auto previous = axesOf(group.previous);
    const auto positions = axesOf(group.position);
    const float reachM = std::min(ceilings.reachM, bodies.reachM);
    std::size_t suspectCount = 0;
    std::size_t first = 0;
    for (const std::size_t count = group.size(); first + laneCount <= count; first += laneCount) {
        const Vector from = load(previous, first);
        const Vector to = load(positions, first);
        const Real west = min(from.x, to.x);
        const Real south = min(from.y, to.y);
        const Ints ceiling = hn::Add(
            hn::Mul(ceilingCell(south, ceilings.cellsPerMetre, ceilings.rows), ints(ceilings.columns)),
            ceilingCell(west, ceilings.cellsPerMetre, ceilings.columns));
        const Ints cell = hn::Add(hn::Mul(bodyCell(south, bodies.cellsPerMetre), ints(BodyGrid::side)),
                                  bodyCell(west, bodies.cellsPerMetre));
        const Mask isClear = magnitude(to.x - from.x) <= reachM && magnitude(to.y - from.y) <= reachM &&
                             asReal(lookUp(ceilings.heightsM.data(), ceiling)) < min(from.z, to.z) &&
                             isEqual(lookUp(bodies.heads.data(), cell), ints(BodyGrid::none));
        // Appending without a branch, since which lanes are suspect cannot be foreseen.
        if (suspects.size() < suspectCount + laneCount) suspects.resize(2 * (suspectCount + laneCount));
        suspectCount +=
            hn::CompressStore(hn::Iota(IntTag{}, static_cast<std::int32_t>(first)),
                              hn::RebindMask(IntTag{}, (!isClear).lanes), IntTag{}, &suspects[suspectCount]);
    }
    suspects.resize(suspectCount);
    return first;
}

}  // namespace seeker::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeker {

HWY_EXPORT(stepVectors);
HWY_EXPORT(screenVectors);

void TargetTable::assign(const Frame& frame) {
    for (std::size_t slot = 0; slot < entries.size(); ++slot) {
        const bool isAlive = slot < std::min<std::size_t>(frame.size(), maxSlots) && frame[slot].isAlive();
        // A target that leads to an entry never names the slot before it, so that matches nothing.
        const Target target =
            isAlive ? Target{static_cast<Slot>(slot), frame[slot].life} : Target{static_cast<Slot>(slot - 1)};
        const Vec3 centre = isAlive ? frame[slot].position() : Vec3{};
        entries[slot] = {centre.x, centre.y, centre.z, std::bit_cast<float>(target)};
    }
}

std::size_t stepRows(ProjectileGroup& group, const FlightRules& rules, const Terrain& terrain,
                     const TargetTable& targets, std::vector<ProjectileId>& expired) {
    return HWY_DYNAMIC_DISPATCH(stepVectors)(group, rules, terrain, targets, expired);
}

std::size_t screenRows(const ProjectileGroup& group, const Ceilings& ceilings, const BodyGrid& bodies,
                       std::vector<std::int32_t>& suspects) {
    return HWY_DYNAMIC_DISPATCH(screenVectors)(group, ceilings, bodies, suspects);
}

namespace {

const std::vector<std::int64_t>& runnableTargets() {
    static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    return targets;
}

}  // namespace

std::vector<std::string> vectorTargets() {
    std::vector<std::string> names;
    for (const std::int64_t target : runnableTargets()) names.emplace_back(hwy::TargetName(target));
    return names;
}

void chooseVectorTarget(std::size_t index) {
    hwy::SetSupportedTargetsForTest(runnableTargets().at(index));
}

}  // namespace seeker
#endif
