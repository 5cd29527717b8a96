// Kinds of flag that several programs have. Each writes to a value that must outlive it and holds the
// default.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/content/values.hpp"
#include "shared/program/command_line.hpp"
#include "shared/sim/units.hpp"

namespace seeker {

template <class Integer>
[[nodiscard]] Flag integerFlag(std::string name, std::string valueName, const std::string& help,
                               Integer& value, std::int64_t min, std::int64_t max) {
    return {std::move(name), std::move(valueName), help + " (default " + std::to_string(value) + ")",
            [&value, min, max](const std::string& text) {
                value = static_cast<Integer>(parseInteger(text, min, max));
            }};
}

/// `choices` is indexed by the value, and must outlive the flag too.
template <class Choice>
[[nodiscard]] Flag choiceFlag(std::string name, const std::string& help, Choice& value,
                              std::span<const std::string_view> choices) {
    std::string valueName;
    for (const std::string_view choice : choices)
        valueName.append(valueName.empty() ? "" : "|").append(choice);
    return {std::move(name), valueName,
            help + " (default " + std::string{choices[static_cast<std::size_t>(value)]} + ")",
            [&value, choices](const std::string& text) {
                value = static_cast<Choice>(parseChoice(text, choices));
            }};
}

[[nodiscard]] Flag fileFlag(std::string name, std::string help, std::filesystem::path& file);

/// --name, which refuses a name that others could not be shown as it is.
[[nodiscard]] Flag nameFlag(const std::string& help, std::string& name);

/// --seconds.
[[nodiscard]] Flag secondsFlag(std::string help, std::optional<Time>& duration);

void appendFlags(std::vector<Flag>& flags, const std::vector<Flag>& more);

}  // namespace seeker
