#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace seeker {

/// Writes to a file descriptor from a thread of its own, so that a reader who stops reading holds nobody up.
/// Safe from any thread.
class LineWriter {
public:
    static constexpr std::size_t maxQueuedBytes = std::size_t{1} << 20;

    /// The descriptor stays the caller's, and must stay open.
    explicit LineWriter(int descriptor);
    /// Abandons the thread if it is stuck in a write.
    ~LineWriter();
    LineWriter(const LineWriter&) = delete;
    LineWriter& operator=(const LineWriter&) = delete;

    /// Adds the newline. Returns false if the queue is full, and the line is dropped.
    bool write(std::string line);
    /// Waits for what is queued, but for a tenth of a second at most.
    void flush();
    /// For a full queue or a failed write.
    [[nodiscard]] std::uint64_t droppedCount() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace seeker
