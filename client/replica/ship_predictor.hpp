#pragma once

#include "shared/protocol/ring.hpp"
#include "shared/protocol/wire.hpp"
#include "shared/sim/arena.hpp"
#include "shared/sim/ship.hpp"

namespace seeker {

/// Flies the player's ship ahead of the server, from its newest known state through the inputs since.
class ShipPredictor {
public:
    /// Further than this, the ship waits for the server.
    static constexpr Tick furthestAhead = 100;

    explicit ShipPredictor(const Arena& arena) : arena_(arena) {}

    /// Adds the input for a tick after newestInputTick().
    void addInput(Tick tick, const Input& input);
    /// The server's word on the ship. Returns how far out the prediction for that tick was, if there was one.
    std::optional<float> confirm(Tick tick, const Body& ship);
    void confirmStatus(Tick tick, const PilotStatus& status);
    /// Takes back the inputs after that tick.
    void rewind(Tick tick);
    void forgetShip() { confirmedTick_ = predictedTick_ = noTick; }

    [[nodiscard]] Tick newestInputTick() const { return newestInputTick_; }
    /// What the server will apply at that tick, if all that was sent reaches it.
    [[nodiscard]] Input inputAt(Tick tick) const;
    /// Confirmed or predicted. Null for a tick out of reach.
    [[nodiscard]] const Body* shipAt(Tick tick) const;
    [[nodiscard]] const Body* newestShip() const { return shipAt(predictedTick_); }
    [[nodiscard]] Tick predictedTick() const { return predictedTick_; }
    /// As of the newest input.
    [[nodiscard]] PilotStatus status() const;
    /// Rises whenever the server overrules a prediction.
    [[nodiscard]] std::uint64_t revisionCount() const { return revisionCount_; }

private:
    static constexpr Tick keptTicks = 256;

    template <class Value>
    struct Stamped {
        Tick tick = noTick;
        Value value;
    };

    void predict();

    const Arena& arena_;
    TickRing<Stamped<Input>> inputs_{keptTicks};
    TickRing<Stamped<Body>> ships_{keptTicks};
    Tick newestInputTick_ = noTick;
    Tick confirmedTick_ = noTick;
    Tick predictedTick_ = noTick;
    Stamped<PilotStatus> status_;
    std::uint64_t revisionCount_ = 0;
};

}  // namespace seeker
