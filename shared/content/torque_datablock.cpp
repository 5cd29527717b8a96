#include "shared/content/torque_datablock.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/content/names.hpp"
#include "shared/content/toml_file.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

constexpr double torqueTickMs = 32;

/// A field of afxMagicMissileData that stands for one of ours.
struct MagicField {
    std::string_view key;
    std::string_view weaponKey;
    double defaultValue;
};

constexpr auto magicFields = std::to_array<MagicField>({
    {"followterrain", "is_terrain_following", 0},
    {"followterrainheight", "min_terrain_height", 0.1},
    {"followterrainheight", "max_terrain_height", 0.1},
    {"followterrainadjustrate", "speed_terrain_following", 20},
});

class WeaponBuilder {
public:
    WeaponBuilder(const Datablock& block, const std::string& fileName, std::vector<std::string>& warnings)
        : block_(block), fileName_(fileName), warnings_(warnings), weapon_{.name = block.name} {}

    Weapon build() {
        if (!block_.missingParent.empty()) {
            warn(block_.line, fmt::format("its parent {} is not a projectile defined earlier in this file; "
                                          "using the defaults for what it would inherit",
                                          inQuotes(block_.missingParent)));
        }
        if (block_.earlierLine != 0) {
            warn(block_.line,
                 fmt::format("was already defined on line {}; the later values count", block_.earlierLine));
        }
        if (block_.isMagicMissile) {
            for (const MagicField& magic : magicFields) {
                const WeaponField& field = *findWeaponField(magic.weaponKey);
                field.set(weapon_, magic.defaultValue);
                read(field, std::string{magic.key});
            }
        }
        for (const WeaponField& field : weaponFields()) read(field, foldKey(field.key));
        if (const auto fault = findFault(weapon_)) {
            const auto given = block_.fields.find(foldKey(fault->key));
            const int line = given == block_.fields.end() ? block_.line : given->second.line;
            throw errorAt(fileName_, line, fmt::format("{}.{}", block_.name, fault->key), fault->message);
        }
        return weapon_;
    }

private:
    void warn(int line, std::string_view message) {
        std::string warning = errorAt(fileName_, line, block_.name, message).what();
        if (warnings_.empty() || warnings_.back() != warning) warnings_.push_back(std::move(warning));
    }

    static std::optional<double> numberFor(const WeaponField& field, const DatablockField& given) {
        if (field.key == "colour" && given.value.isKnown() && given.value.text().starts_with('#')) {
            try {
                return parseColour(given.value.text());
            } catch (const InputError&) {
                return std::nullopt;
            }
        }
        std::optional<double> number = given.value.number();
        if (!number) return std::nullopt;
        if (std::holds_alternative<bool Weapon::*>(field.member)) return *number != 0 ? 1 : 0;
        if (given.isMagic && field.key == "track_delay") *number *= torqueTickMs;
        // Torque drops the fraction, but 0.29 * 100 must not become 28.
        constexpr double roundingError = 1e-6;
        return std::holds_alternative<float Weapon::*>(field.member) ? *number
                                                                     : std::floor(*number + roundingError);
    }

    void read(const WeaponField& field, const std::string& key) {
        const auto found = block_.fields.find(key);
        if (found == block_.fields.end()) return;
        const DatablockField& given = found->second;
        const std::optional<double> number = numberFor(field, given);
        if (!number) {
            warn(given.line, fmt::format("{}: cannot work out {}; using the default, {:.7g}", given.spelling,
                                         inQuotes(given.value.text()), field.get(weapon_)));
            return;
        }
        // As in Torque, a value out of range is reported and brought within it.
        const double inRange = std::clamp(*number, field.min, field.max);
        if (inRange != *number) {
            warn(given.line, fmt::format("{}: must be from {} to {}, not {:.7g}; using {}", given.spelling,
                                         field.min, field.max, *number, inRange));
        }
        field.set(weapon_, inRange);
    }

    const Datablock& block_;
    const std::string& fileName_;
    std::vector<std::string>& warnings_;
    Weapon weapon_;
};

}  // namespace

bool bearsOnWeapon(const Datablock& block, std::string_view key) {
    return findWeaponField(key) != nullptr ||
           (block.isMagicMissile && std::ranges::count(magicFields, key, &MagicField::key) > 0);
}

void addWeapon(const Datablock& block, const std::string& fileName, WeaponFile& file) {
    file.weapons.push_back(WeaponBuilder{block, fileName, file.warnings}.build());
}

}  // namespace seeker
