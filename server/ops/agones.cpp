#include "server/ops/agones.hpp"

#include <spdlog/spdlog.h>

#include <array>
#include <future>
#include <set>

#include "server/ops/http_client.hpp"
#include "server/ops/snapshot.hpp"
#include "shared/net/resolve.hpp"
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
    Worker(std::uint16_t port, const SnapshotBoard& board)
        : board_(board), sidecar_(resolve("127.0.0.1", port)) {
        done_ = std::async(std::launch::async, [this, stopped = stop_.get_future()] {
            do {
                report();
            } while (stopped.wait_for(checkInterval) != std::future_status::ready);
        });
    }

    ~Worker() {
        isStopping_ = true;
        stop_.set_value();
        done_.wait();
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
        const std::optional<int> status = postJson(sidecar_, path, "{}", healthInterval, isStopping_);
        const bool isAccepted = status && *status / 100 == 2;
        if (isAccepted) {
            failing_.erase(path);
        } else if (failing_.insert(path).second) {
            spdlog::warn("agones has not accepted {} ({}); trying until it does", path,
                         status ? fmt::format("status {}", *status) : "no answer");
        }
        return isAccepted;
    }

    const SnapshotBoard& board_;
    Endpoint sidecar_;
    std::atomic<bool> isStopping_ = false;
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
