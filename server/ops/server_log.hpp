#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "shared/sim/units.hpp"

namespace seeker {

enum class LogFormat : std::uint8_t { Plain, Json };

/// Indexed by LogFormat.
inline constexpr std::array<std::string_view, 2> logFormatNames{"plain", "json"};

/// Exactly one line of valid UTF-8, whatever the message holds.
[[nodiscard]] std::string formatLogLine(LogFormat format, Time unixTime, std::string_view level,
                                        std::string_view message);

/// While it lives, all that the process logs goes to the descriptor, and logging never blocks.
class ServerLog {
public:
    ServerLog(int descriptor, LogFormat format);
    ~ServerLog();
    ServerLog(const ServerLog&) = delete;
    ServerLog& operator=(const ServerLog&) = delete;

    void setFormat(LogFormat format);
    /// Gives the lines that wait a moment to be written.
    void flush();
    [[nodiscard]] std::uint64_t droppedCount() const;

private:
    class Sink;
    std::shared_ptr<Sink> sink_;
};

}  // namespace seeker
