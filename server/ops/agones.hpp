#pragma once

#include <cstdint>
#include <memory>

namespace seeker {

class SnapshotBoard;

/// Tells an Agones sidecar, from a thread of its own, that the server is ready, then allocated once a player
/// has joined, then done once the last has left; and all along that it is healthy.
class AgonesReporter {
public:
    /// The sidecar listens on this port of loopback, or will. The board must outlive the reporter.
    AgonesReporter(std::uint16_t port, const SnapshotBoard& board);
    ~AgonesReporter();

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace seeker
