#pragma once

#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>

namespace seeker {

struct CommandResult {
    bool isOk = true;
    /// For the operator to read, with no newline at its end.
    std::string text;
};

/// Carries command lines from any thread to the main loop, which alone may touch the host.
class CommandQueue {
public:
    static constexpr std::size_t capacity = 64;
    static constexpr std::size_t maxLineBytes = 4096;

    /// Never blocks. It fails at once if the line is too long, or the queue is full or closed.
    [[nodiscard]] std::future<CommandResult> submit(std::string line);

    /// Runs the lines that are waiting, in order, on the caller's thread. One that gives no result yet holds
    /// up the rest, and is run again by the next call.
    void drain(const std::function<std::optional<CommandResult>(const std::string&)>& run);
    /// Fails the lines that are waiting and all later ones, so that nobody waits for a loop that has ended.
    void close();

private:
    struct Waiting {
        std::string line;
        std::promise<CommandResult> result;
    };

    std::mutex mutex_;
    std::deque<Waiting> waiting_;
    bool isClosed_ = false;
};

}  // namespace seeker
