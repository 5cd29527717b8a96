#include "server/ops/line_writer.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "shared/platform/streams.hpp"

namespace seeker {
namespace {

constexpr std::chrono::milliseconds longestFlush{100};

}  // namespace

struct LineWriter::State {
    void writeUntilClosed(int descriptor) {
        std::unique_lock lock{mutex};
        while (true) {
            changed.wait(lock, [this] { return isClosed || !lines.empty(); });
            if (isClosed) return;
            const std::string line = std::move(lines.front());
            lines.pop_front();
            lock.unlock();
            const bool isWritten = writeAll(descriptor, line);
            lock.lock();
            if (!isWritten) ++droppedCount;
            queuedBytes -= line.size();
            changed.notify_all();
        }
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> lines;
    /// The line that is being written included.
    std::size_t queuedBytes = 0;
    std::uint64_t droppedCount = 0;
    bool isClosed = false;
};

LineWriter::LineWriter(int descriptor) : state_(std::make_shared<State>()) {
    std::thread{[state = state_, descriptor] { state->writeUntilClosed(descriptor); }}.detach();
}

LineWriter::~LineWriter() {
    const std::lock_guard lock{state_->mutex};
    state_->isClosed = true;
    state_->changed.notify_all();
}

bool LineWriter::write(std::string line) {
    line += '\n';
    const std::lock_guard lock{state_->mutex};
    if (state_->queuedBytes >= maxQueuedBytes) {
        ++state_->droppedCount;
        return false;
    }
    state_->queuedBytes += line.size();
    state_->lines.push_back(std::move(line));
    state_->changed.notify_all();
    return true;
}

void LineWriter::flush() {
    std::unique_lock lock{state_->mutex};
    state_->changed.wait_for(lock, longestFlush, [this] { return state_->queuedBytes == 0; });
}

std::uint64_t LineWriter::droppedCount() const {
    const std::lock_guard lock{state_->mutex};
    return state_->droppedCount;
}

}  // namespace seeker
