#pragma once

#include "server/ops/http_server.hpp"

namespace seeker {

class CommandQueue;
class SnapshotBoard;

/// /metrics, /healthz, /status and /command. The board and the queue must outlive them.
[[nodiscard]] std::vector<HttpRoute> httpRoutes(const SnapshotBoard& board, CommandQueue& commands,
                                                const std::string& adminToken);

}  // namespace seeker
