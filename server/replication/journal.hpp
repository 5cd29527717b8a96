#pragma once

#include "server/match/match.hpp"
#include "shared/protocol/bit_stream.hpp"
#include "shared/protocol/ring.hpp"
#include "shared/protocol/wire.hpp"

namespace seeker {

/// The last few seconds of a match, with what every client is sent already encoded.
class Journal {
public:
    struct LaunchRun {
        ProjectileId firstId = 0;
        std::uint32_t count = 0;
        BitWriter bits;
    };

    /// The match must outlive the journal.
    explicit Journal(const Match& match);

    /// Call it after every step.
    void record();

    [[nodiscard]] const Match& match() const { return match_; }
    [[nodiscard]] const Horizons& horizons() const { return horizons_; }

    /// A kept tick's blocks, against the tick before or absolute.
    [[nodiscard]] std::span<const BitWriter> trackBlocks(Tick tick, bool isAbsolute);
    /// The newest tick's launches.
    [[nodiscard]] std::span<const LaunchRun> launchRuns() const { return {runs_.data(), runCount_}; }
    /// Null once it is too old to send.
    [[nodiscard]] const Launch* findLaunch(ProjectileId id, Tick launchTick) const;

private:
    struct Tracks {
        Frame frame;
        std::vector<BitWriter> changes;
        /// Encoded when first asked for.
        std::vector<BitWriter> absolute;
        bool hasAbsolute = false;
    };
    /// Where a tick's launches start.
    struct LaunchIndex {
        Tick tick = noTick;
        ProjectileId firstId = 0;
        std::uint64_t firstLaunch = 0;
    };

    void encodeTracks(const Frame& before, const Frame& after, std::vector<BitWriter>& blocks) const;
    void recordLaunches();

    const Match& match_;
    Horizons horizons_;
    TickRing<Tracks> tracks_;
    TickRing<LaunchIndex> launchIndex_;
    RingQueue<Launch> launches_;
    std::uint64_t forgottenLaunches_ = 0;
    /// Only the first runCount_ are in use; the rest keep their memory.
    std::vector<LaunchRun> runs_;
    std::size_t runCount_ = 0;
};

}  // namespace seeker
