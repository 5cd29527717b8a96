#include "server/ops/command_queue.hpp"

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

void CommandQueue::drain(const std::function<CommandResult(const std::string&)>& run) {
    std::unique_lock lock{mutex_};
    if (waiting_.empty()) return;
    std::deque<Waiting> taken;
    taken.swap(waiting_);
    lock.unlock();
    for (Waiting& each : taken) each.result.set_value(run(each.line));
}

void CommandQueue::close() {
    {
        const std::lock_guard lock{mutex_};
        isClosed_ = true;
    }
    drain([](const std::string& /*line*/) { return stopping(); });
}

}  // namespace seeker
