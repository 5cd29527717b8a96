// The build defines these: see embed_font.cmake.
#pragma once

#include <string_view>

namespace seeker {

/// DejaVu Sans Bold, as a TrueType file.
[[nodiscard]] std::string_view fontBytes();
/// The font's copyright and licence.
[[nodiscard]] std::string_view fontNotice();

}  // namespace seeker
