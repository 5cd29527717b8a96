#include "shared/platform/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>

namespace seeker {

void fillStandardStreams() {
    // open() gives the lowest number that is free.
    for (const int stream : {standardInput, standardOutput, standardError}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
}

bool isTerminal(int descriptor) {
    return isatty(descriptor) != 0;
}

std::optional<std::size_t> readSome(int descriptor, std::span<char> buffer) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    return count < 0 ? std::nullopt : std::optional<std::size_t>{count};
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(written);
        } else if (errno == EAGAIN) {
            pollfd writable{.fd = descriptor, .events = POLLOUT};
            poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

}  // namespace seeker
