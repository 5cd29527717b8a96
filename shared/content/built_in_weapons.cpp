// The colours are from Okabe and Ito's palette, which stays distinct under the common colour blindnesses.
#include "shared/content/weapons.hpp"

namespace seeker {
namespace {

/// Fast, but flies into ridges.
Weapon guided() {
    return {.name = "guided",
            .muzzleVelocity = 120,
            .velInheritFactor = 0,
            .lifetimeMs = 6000,
            .isGuided = true,
            .precision = 20,
            .directDamage = 30,
            .radiusDamage = 10,
            .damageRadiusM = 12,
            .reloadTimeMs = 1200,
            .colour = 0xE69F00};
}

/// Slower, and crosses ridges.
Weapon skimmer() {
    return {.name = "skimmer",
            .muzzleVelocity = 80,
            .velInheritFactor = 0,
            .lifetimeMs = 10000,
            .isGuided = true,
            .precision = 20,
            .isTerrainFollowing = true,
            .minTerrainHeightM = 5,
            .maxTerrainHeightM = 60,
            .speedTerrainFollowing = 200,
            .directDamage = 35,
            .radiusDamage = 10,
            .damageRadiusM = 12,
            .reloadTimeMs = 1600,
            .colour = 0x56B4E9};
}

/// Hits hard, but can be out-turned.
Weapon heatseeker() {
    return {.name = "heatseeker",
            .muzzleVelocity = 80,
            .velInheritFactor = 0,
            .lifetimeMs = 10000,
            .isHeatSeeking = true,
            .relockDelayMs = 250,
            .turnRateDegPerS = 120,
            .directDamage = 50,
            .radiusDamage = 15,
            .damageRadiusM = 15,
            .reloadTimeMs = 1800,
            .colour = 0xCC79A7};
}

/// Lobbed, with a wide blast; bounces until it is armed.
Weapon mortar() {
    return {.name = "mortar",
            .muzzleVelocity = 60,
            .velInheritFactor = 0.5F,
            .lifetimeMs = 10000,
            .armingDelayMs = 1000,
            .isBallistic = true,
            .gravityMod = 3,
            .bounceElasticity = 0.6F,
            .directDamage = 40,
            .radiusDamage = 70,
            .damageRadiusM = 60,
            .reloadTimeMs = 1500,
            .elevationDeg = 25,
            .colour = 0xF0E442};
}

}  // namespace

const std::vector<Weapon>& builtInWeapons() {
    static const std::vector<Weapon> weapons{guided(), skimmer(), heatseeker(), mortar()};
    return weapons;
}

}  // namespace seeker
