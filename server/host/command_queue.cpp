#include "server/host/command_queue.hpp"

namespace seeker {
namespace {

CommandResult stopping() {
    return {false, "the server is stopping"};
}

}  // namespace

std::future<CommandResult> CommandQueue::submit(std::string line) {
    std::promise<CommandResult> result;
    std::future<CommandResult> future = result.get_future();
    const std::lock_guard lock{mutex_};
    if (line.size() > maxLineBytes) {
        result.set_value({false, "a command's limit is " + std::to_string(maxLineBytes) + " bytes"});
    } else if (isClosed_) {
        result.set_value(stopping());
    } else if (waiting_.size() >= capacity) {
        result.set_value({false, "too many commands are waiting; try again"});
    } else {
        waiting_.push_back({std::move(line), std::move(result)});
    }
    return future;
}

void CommandQueue::drain(const std::function<std::optional<CommandResult>(const std::string&)>& run) {
    std::unique_lock lock{mutex_};
    // Not those that arrive meanwhile, or a quick sender could keep the main loop here.
    for (std::size_t left = waiting_.size(); left > 0; --left) {
        Waiting& first = waiting_.front();
        lock.unlock();
        std::optional<CommandResult> result = run(first.line);
        if (!result) return;
        lock.lock();
        first.result.set_value(std::move(*result));
        waiting_.pop_front();
    }
}

void CommandQueue::close() {
    {
        const std::lock_guard lock{mutex_};
        isClosed_ = true;
    }
    drain([](const std::string& /*line*/) { return stopping(); });
}

}  // namespace seeker
