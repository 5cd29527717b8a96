#pragma once

#include <memory>

#include "server/host/command_queue.hpp"

namespace seeker {

/// Reads command lines from one descriptor and writes their results to another, on threads of its own. The
/// end of the input is not the end of the console: a named pipe may get another writer, and a background job
/// may get its terminal back.
class Console {
public:
    Console(int input, int output, std::shared_ptr<CommandQueue> commands);
    /// Close the queue first. Gives the last results a moment to be written, and abandons a blocked read.
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

private:
    class Reader;
    std::shared_ptr<Reader> reader_;
};

}  // namespace seeker
