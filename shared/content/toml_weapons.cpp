#include "shared/content/toml_weapons.hpp"

#include <fmt/core.h>

#include <map>

#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
#include "shared/content/toml_file.hpp"
#include "shared/content/values.hpp"
#include "shared/sim/units.hpp"

namespace seeker {
namespace {

constexpr std::string_view tableHint = "a weapon is a table that begins [weapon.NAME]";

const WeaponField& fieldFor(std::string_view key) {
    if (const WeaponField* field = findWeaponField(key)) return *field;
    std::vector<std::string_view> known;
    for (const WeaponField& field : weaponFields()) known.push_back(field.key);
    throw InputError(fmt::format("unknown key; the nearest is {}", nearestName(key, known)));
}

double parseField(const WeaponField& field, const TomlValue& value) {
    if (std::holds_alternative<bool Weapon::*>(field.member)) return parseBool(value.text) ? 1 : 0;
    if (const auto* member = std::get_if<std::int32_t Weapon::*>(&field.member)) {
        if (*member == &Weapon::colour && value.isQuoted) return parseColour(value.text);
        return static_cast<double>(parseInteger(value.text, static_cast<std::int64_t>(field.min),
                                                static_cast<std::int64_t>(field.max)));
    }
    return parseNumber(value.text, field.min, field.max);
}

Weapon readWeapon(const std::filesystem::path& file, const TomlTable& table) {
    if (table.key.empty() || table.key.size() > maxWeaponNameBytes ||
        cleanText(table.key, maxWeaponNameBytes) != table.key) {
        throw errorAt(file, table.line, inQuotes(table.key),
                      fmt::format("a weapon's name is 1 to {} bytes of printable text", maxWeaponNameBytes));
    }
    if (!table.tables.empty()) {
        const TomlTable& inner = table.tables.front();
        throw errorAt(file, inner.line, inner.key, "a weapon holds only keys, not tables");
    }
    Weapon weapon{.name = table.key};
    std::map<std::string_view, int> lineByKey;
    for (const TomlEntry& entry : table.entries) {
        try {
            const WeaponField& field = fieldFor(entry.key);
            if (!lineByKey.emplace(field.key, entry.line).second) {
                throw InputError(fmt::format("already set on line {}", lineByKey[field.key]));
            }
            field.set(weapon, parseField(field, entry.single()));
        } catch (const InputError& error) {
            throw errorAt(file, entry.line, entry.key, error.what());
        }
    }
    if (const auto fault = findFault(weapon)) {
        const int line = lineByKey.contains(fault->key) ? lineByKey[fault->key] : table.line;
        throw errorAt(file, line, fault->key, fault->message);
    }
    return weapon;
}

TomlTable readRoot(const std::filesystem::path& file) {
    try {
        return readTomlFile(file);
    } catch (const TomlTooLong& error) {
        throw InputError(fmt::format("{}; weapons have a limit of {}", error.what(), maxWeapons));
    }
}

void refuseLooseKeys(const std::filesystem::path& file, const TomlTable& table) {
    if (table.entries.empty()) return;
    const TomlEntry& entry = table.entries.front();
    throw errorAt(file, entry.line, entry.key, fmt::format("stands outside any weapon; {}", tableHint));
}

}  // namespace

WeaponFile readTomlWeapons(const std::filesystem::path& file) {
    const TomlTable root = readRoot(file);
    refuseLooseKeys(file, root);
    WeaponFile result;
    std::map<std::string, int> lineByName;
    for (const TomlTable& group : root.tables) {
        if (foldKey(group.key) != "weapon") {
            throw errorAt(file, group.line, group.key, fmt::format("unknown table; {}", tableHint));
        }
        refuseLooseKeys(file, group);
        for (const TomlTable& table : group.tables) {
            const auto [earlier, isNew] = lineByName.emplace(lowerCase(table.key), table.line);
            if (!isNew) {
                throw errorAt(file, table.line, table.key,
                              fmt::format("already defined on line {}", earlier->second));
            }
            if (result.weapons.size() == maxWeapons) {
                throw errorAt(file, table.line, table.key,
                              fmt::format("more weapons than the limit of {}", maxWeapons));
            }
            result.weapons.push_back(readWeapon(file, table));
        }
    }
    if (result.weapons.empty())
        throw InputError({file.string()}, fmt::format("holds no weapon; {}", tableHint));
    return result;
}

}  // namespace seeker
