// What the server and the client need from a network. ENet provides it in real time, and an
// in-memory link in virtual time, so both run the very same code.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "shared/sim/units.hpp"

namespace seeker {

/// Names one connection. A transport never gives the same id twice.
using PeerId = std::uint32_t;

/// What ENet, UDP and IPv4 add to a datagram.
inline constexpr std::size_t datagramOverheadBytes = 38;
/// The share of that which is UDP's and IPv4's.
inline constexpr std::size_t udpOverheadBytes = 28;
inline constexpr std::size_t maxDatagramBytes = 1200;
inline constexpr std::size_t maxReliableBytes = std::size_t{64} * 1024;
/// Retransmissions back off no further than this, or a round trip, so that they resume soon after an outage.
inline constexpr std::chrono::milliseconds longestResendWait{300};
/// They wait at least this much beyond a round trip, since the other side may poll only once a frame.
inline constexpr std::chrono::milliseconds resendMargin{40};

enum class Delivery : std::uint8_t {
    /// Once and in order, however long that takes.
    Reliable,
    /// May be lost, repeated or reordered.
    Datagram,
};

/// Throws std::length_error past the limit for that delivery, which is a bug in the sender.
void requireSendable(Delivery delivery, std::size_t byteCount);

struct TransportEvent {
    enum class Kind : std::uint8_t { Connected, Received, Disconnected };

    Kind kind = Kind::Received;
    PeerId peer = 0;
    Delivery delivery = Delivery::Datagram;
    /// Valid until the next poll().
    std::span<const std::uint8_t> bytes;
};

/// With all headers, retransmissions and acknowledgements.
struct Traffic {
    std::uint64_t bytesSent = 0;
    std::uint64_t bytesReceived = 0;
};

/// A client's transport starts connecting when it is made, and has the server as its only peer.
/// A transport never gives up on a silent peer: its owner keeps the deadline, and calls drop().
/// Calls that name a peer which has gone do nothing.
class Transport {
public:
    virtual ~Transport() = default;

    /// The next event, without waiting.
    [[nodiscard]] virtual std::optional<TransportEvent> poll(Time now) = 0;
    /// Copies and queues the bytes: at most datagramLimit() of a datagram, or maxReliableBytes.
    virtual void send(PeerId peer, Delivery delivery, std::span<const std::uint8_t> bytes) = 0;
    /// Puts what is queued on the wire.
    virtual void flush(Time now) = 0;
    /// Closes once the reliable messages already queued have arrived. Both sides then see Disconnected.
    virtual void disconnect(PeerId peer) = 0;
    /// Forgets the peer at once, with no event on this side.
    virtual void drop(PeerId peer) = 0;

    /// At most maxDatagramBytes, and never below 512.
    [[nodiscard]] virtual std::size_t datagramLimit(PeerId peer) const = 0;
    /// Reliable bytes queued for the peer that it has not yet acknowledged.
    [[nodiscard]] virtual std::size_t reliableBacklog(PeerId peer) const = 0;
    /// The peer's address, without its port. After its Disconnected event, known until the next poll().
    [[nodiscard]] virtual std::string address(PeerId peer) const = 0;
    [[nodiscard]] virtual Traffic traffic() const = 0;
};

}  // namespace seeker
