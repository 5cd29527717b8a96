// One end of a connection in the in-memory network: the handshake, both kinds of delivery, and closing.
#pragma once

#include <deque>
#include <functional>
#include <variant>
#include <vector>

#include "shared/link/link_emulator.hpp"
#include "shared/net/reliable_channel.hpp"
#include "shared/net/transport.hpp"

namespace seeker {

struct MemoryPacket {
    using Datagram = std::vector<std::uint8_t>;
    using Acks = std::vector<SegmentAck>;
    /// The one unrepeated word from an end that has dropped the connection.
    struct Reset {};

    std::variant<Datagram, Segment, Acks, Reset> content;
    std::size_t wireBytes = 0;
};

/// A TransportEvent that owns its bytes.
struct MemoryEvent {
    TransportEvent::Kind kind = TransportEvent::Kind::Received;
    PeerId peer = 0;
    Delivery delivery = Delivery::Datagram;
    std::vector<std::uint8_t> bytes;
};

class MemoryConnection {
public:
    using Link = LinkEmulator<MemoryPacket>;
    /// Returns false to lose the datagram.
    using Filter = std::function<bool(std::span<const std::uint8_t>)>;

    /// The links must outlive the connection. The caller is the end that begins the handshake.
    MemoryConnection(PeerId peer, bool isCaller, Link& outgoing, Link& incoming, Filter filter);

    void send(Delivery delivery, std::span<const std::uint8_t> bytes);
    /// Takes in what is due by now, and appends what came of it.
    void receive(Time now, std::deque<MemoryEvent>& events);
    void transmit(Time now);
    void disconnect();
    void drop();

    [[nodiscard]] std::size_t reliableBacklog() const { return sender_.backlogBytes(); }
    [[nodiscard]] const Traffic& traffic() const { return traffic_; }

private:
    enum class State : std::uint8_t { Opening, Open, Closing, Closed };

    void take(MemoryPacket packet, Time now, std::deque<MemoryEvent>& events);
    void takeInOrder(Segment segment, std::deque<MemoryEvent>& events);
    void close();
    void closeAndTell(std::deque<MemoryEvent>& events);
    void put(Time now, MemoryPacket packet);
    void transmitAcks(Time now);

    PeerId peer_;
    bool isCaller_;
    Link* outgoing_;
    Link* incoming_;
    Filter filter_;
    State state_ = State::Opening;
    bool isDropped_ = false;
    bool owesReset_ = false;
    ReliableSender sender_;
    ReliableReceiver receiver_;
    std::vector<MemoryPacket::Datagram> datagrams_;
    MemoryPacket::Acks acks_;
    Traffic traffic_;
};

}  // namespace seeker
