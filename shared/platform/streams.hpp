// The console, pipes and files, by their descriptors and without a buffer.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace seeker {

inline constexpr int standardInput = 0;
inline constexpr int standardOutput = 1;
inline constexpr int standardError = 2;

/// Opens the null device in place of any closed standard stream, lest a socket or a file be given its number.
void fillStandardStreams();

[[nodiscard]] bool isTerminal(int descriptor);

/// Waits for some bytes, and gives their count: 0 at the end of the input, and nothing after a failure.
[[nodiscard]] std::optional<std::size_t> readSome(int descriptor, std::span<char> buffer);

/// Waits until all is written, however slow the reader. Returns false after a failure, which on POSIX errno
/// explains.
[[nodiscard]] bool writeAll(int descriptor, std::string_view bytes);

}  // namespace seeker
