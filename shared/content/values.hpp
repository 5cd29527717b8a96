// Single values as users type them. Each function throws InputError, saying what it expected.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "shared/sim/vec3.hpp"

namespace seeker {

/// Always decimal: "010" is ten.
[[nodiscard]] std::int64_t parseInteger(std::string_view text, std::int64_t min, std::int64_t max);
[[nodiscard]] double parseNumber(std::string_view text, double min, double max);
[[nodiscard]] bool parseBool(std::string_view text);
/// "X,Y,Z".
[[nodiscard]] Vec3 parseVec3(std::string_view text);
/// The index of the text among `choices`, whatever its letter case.
[[nodiscard]] std::size_t parseChoice(std::string_view text, std::span<const std::string_view> choices);
/// "#rrggbb", as 0xRRGGBB.
[[nodiscard]] std::int32_t parseColour(std::string_view text);

/// A user's text as a message shows it: quoted, short, and safe to print.
[[nodiscard]] std::string inQuotes(std::string_view text);

}  // namespace seeker
