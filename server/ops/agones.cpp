#include "server/ops/agones.hpp"

#include <httplib.h>
#include <spdlog/spdlog.h>

#include <array>
#include <future>
#include <set>

#include "server/ops/snapshot.hpp"
#include "shared/platform/clock.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

constexpr Time healthInterval = 2s;
/// Also how soon a failed call is tried again.
constexpr Time checkInterval = 200ms;
/// Each is sent until the sidecar accepts it, and only after those before it.
constexpr std::array stages{"/ready", "/allocate", "/shutdown"};

std::size_t stagesReached(const Snapshot& snapshot) {
    if (snapshot.emptyings > 0) return 3;
    return snapshot.joins > 0 ? 2 : 1;
}

}  // namespace

class AgonesReporter::Worker {
public:
    Worker(std::uint16_t port, const SnapshotBoard& board) : board_(board), sidecar_("127.0.0.1", port) {
        // Connecting cannot be broken off, so it must not outlast the time allowed for stopping.
        sidecar_.set_connection_timeout(200ms);
        sidecar_.set_read_timeout(healthInterval);
        done_ = std::async(std::launch::async, [this, stopped = stop_.get_future()] {
            do {
                report();
            } while (stopped.wait_for(checkInterval) != std::future_status::ready);
        });
    }

    ~Worker() {
        stop_.set_value();
        // Repeated, since stop() breaks off only a call that has begun.
        while (done_.wait_for(5ms) != std::future_status::ready) sidecar_.stop();
    }

private:
    void report() {
        const std::shared_ptr<const Snapshot> snapshot = board_.newest();
        while (stagesSent_ < stagesReached(*snapshot) && post(stages[stagesSent_])) {
            spdlog::info("agones accepted {}", stages[stagesSent_++]);
        }
        const Time now = steadyNow();
        if (now < healthDue_ || !snapshot->isFresh(now) || !post("/health")) return;
        healthDue_ = (now - healthDue_ < healthInterval ? healthDue_ : now) + healthInterval;
    }

    bool post(const char* path) {
        const httplib::Result result = sidecar_.Post(path, "{}", "application/json");
        const bool isAccepted = result && result->status / 100 == 2;
        if (isAccepted) {
            failing_.erase(path);
        } else if (failing_.insert(path).second) {
            spdlog::warn("agones has not accepted {} ({}); trying until it does", path,
                         result ? fmt::format("status {}", result->status) : "no answer");
        }
        return isAccepted;
    }

    const SnapshotBoard& board_;
    httplib::Client sidecar_;
    std::size_t stagesSent_ = 0;
    Time healthDue_{};
    /// Calls whose last try failed, so that each is warned of once.
    std::set<std::string> failing_;
    std::promise<void> stop_;
    std::future<void> done_;
};

AgonesReporter::AgonesReporter(std::uint16_t port, const SnapshotBoard& board)
    : worker_(std::make_unique<Worker>(port, board)) {}

AgonesReporter::~AgonesReporter() = default;

}  // namespace seeker
