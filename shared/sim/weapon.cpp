#include "shared/sim/weapon.hpp"

#include <fmt/core.h>

#include <array>
#include <type_traits>

namespace seeker {
namespace {

constexpr double longestLifeMs = 131040;
constexpr double mostDamage = 1e9;

// The order is part of the protocol.
constexpr auto fields = std::to_array<WeaponField>({
    {"muzzle_velocity", &Weapon::muzzleVelocity, 0, 10000, "Speed at launch, in m/s"},
    {"vel_inherit_factor", &Weapon::velInheritFactor, 0, 1,
     "How much of the shooter's velocity it takes along"},
    {"lifetime", &Weapon::lifetimeMs, 0, longestLifeMs, "Milliseconds until it vanishes"},
    {"arming_delay", &Weapon::armingDelayMs, 0, longestLifeMs, "Milliseconds before it can explode"},
    {"is_ballistic", &Weapon::isBallistic, 0, 1, "Falls, and bounces until it is armed"},
    {"gravity_mod", &Weapon::gravityMod, -10, 10, "Gravity, in multiples of the Earth's"},
    {"bounce_elasticity", &Weapon::bounceElasticity, 0, 1, "Share of its speed that a bounce keeps"},
    {"bounce_friction", &Weapon::bounceFriction, 0, 1, "Share of its sliding speed that a bounce takes"},
    {"is_guided", &Weapon::isGuided, 0, 1, "Leans toward its target on every tick"},
    {"precision", &Weapon::precision, 0, 100, "How far a guided one leans in 32 ms, in percent"},
    {"track_delay", &Weapon::trackDelayMs, 0, 100000, "Milliseconds before it starts to steer"},
    {"is_heat_seeking", &Weapon::isHeatSeeking, 0, 1, "Turns steadily toward where it last saw its target"},
    {"relock_delay", &Weapon::relockDelayMs, 0, 100000, "Milliseconds between a heat seeker's looks"},
    {"turn_rate", &Weapon::turnRateDegPerS, 0, 100000, "Degrees a second that a heat seeker turns"},
    {"is_terrain_following", &Weapon::isTerrainFollowing, 0, 1,
     "Keeps within a band of heights over the ground"},
    {"min_terrain_height", &Weapon::minTerrainHeightM, -5000, 5000, "Bottom of the band, in metres"},
    {"max_terrain_height", &Weapon::maxTerrainHeightM, -5000, 5000, "Top of the band, in metres"},
    {"speed_terrain_following", &Weapon::speedTerrainFollowing, 0, 10000,
     "How fast it returns to the band, in m/s"},
    {"direct_damage", &Weapon::directDamage, 0, mostDamage, "Damage to the ship that it hits"},
    {"radius_damage", &Weapon::radiusDamage, 0, mostDamage, "Damage at the centre of the blast"},
    {"damage_radius", &Weapon::damageRadiusM, 0, mostDamage,
     "Metres at which the blast has faded to nothing"},
    {"reload_time", &Weapon::reloadTimeMs, 0, longestLifeMs, "Milliseconds from one shot to the next"},
    {"elevation", &Weapon::elevationDeg, -90, 90, "Degrees above level at which a ship fires it"},
    {"colour", &Weapon::colour, 0, 0xFFFFFF, "Its colour on screen, as 0xRRGGBB"},
});

}  // namespace

double WeaponField::get(const Weapon& weapon) const {
    return std::visit([&](auto field) { return static_cast<double>(weapon.*field); }, member);
}

void WeaponField::set(Weapon& weapon, double value) const {
    std::visit(
        [&](auto field) {
            weapon.*field = static_cast<std::remove_reference_t<decltype(weapon.*field)>>(value);
        },
        member);
}

std::span<const WeaponField> weaponFields() {
    return fields;
}

std::optional<WeaponFault> findFault(const Weapon& weapon) {
    if (weapon.name.empty() || weapon.name.size() > maxWeaponNameBytes) {
        return WeaponFault{"name", fmt::format("must be 1 to {} bytes long", maxWeaponNameBytes)};
    }
    for (const WeaponField& field : fields) {
        const double value = field.get(weapon);
        const bool isInRange = value >= field.min && value <= field.max;
        if (!isInRange) {
            return WeaponFault{field.key,
                               fmt::format("must be from {} to {}, not {:.7g}", field.min, field.max, value)};
        }
    }
    if (weapon.isGuided && weapon.isHeatSeeking) {
        return WeaponFault{"is_heat_seeking", "cannot be combined with is_guided"};
    }
    if (weapon.minTerrainHeightM > weapon.maxTerrainHeightM) {
        return WeaponFault{"min_terrain_height",
                           fmt::format("must not be above max_terrain_height ({} > {})",
                                       weapon.minTerrainHeightM, weapon.maxTerrainHeightM)};
    }
    return std::nullopt;
}

}  // namespace seeker
