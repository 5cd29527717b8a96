#pragma once

#include <filesystem>
#include <string>

#include "client/settings/preferences.hpp"
#include "shared/program/setting.hpp"

namespace seeker {

/// seeker/settings.toml, under XDG_CONFIG_HOME or else ~/.config; empty if neither is known.
[[nodiscard]] std::filesystem::path usualPreferencesPath();

/// The server's own rows for the choices but the map, tied to `match`.
[[nodiscard]] std::vector<Setting> choiceSettings(MatchChoices& match);

/// The preferences, and the TOML file that keeps them.
class PreferencesFile {
public:
    /// A missing file gives the defaults. So does a damaged one, which is then never written.
    explicit PreferencesFile(std::filesystem::path path);

    [[nodiscard]] Preferences& values() { return values_; }
    /// What is wrong with the file, in words for the player; empty if nothing is.
    [[nodiscard]] const std::string& damage() const { return damage_; }

    /// Keeps the changes so far out of the file, as befits those that flags have made.
    void keepChangesUnsaved() { saved_ = values_; }
    /// Writes only what has changed, so that unknown keys, and what another game has saved meanwhile, are
    /// kept. Throws std::runtime_error, and then leaves the file as it was.
    void save();

private:
    std::filesystem::path path_;
    Preferences values_;
    Preferences saved_;
    std::string damage_;
};

}  // namespace seeker
