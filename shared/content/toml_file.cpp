#include "shared/content/toml_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

int lineOf(const toml::source_region& source) {
    return static_cast<int>(source.begin.line);
}

std::string_view lineAt(std::string_view text, int line) {
    for (; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
    return text.substr(0, text.find('\n'));
}

InputError nestingError(const std::filesystem::path& file, int line, std::string_view key) {
    return errorAt(file, line, key, fmt::format("nested deeper than the limit of {}", maxNestingDepth));
}

/// The offset of the last byte of the quoted text that opens at `start`.
std::size_t endOfQuoted(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const bool isLong = text.substr(start).starts_with(std::string(3, quote));
    const std::string_view delimiter = text.substr(start, isLong ? 3 : 1);
    std::size_t offset = start + delimiter.size();
    while (offset < text.size() && !text.substr(offset).starts_with(delimiter)) {
        offset += quote == '"' && text[offset] == '\\' ? 2 : 1;
    }
    // Long text may end in quotes of its own.
    return isLong ? std::min(text.find_first_not_of(quote, offset), text.size()) - 1 : offset;
}

/// Calls `visit` with the offset of each byte that is outside comments and quotes.
void forEachBareByte(std::string_view text, const auto& visit) {
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const char letter = text[offset];
        if (letter == '#') {
            offset = std::min(text.find('\n', offset), text.size()) - 1;
        } else if (letter == '"' || letter == '\'') {
            offset = endOfQuoted(text, offset);
        } else {
            visit(offset);
        }
    }
}

/// toml++ recurses once for each part of a dotted key, searches all tables for each new one, and takes a
/// hundred bytes for a value of two. So text beyond the limits must never reach it.
void checkLimits(const std::filesystem::path& file, std::string_view text) {
    int dots = 0;
    int brackets = 0;
    int parts = 0;
    forEachBareByte(text, [&](std::size_t offset) {
        const char letter = text[offset];
        if (letter == '[' || letter == '{') ++brackets;
        if (letter == ']' || letter == '}') --brackets;
        if (letter == '.') ++dots;
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (letter == '[' || letter == '.' || letter == ',' || letter == '=') ++parts;
        if (dots + brackets <= maxNestingDepth && parts <= maxTomlParts) return;
        const int line = 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
        if (parts <= maxTomlParts) throw nestingError(file, line, inQuotes(lineAt(text, line)));
        throw TomlTooLong(fmt::format("{}:{}: more keys and values than the limit of {}", file.string(), line,
                                      maxTomlParts));
    });
}

/// Text that was copied from a web page has them.
void replaceNoBreakSpaces(std::string& text) {
    forEachBareByte(text, [&text](std::size_t offset) {
        if (std::string_view{text}.substr(offset).starts_with("\u00A0"))
            text[offset] = text[offset + 1] = ' ';
    });
}

/// TOML itself knows only `true` and `false`.
void lowerBooleans(std::string& text) {
    forEachBareByte(text, [&text](std::size_t offset) {
        if (text[offset] != '=') return;
        const std::size_t start = std::min(text.find_first_not_of(" \t", offset + 1), text.size());
        for (const std::string_view word : {"true", "false"}) {
            if (lowerCase(std::string_view{text}.substr(start, word.size())) == word)
                word.copy(&text[start], word.size());
        }
    });
}

TomlValue convertValue(const std::filesystem::path& file, std::string_view key, const toml::node& node) {
    if (const auto* text = node.as_string()) return {text->get(), true};
    if (const auto* integer = node.as_integer()) return {std::to_string(integer->get())};
    if (const auto* number = node.as_floating_point()) return {fmt::format("{}", number->get())};
    if (const auto* flag = node.as_boolean()) return {flag->get() ? "true" : "false"};
    throw errorAt(file, lineOf(node.source()), key,
                  node.is_table() ? "a list of tables is not read; name each table, in single brackets"
                                  : "expected a number, true, false or quoted text");
}

TomlEntry convertEntry(const std::filesystem::path& file, const toml::key& key, const toml::node& node) {
    TomlEntry entry{.key = std::string(key.str()), .line = lineOf(key.source()), .isList = node.is_array()};
    if (const auto* list = node.as_array()) {
        for (const toml::node& item : *list) entry.values.push_back(convertValue(file, entry.key, item));
    } else {
        entry.values.push_back(convertValue(file, entry.key, node));
    }
    return entry;
}

void convertTable(const std::filesystem::path& file, const toml::table& source, int depth, TomlTable& table) {
    if (depth > maxNestingDepth) throw nestingError(file, table.line, table.key);
    // toml++ keeps keys in the order of the alphabet.
    std::vector<const toml::key*> keys;
    for (const auto& item : source) keys.push_back(&item.first);
    std::ranges::sort(keys, [](const toml::key* left, const toml::key* right) {
        return left->source().begin < right->source().begin;
    });
    for (const toml::key* key : keys) {
        const toml::node& node = *source.get(key->str());
        if (const auto* inner = node.as_table()) {
            table.tables.push_back({.key = std::string(key->str()), .line = lineOf(key->source())});
            convertTable(file, *inner, depth + 1, table.tables.back());
        } else {
            table.entries.push_back(convertEntry(file, *key, node));
        }
    }
}

}  // namespace

const TomlValue& TomlEntry::single() const {
    if (isList) throw InputError("expected one value, not a list");
    return values.front();
}

std::string readTomlText(const std::filesystem::path& file) {
    std::string text = readTextFile(file);
    checkLimits(file, text);
    replaceNoBreakSpaces(text);
    lowerBooleans(text);
    return text;
}

TomlTable readTomlFile(const std::filesystem::path& file) {
    const std::string text = readTomlText(file);
    TomlTable root;
    try {
        convertTable(file, toml::parse(text), 0, root);
    } catch (const toml::parse_error& error) {
        const int line = lineOf(error.source());
        throw errorAt(file, line, inQuotes(lineAt(text, line)), error.description());
    }
    for (TomlEntry& entry : root.entries) entry.key = lowerCase(entry.key);
    return root;
}

InputError errorAt(const std::filesystem::path& file, int line, std::string_view key,
                   std::string_view message) {
    constexpr int maxShownCharacters = 100;
    return InputError{
        fmt::format("{}:{}: {}: {}", file.string(), line, cleanText(key, maxShownCharacters), message)};
}

}  // namespace seeker
