#pragma once

#include <array>

#include "client/feed/tick_clock.hpp"
#include "client/replica/ship_predictor.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/update.hpp"

namespace seeker {

/// Times the client's packets so that each input reaches the server shortly before its tick, and
/// repeats inputs until the server has echoed a packet that held them.
class Uplink {
public:
    explicit Uplink(int tickMs);

    /// `tick` is that of the update that carried the echo.
    void onEcho(const Echo& echo, Tick tick, Time now);

    /// Moves the input clock to `now`. Empty until the first echo.
    [[nodiscard]] std::optional<double> advance(Time now) { return clock_.advance(now); }
    /// Forgets that inputs after that tick were sent.
    void rewind(Tick tick);
    /// A packet goes with every new input, and about once a tick when there is none.
    [[nodiscard]] bool isPacketDue(Time now, const ShipPredictor& predictor) const;
    [[nodiscard]] Time nextDeadline(const ShipPredictor& predictor) const;
    /// Sets the packet's serial and inputs.
    void fill(InputPacket& packet, Time now, const ShipPredictor& predictor, Tick serverTick);

    [[nodiscard]] double roundTripMs() const { return roundTripMs_.value_or(0); }

private:
    struct Sent {
        std::optional<Time> at;
        Tick newestInputTick = noTick;
    };

    [[nodiscard]] Time idleDeadline() const;

    int tickMs_;
    TickClock clock_;
    /// Indexed by serial.
    std::array<Sent, 256> sent_{};
    std::uint8_t lastSerial_ = 0;
    Tick ackedInputTick_ = noTick;
    std::optional<double> roundTripMs_;
};

}  // namespace seeker
