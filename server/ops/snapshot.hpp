// A copy of what is worth watching, so that other threads never touch the host. It holds no secret and no
// player's address.
#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/host/host.hpp"

namespace seeker {

struct Histogram {
    /// The bounds are inclusive and rising, and must outlive it.
    explicit Histogram(std::span<const double> bounds) : upperBounds(bounds), counts(bounds.size() + 1) {}

    void add(double value) {
        ++counts[std::ranges::lower_bound(upperBounds, value) - upperBounds.begin()];
        sum += value;
    }

    std::span<const double> upperBounds;
    /// The last is for values past every bound.
    std::vector<std::uint64_t> counts;
    double sum = 0;
};

struct PlayerSnapshot {
    std::string name;
    bool isSpectator = false;
    int score = 0;
    int pingMs = 0;
    Time connectedFor{};
    Team team = Team::None;
};

struct Snapshot {
    /// A main loop that has published nothing for this long has hung.
    static constexpr Time longestSilence = std::chrono::seconds{3};

    [[nodiscard]] bool isFresh(Time now) const { return now - takenAt <= longestSilence; }

    Time startedAt{};
    Time startedAtUnix{};
    Time takenAt{};

    std::string name;
    std::string map;
    GameMode mode = GameMode::FreeForAll;
    MatchPhase phase = MatchPhase::Playing;
    Scheme scheme = defaultScheme();
    std::uint16_t port = 0;
    int maxPlayers = 0;
    bool hasPassword = false;
    /// Spectators included.
    std::vector<PlayerSnapshot> players;
    std::size_t bots = 0;
    std::size_t projectiles = 0;

    HostTotals totals;
    Traffic traffic;
    std::uint64_t droppedTraceRows = 0;
    std::uint64_t overruns = 0;
    std::uint64_t socketFaults = 0;
    std::uint64_t datagramsDelivered = 0;
    std::uint64_t datagramsLost = 0;
    Histogram tickSeconds;
    Histogram roundTripSeconds;
};

/// Holds the newest snapshot. Its lock covers only the copy of a pointer, so no reader holds the loop up.
class SnapshotBoard {
public:
    explicit SnapshotBoard(const Snapshot& first) { publish(first); }

    void publish(const Snapshot& snapshot) {
        auto copy = std::make_shared<const Snapshot>(snapshot);
        const std::scoped_lock lock{mutex_};
        newest_.swap(copy);
    }

    [[nodiscard]] std::shared_ptr<const Snapshot> newest() const {
        const std::scoped_lock lock{mutex_};
        return newest_;
    }

private:
    mutable std::mutex mutex_;
    std::shared_ptr<const Snapshot> newest_;
};

}  // namespace seeker
