#include "shared/content/torque_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "shared/content/names.hpp"

namespace seeker {
namespace {

std::optional<double> readNumber(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    const bool isHex = word.starts_with("0x");
    const char* const start = word.data() + (isHex ? 2 : 0) + (word.starts_with('+') ? 1 : 0);
    const char* const end = word.data() + word.size();
    double number = 0;
    const auto result =
        std::from_chars(start, end, number, isHex ? std::chars_format::hex : std::chars_format::general);
    if (result.ec != std::errc{} || result.ptr != end || !std::isfinite(number)) return std::nullopt;
    return number;
}

}  // namespace

ScriptValue ScriptValue::ofNumber(double number) {
    return std::isfinite(number) ? ScriptValue{number} : unknown("a division by zero or an overflow");
}

ScriptValue ScriptValue::ofText(std::string_view text) {
    constexpr std::size_t maxBytes = 80;
    return text.size() <= maxBytes ? ScriptValue{std::string{text}} : unknown("a long text");
}

std::optional<double> ScriptValue::number() const {
    if (const auto* number = std::get_if<double>(&content_)) return *number;
    if (const auto* text = std::get_if<std::string>(&content_)) return readNumber(*text);
    return std::nullopt;
}

std::string ScriptValue::text() const {
    if (const auto* number = std::get_if<double>(&content_)) return fmt::format("{:.9g}", *number);
    if (const auto* text = std::get_if<std::string>(&content_)) return *text;
    constexpr std::size_t maxShownBytes = 100;
    return std::string{std::get<Unknown>(content_).culprit.substr(0, maxShownBytes)};
}

std::string ScriptVariables::scoped(std::string key) const {
    const int function = stretches_.back().function;
    if (function != 0 && key.starts_with('%')) key.insert(0, std::to_string(function));
    return key;
}

const ScriptValue* ScriptVariables::find(std::string key) const {
    const auto found = variables_.find(scoped(std::move(key)));
    return found == variables_.end() ? nullptr : &found->second.value;
}

void ScriptVariables::assign(std::string key, std::string_view spelling, ScriptValue value) {
    Variable& variable =
        variables_.try_emplace(scoped(std::move(key)), Variable{ScriptValue::unknown(spelling)})
            .first->second;
    const int stretch = stretches_.back().number;
    if (stretch != 0 && variable.stretch != stretch) changes_.push_back({&variable, variable, spelling});
    variable = {std::move(value), stretch};
}

void ScriptVariables::enter(Reach reach) {
    const Stretch outer = stretches_.back();
    const int number = reach == Reach::Certain ? outer.number : ++stretchCount_;
    stretches_.push_back(
        {reach, number, reach == Reach::Function ? number : outer.function, changes_.size()});
}

void ScriptVariables::leave() {
    const Stretch ended = stretches_.back();
    stretches_.pop_back();
    if (ended.reach == Reach::Certain) return;
    if (ended.reach == Reach::Possible) {
        for (std::size_t index = ended.firstChange; index < changes_.size(); ++index) {
            changes_[index].variable->value = ScriptValue::unknown(changes_[index].spelling);
        }
        // A stretch around this one may yet have to undo them.
        if (stretches_.back().number == 0) changes_.clear();
        return;
    }
    for (; changes_.size() > ended.firstChange; changes_.pop_back()) {
        *changes_.back().variable = std::move(changes_.back().before);
    }
}

void ScriptVariables::startAlternative() {
    if (stretches_.back().reach != Reach::Possible) return;
    leave();
    enter(Reach::Possible);
}

bool ScriptVariables::isWithin(Reach reach) const {
    return std::ranges::find(stretches_, reach, &Stretch::reach) != stretches_.end();
}

}  // namespace seeker
