// The built-in font, and those of the system for characters that it lacks.
#pragma once

#include <string_view>

namespace seeker {

struct Typeface {
    /// A TrueType or OpenType file, which lasts as long as the program.
    std::string_view file;
    /// As a share of the font's size.
    float advance = 0;
};

/// The first font that has the character, or else the built-in one, which draws a box. The system's are read
/// in the background, when they are first needed, so the answer may improve a moment later.
[[nodiscard]] Typeface typefaceFor(char32_t character);

}  // namespace seeker
