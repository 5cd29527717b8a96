#pragma once

#include <string>
#include <string_view>
#include <system_error>

namespace seeker {

struct Conversion {
    /// As far as the first fault.
    std::string utf8;
    /// `invalid_argument` if the bytes end within a character, `illegal_byte_sequence` if some are none.
    std::errc fault{};
};

/// `encoding` is iconv's name for it: every system has "UTF-16LE", "UTF-16BE" and "CP1252".
/// Throws std::system_error if this one lacks it.
[[nodiscard]] Conversion convertToUtf8(std::string_view bytes, const char* encoding);

}  // namespace seeker
