// A setting is one row of a table. Flags, settings files, scenarios, the operator's commands and saved
// preferences all read such rows.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/content/input_error.hpp"
#include "shared/content/toml_file.hpp"
#include "shared/program/command_line.hpp"

namespace seeker {

enum class SettingType : std::uint8_t {
    Integer,
    Number,
    Choice,
    Text,
    Path,
    /// A built-in map's name, or a path.
    Map,
    MapList,
};

/// What a running server does when a reload finds that the setting has changed.
enum class OnReload : std::uint8_t {
    AtOnce,
    /// Players get it when they next join a match.
    OnJoining,
    NewMatch,
    /// A new match, if the weapons or the tick turn out to differ.
    NewArena,
    /// A new match on the first map of the settings, unless that is being played.
    NewMap,
    NeedsRestart,
};

/// The variable that holds a setting, with its type and range. setting_fields.hpp makes the usual kinds.
struct SettingField {
    SettingType type = SettingType::Text;
    /// Stands for the value in help, such as "FILE" or "on|off".
    std::string valueName;
    /// What the variable held when this was made, as a user would type it. Empty if it was unset.
    std::string text;
    /// Throws InputError for a bad value, and then leaves the variable as it was.
    std::function<void(const std::string&)> set;
    /// The range of an Integer or a Number, as a user would type it.
    std::string min;
    std::string max;
};

struct Setting {
    /// With dashes, as its flag has it.
    std::string name;
    SettingField field;
    std::string help;
    OnReload onReload = OnReload::NeedsRestart;
    /// The value that an unset variable usually stands for.
    std::string usual;
    /// When the default does not hold; or, if there is none, what happens instead.
    std::string defaultNote;
    /// If there is one, a printed file states the usual value in spite of its exceptions, with this warning.
    std::string noteWhenStated;
    /// Makes it a secret, which is never shown, and which this environment variable may give.
    std::string secretVariable;

    /// With underscores, as files have it.
    [[nodiscard]] std::string key() const;
    [[nodiscard]] bool isSecret() const { return !secretVariable.empty(); }
    [[nodiscard]] bool isNumeric() const;
    [[nodiscard]] bool mayNameFiles() const;
    /// Empty if there is none.
    [[nodiscard]] std::string defaultText() const;
    /// The help, with the default and the environment variable.
    [[nodiscard]] std::string fullHelp() const;
    [[nodiscard]] std::optional<std::string> textInEnvironment() const;

    /// The same value, with any relative path in it starting from `folder`. Throws InputError.
    [[nodiscard]] std::string anchored(const std::string& text, const std::filesystem::path& folder) const;
    /// A value that the field accepts, with the type that it has in a file.
    [[nodiscard]] TomlData typed(const std::string& text) const;
};

/// A fault that shows only once settings are put together or their files are read. It names the setting to
/// blame, so that whoever read that from a file can add the line.
class SettingError : public InputError {
public:
    SettingError(std::string key, const InputError& cause) : InputError(cause), key_(std::move(key)) {}

    [[nodiscard]] const std::string& settingKey() const { return key_; }

private:
    std::string key_;
};

/// A setting's key, whether it was typed with dashes or underscores.
[[nodiscard]] std::string withUnderscores(std::string name);

/// By name or key. Null if there is none.
[[nodiscard]] const Setting* findSetting(std::span<const Setting> table, const std::string& name);

/// The items of a MapList. Commas part them, unless each ends in a newline: a folder's name may hold a comma.
/// Throws InputError.
[[nodiscard]] std::vector<std::string> splitMapList(const std::string& text);

[[nodiscard]] Flag flagOf(const Setting& setting);
[[nodiscard]] std::vector<Flag> flagsOf(const std::vector<Setting>& table);

/// Joins tables, of settings or of flags.
template <class Row>
void appendRows(std::vector<Row>& rows, const std::vector<Row>& more) {
    rows.insert(rows.end(), more.begin(), more.end());
}

}  // namespace seeker
