#include "shared/program/setting_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"

namespace seeker {

std::string fields::alternatives(std::span<const std::string_view> names) {
    return fmt::format("{}", fmt::join(names, "|"));
}

SettingField fields::number(const char* valueName, std::string text, double min, double max,
                            std::function<void(double)> store) {
    const auto set = [min, max, store = std::move(store)](const std::string& given) {
        store(parseNumber(given, min, max));
    };
    // As floats, or a limit of 0.01F would be shown as 0.009999999776482582.
    return {SettingType::Number,
            valueName,
            std::move(text),
            set,
            textOf(static_cast<float>(min)),
            textOf(static_cast<float>(max))};
}

SettingField onOffField(bool& variable) {
    return {SettingType::Choice, "on|off", variable ? "on" : "off",
            [&variable](const std::string& text) { variable = parseBool(text); }};
}

SettingField textField(std::string& variable, const char* valueName) {
    return {SettingType::Text, valueName, variable,
            [&variable](const std::string& text) { variable = text; }};
}

SettingField nameField(std::string& variable) {
    const auto set = [&variable](const std::string& text) {
        const std::string clean = cleanText(text, maxNameCharacters);
        if (clean.empty() || clean != trimmed(text))
            throw InputError(
                fmt::format("expected 1 to {} printable characters of UTF-8", maxNameCharacters));
        variable = clean;
    };
    return {SettingType::Text, "TEXT", variable, set};
}

SettingField pathField(std::filesystem::path& variable, const char* valueName) {
    const auto set = [&variable](const std::string& text) {
        if (text.empty()) throw InputError("expected a file's name");
        variable = text;
    };
    return {SettingType::Path, valueName, variable.string(), set};
}

}  // namespace seeker
