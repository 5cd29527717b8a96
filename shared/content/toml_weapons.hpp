#pragma once

#include <filesystem>

#include "shared/content/weapons.hpp"

namespace seeker {

/// Reads the file's [weapon.NAME] tables. Throws InputError, which names the file, line and key.
[[nodiscard]] WeaponFile readTomlWeapons(const std::filesystem::path& file);

}  // namespace seeker
