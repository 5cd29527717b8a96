#pragma once

#include <functional>

#include "client/replica/downlink.hpp"
#include "client/replica/shown_tick.hpp"
#include "client/replica/uplink.hpp"

namespace seeker {

/// The client's copy of one match. It keeps two clocks: everything is shown a little behind the
/// newest tick, and the player's own ship is flown a little ahead of the server.
class Replica {
public:
    /// The pilot's input for the next tick.
    using InputSource = std::function<Input()>;

    /// The arena and the stats must outlive it.
    Replica(const Arena& arena, std::uint16_t setupSerial, NetStats& stats, TickObserver onTickShown);

    void receive(std::span<const std::uint8_t> datagram, Time now);
    /// Moves both clocks to `now`. Call it after the datagrams that have arrived.
    void advance(Time now, const InputSource& nextInput);
    /// Returns false if no packet is due.
    [[nodiscard]] bool fillPacket(InputPacket& packet, Time now);
    [[nodiscard]] Time nextDeadline() const;

    /// Whether there is anything to show.
    [[nodiscard]] bool isLive() const { return replay_.tick().has_value(); }
    /// In ticks, with the fraction.
    [[nodiscard]] double displayTime() const { return displayTime_; }
    /// The time at which the player's ship is drawn: between its two newest predictions.
    [[nodiscard]] double predictedTime() const;
    /// The tick whose input is sampled now. Nothing until the first echo.
    [[nodiscard]] std::optional<double> inputTime() const { return inputTime_; }
    /// Rises whenever what was shown has turned out to be wrong.
    [[nodiscard]] std::uint64_t revisionCount() const { return catchUpCount_ + replay_.revisionCount(); }

    [[nodiscard]] const Arena& arena() const { return arena_; }
    [[nodiscard]] Slot ownSlot() const { return ownSlot_; }
    [[nodiscard]] std::optional<Epoch> epoch() const { return downlink_.epoch(); }
    [[nodiscard]] const TrackStore& tracks() const { return tracks_; }
    /// The newest whole one; empty before the first.
    [[nodiscard]] const Frame& newestFrame() const;
    [[nodiscard]] const ShipPredictor& predictor() const { return predictor_; }
    [[nodiscard]] const ProjectileReplay& replay() const { return replay_; }
    [[nodiscard]] ProjectileReplay& replay() { return replay_; }

private:
    void takeNewFrames(Time now);
    void advanceDisplay(Time now);
    void advanceInputs(Time now, const InputSource& nextInput);

    const Arena& arena_;
    std::uint16_t setupSerial_;
    NetStats& stats_;
    TickObserver onTickShown_;
    TrackStore tracks_;
    ProjectileReplay replay_;
    Downlink downlink_;
    ShipPredictor predictor_;
    Uplink uplink_;
    TickClock displayClock_;
    Slot ownSlot_ = noSlot;
    /// The newest frame that the clock and the predictor have been given.
    Tick takenTick_ = noTick;
    Tick shownTick_ = noTick;
    double displayTime_ = 0;
    std::optional<double> inputTime_;
    std::uint64_t catchUpCount_ = 0;
    std::uint64_t countedChecks_ = 0;
};

}  // namespace seeker
