#pragma once

#include "client/replica/ack_tracker.hpp"
#include "client/replica/delta_samples.hpp"
#include "client/replica/net_stats.hpp"
#include "client/replica/projectile_replay.hpp"

namespace seeker {

/// Decodes updates, hands their parts to the tracks and the replay, and keeps the acks for them.
/// An update is taken whole or not at all, so an ack means that everything in it will apply.
class Downlink {
public:
    /// All must outlive it.
    Downlink(const Arena& arena, TrackStore& tracks, ProjectileReplay& replay, NetStats& stats);

    /// Returns true if it opens a new epoch.
    bool onSync(const Sync& sync);
    /// The update, valid until the next call, if it was taken.
    [[nodiscard]] const Update* onUpdate(std::span<const std::uint8_t> datagram, Time now);
    /// Sets the packet's epoch and acks.
    void fill(InputPacket& packet, Time now);

    [[nodiscard]] std::optional<Epoch> epoch() const { return epoch_; }
    [[nodiscard]] Tick newestTick() const { return newest_.tick; }
    [[nodiscard]] std::optional<Time> newestTickAt() const { return newestTickAt_; }

private:
    [[nodiscard]] bool isWanted() const;
    [[nodiscard]] bool namesUnknownWeapon() const;
    /// Turns residuals into positions. Returns false if a baseline has gone.
    [[nodiscard]] bool resolveResiduals();
    void countLoss();
    void deliver();

    const Arena& arena_;
    TrackStore& tracks_;
    ProjectileReplay& replay_;
    NetStats& stats_;
    std::optional<Epoch> epoch_;
    /// The highest counters heard of.
    UpdateHeader newest_;
    /// Empty until the epoch's first update.
    std::optional<Time> newestTickAt_;
    AckTracker acks_;
    DeltaSamples samples_;
    Tick samplesSweptAt_ = noTick;
    Update update_;
};

}  // namespace seeker
