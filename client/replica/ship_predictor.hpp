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
    /// Whether the server will launch for that input, if the tick is one that it has not reported on yet.
    [[nodiscard]] bool firesAt(Tick tick, const Input& input) const;
    /// Whether the reported reload shows that the server launched nothing at that tick.
    [[nodiscard]] bool wasRefused(Tick tick, WeaponId weapon) const;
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
    /// The first tick at which the ship may fire, once the inputs up to that one are applied.
    [[nodiscard]] Tick readyTickAfter(Tick last) const;
    [[nodiscard]] bool wantsToFire(Tick tick, const Input& input) const;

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
