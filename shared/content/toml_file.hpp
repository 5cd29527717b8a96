// TOML as plain structures in the order of the file, so that toml++ is compiled once.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "shared/content/input_error.hpp"

namespace seeker {

inline constexpr int maxNestingDepth = 64;
/// Each value, table and dot counts as one.
inline constexpr int maxTomlParts = 50'000;

class TomlTooLong : public InputError {
public:
    using InputError::InputError;
};

/// Numbers and booleans are kept as text too, so that values.hpp judges files and flags by the same rules.
struct TomlValue {
    std::string text;
    bool isQuoted = false;
};

struct TomlEntry {
    std::string key;
    int line = 0;
    bool isList = false;
    /// Exactly one, unless it is a list.
    std::vector<TomlValue> values;

    /// Throws InputError for a list.
    [[nodiscard]] const TomlValue& single() const;
};

struct TomlTable {
    /// The last part of its name; empty for the whole file.
    std::string key;
    int line = 0;
    std::vector<TomlEntry> entries;
    std::vector<TomlTable> tables;
};

/// The file as toml++ can safely take it: UTF-8, within the limits, with booleans in lower case.
[[nodiscard]] std::string readTomlText(const std::filesystem::path& file);

/// Throws InputError, which names the file and line. Dates, and lists of lists or of tables, are refused.
/// Keys outside any table come in lower case.
[[nodiscard]] TomlTable readTomlFile(const std::filesystem::path& file);

/// "FILE:LINE: KEY: MESSAGE".
[[nodiscard]] InputError errorAt(const std::filesystem::path& file, int line, std::string_view key,
                                 std::string_view message);

}  // namespace seeker
