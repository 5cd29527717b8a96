#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace seeker {

inline constexpr int maxWeaponNameBytes = 64;

/// A weapon as its file describes it. weaponFields() gives each field's key, range and meaning.
struct Weapon {
    std::string name;

    float muzzleVelocity = 50;
    float velInheritFactor = 1;
    std::int32_t lifetimeMs = 20000;
    std::int32_t armingDelayMs = 0;

    bool isBallistic = false;
    float gravityMod = 1;
    float bounceElasticity = 0.999F;
    float bounceFriction = 0.3F;

    bool isGuided = false;
    float precision = 0;
    std::int32_t trackDelayMs = 0;

    bool isHeatSeeking = false;
    std::int32_t relockDelayMs = 1000;
    float turnRateDegPerS = 120;

    bool isTerrainFollowing = false;
    float minTerrainHeightM = 5;
    float maxTerrainHeightM = 5;
    float speedTerrainFollowing = 100;

    float directDamage = 0;
    float radiusDamage = 0;
    float damageRadiusM = 0;

    std::int32_t reloadTimeMs = 1000;
    /// Degrees above level at which a ship fires it.
    float elevationDeg = 0;
    /// 0xRRGGBB.
    std::int32_t colour = 0xFFFFFF;

    [[nodiscard]] bool isHoming() const { return isGuided || isHeatSeeking; }
    friend bool operator==(const Weapon&, const Weapon&) = default;
};

/// One row of the table that serves files, validation and the wire alike.
struct WeaponField {
    std::string_view key;
    std::variant<bool Weapon::*, std::int32_t Weapon::*, float Weapon::*> member;
    double min = 0;
    double max = 1;
    std::string_view meaning;

    [[nodiscard]] double get(const Weapon& weapon) const;
    /// `value` must be in range.
    void set(Weapon& weapon, double value) const;
};

[[nodiscard]] std::span<const WeaponField> weaponFields();

struct WeaponFault {
    std::string_view key;
    /// Reads on from the key: "must be from 0 to 100, not 250".
    std::string message;
};

/// The first field that is out of range or contradicts another.
[[nodiscard]] std::optional<WeaponFault> findFault(const Weapon& weapon);

}  // namespace seeker
