#pragma once

#include <utility>

#include "server/host/allowance.hpp"

namespace seeker {

/// Keeps one player from drowning the chat.
class ChatGuard {
public:
    enum class Verdict : std::uint8_t { Pass, Warn, Drop };

    /// Of the lines that come too fast, only the first in a row earns a warning.
    [[nodiscard]] Verdict judgeLine(Time now) {
        if (!lines_.isLeft(now)) return std::exchange(wasWarned_, true) ? Verdict::Drop : Verdict::Warn;
        lines_.spend(now);
        wasWarned_ = false;
        return Verdict::Pass;
    }

private:
    Allowance lines_{5, std::chrono::milliseconds{1500}};
    bool wasWarned_ = false;
};

}  // namespace seeker
