#include "server/ops/console.hpp"

#include <array>
#include <atomic>
#include <thread>
#include <utility>
#include <vector>

#include "server/ops/line_writer.hpp"
#include "shared/content/names.hpp"
#include "shared/platform/streams.hpp"

namespace seeker {
namespace {

constexpr std::chrono::milliseconds retryInterval{250};
/// After a read that held no command, so that an endless stream of nothing costs little.
constexpr std::chrono::milliseconds emptyReadPause{10};
/// The rest of the queue is left to other senders.
constexpr std::size_t maxPending = CommandQueue::capacity / 2;

}  // namespace

class Console::Reader {
public:
    Reader(int output, std::shared_ptr<CommandQueue> commands)
        : output_(output), commands_(std::move(commands)) {}

    void readUntilClosed(int input) {
        std::array<char, 4096> chunk{};
        while (true) {
            const std::optional<std::size_t> count = readSome(input, chunk);
            std::unique_lock lock{mutex_};
            if (isClosed_) return;
            if (count) take({chunk.data(), *count});
            if (count == 0U) endLine();
            const bool hasCommands = !pending_.empty();
            printResults();
            lock.unlock();
            if (!hasCommands) std::this_thread::sleep_for(count > 0U ? emptyReadPause : retryInterval);
            if (isClosed_) return;
        }
    }

    void close() {
        isClosed_ = true;
        const std::lock_guard lock{mutex_};
        output_.flush();
    }

private:
    void take(std::string_view bytes) {
        for (const char byte : bytes) {
            if (byte == '\n') {
                endLine();
            } else if (line_.size() <= CommandQueue::maxLineBytes) {
                line_ += byte;
            }
        }
    }

    void endLine() {
        std::string line = std::exchange(line_, {});
        if (trimmed(line).empty()) return;
        if (pending_.size() == maxPending) printResults();
        pending_.push_back(commands_->submit(std::move(line)));
    }

    void printResults() {
        for (std::future<CommandResult>& future : pending_) {
            const CommandResult result = future.get();
            output_.write((result.isOk ? "" : "error: ") + result.text);
        }
        pending_.clear();
    }

    LineWriter output_;
    std::shared_ptr<CommandQueue> commands_;
    /// Held from a read until its results are queued for writing.
    std::mutex mutex_;
    std::atomic<bool> isClosed_ = false;
    /// Cut off a byte past the limit, so that the queue refuses it.
    std::string line_;
    std::vector<std::future<CommandResult>> pending_;
};

Console::Console(int input, int output, std::shared_ptr<CommandQueue> commands)
    : reader_(std::make_shared<Reader>(output, std::move(commands))) {
    std::thread{[reader = reader_, input] { reader->readUntilClosed(input); }}.detach();
}

Console::~Console() {
    reader_->close();
}

}  // namespace seeker
