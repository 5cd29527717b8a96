#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

namespace seeker {

enum class Encoding : std::uint8_t { Utf16Little, Utf16Big, Windows1252 };

struct Conversion {
    /// Of no use after a fault.
    std::string utf8;
    /// `invalid_argument` if the bytes end within a character, `illegal_byte_sequence` if some are none.
    std::errc fault{};
};

/// Throws std::system_error if the system lacks that encoding.
[[nodiscard]] Conversion convertToUtf8(std::string_view bytes, Encoding encoding);

}  // namespace seeker
