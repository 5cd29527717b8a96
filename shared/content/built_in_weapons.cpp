// The colours are from Okabe and Ito's palette, which stays distinct under the common colour blindnesses.
#include "shared/content/weapons.hpp"

namespace seeker {
namespace {

/// Every weapon adds at least this to all of its shooter's speed. Any less, and at some tick length a
/// boosting ship is still touching its own shot when that stops passing through it.
constexpr float clearOfShooterMps = 72;

/// Fast and hard to shake off, but light, and flies into ridges.
Weapon guided() {
    return {.name = "guided",
            .muzzleVelocity = 110,
            .lifetimeMs = 4500,
            .isGuided = true,
            .precision = 45,
            .directDamage = 15,
            .radiusDamage = 8,
            .damageRadiusM = 12,
            .reloadTimeMs = 1400,
            .colour = 0xE69F00};
}

/// Slower, and crosses ridges. It cannot reach a ship that flies above its band.
Weapon skimmer() {
    return {.name = "skimmer",
            .muzzleVelocity = clearOfShooterMps,
            .lifetimeMs = 8000,
            .isGuided = true,
            .precision = 20,
            .isTerrainFollowing = true,
            .minTerrainHeightM = 5,
            .maxTerrainHeightM = 60,
            .speedTerrainFollowing = 300,
            .directDamage = 29,
            .radiusDamage = 10,
            .damageRadiusM = 12,
            .reloadTimeMs = 1900,
            .colour = 0x56B4E9};
}

/// Hits hard, but can be out-turned, and falls for flares. Its loops are wide, so it has a floor to keep them
/// off the ground.
Weapon heatseeker() {
    return {.name = "heatseeker",
            .muzzleVelocity = clearOfShooterMps,
            .lifetimeMs = 7000,
            .isHeatSeeking = true,
            .relockDelayMs = 170,
            .turnRateDegPerS = 190,
            .isTerrainFollowing = true,
            .minTerrainHeightM = 2,
            .maxTerrainHeightM = 5000,
            .speedTerrainFollowing = 150,
            .directDamage = 45,
            .radiusDamage = 10,
            .damageRadiusM = 15,
            .reloadTimeMs = 1800,
            .colour = 0xCC79A7};
}

/// Lobbed about 220 m, with a wide blast that punishes low flying; bounces until it is armed.
Weapon mortar() {
    return {.name = "mortar",
            .muzzleVelocity = 80,
            .lifetimeMs = 8000,
            .armingDelayMs = 1000,
            .isBallistic = true,
            .gravityMod = 4,
            .bounceElasticity = 0.6F,
            .directDamage = 40,
            .radiusDamage = 145,
            .damageRadiusM = 100,
            .reloadTimeMs = 1100,
            .elevationDeg = 6,
            .colour = 0xF0E442};
}

}  // namespace

const std::vector<Weapon>& builtInWeapons() {
    static const std::vector<Weapon> weapons{guided(), skimmer(), heatseeker(), mortar()};
    return weapons;
}

}  // namespace seeker
