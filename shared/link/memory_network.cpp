#include "shared/link/memory_network.hpp"

#include <fmt/core.h>

#include <map>

#include "shared/link/memory_connection.hpp"

namespace seeker {
namespace {

/// The server's ends of all connections, or a client's end of its one.
class MemoryTransport final : public Transport {
public:
    void attach(PeerId peer, MemoryConnection& connection) { connections_[peer] = &connection; }

    std::optional<TransportEvent> poll(Time now) override {
        if (events_.empty()) {
            for (const auto& [peer, connection] : connections_) connection->receive(now, events_);
            flush(now);
        }
        if (events_.empty()) return std::nullopt;
        current_ = std::move(events_.front());
        events_.pop_front();
        return TransportEvent{current_.kind, current_.peer, current_.delivery, current_.bytes};
    }

    void send(PeerId peer, Delivery delivery, std::span<const std::uint8_t> bytes) override {
        requireSendable(delivery, bytes.size());
        if (MemoryConnection* connection = find(peer)) connection->send(delivery, bytes);
    }

    void flush(Time now) override {
        for (const auto& [peer, connection] : connections_) connection->transmit(now);
    }

    void disconnect(PeerId peer) override {
        if (MemoryConnection* connection = find(peer)) connection->disconnect();
    }

    void drop(PeerId peer) override {
        if (MemoryConnection* connection = find(peer)) connection->drop();
        std::erase_if(events_, [peer](const MemoryEvent& event) { return event.peer == peer; });
    }

    [[nodiscard]] std::size_t datagramLimit(PeerId /*peer*/) const override { return maxDatagramBytes; }

    [[nodiscard]] std::size_t reliableBacklog(PeerId peer) const override {
        const MemoryConnection* connection = find(peer);
        return connection != nullptr ? connection->reliableBacklog() : 0;
    }

    [[nodiscard]] std::string address(PeerId peer) const override { return fmt::format("memory-{}", peer); }

    [[nodiscard]] Traffic traffic() const override {
        Traffic total;
        for (const auto& [peer, connection] : connections_) {
            total.bytesSent += connection->traffic().bytesSent;
            total.bytesReceived += connection->traffic().bytesReceived;
        }
        return total;
    }

private:
    [[nodiscard]] MemoryConnection* find(PeerId peer) const {
        const auto found = connections_.find(peer);
        return found != connections_.end() ? found->second : nullptr;
    }

    std::map<PeerId, MemoryConnection*> connections_;
    std::deque<MemoryEvent> events_;
    MemoryEvent current_;
};

MemoryConnection::Filter filterFor(const MemoryNetwork::DatagramFilter& filter, PeerId client, bool isDown) {
    return [&filter, client, isDown](std::span<const std::uint8_t> bytes) {
        return !filter || filter(client, isDown, bytes);
    };
}

/// One client's link, and the two ends of its connection.
struct Line {
    Line(PeerId client, const LinkSpec& link, Random& seeds, const MemoryNetwork::DatagramFilter& filter)
        : down(link.down, seeds.next()),
          up(link.up, seeds.next()),
          serverEnd(client, false, down, up, filterFor(filter, client, true)),
          clientEnd(client, true, up, down, filterFor(filter, client, false)) {}

    MemoryConnection::Link down;
    MemoryConnection::Link up;
    MemoryConnection serverEnd;
    MemoryConnection clientEnd;
};

}  // namespace

struct MemoryNetwork::State {
    explicit State(std::uint64_t seed) : seeds(seed) {}

    [[nodiscard]] Line& line(PeerId client) { return lines.at(client - 1); }

    Random seeds;
    DatagramFilter filter;
    /// A deque, because transports point into it.
    std::deque<Line> lines;
    MemoryTransport server;
};

MemoryNetwork::MemoryNetwork(std::uint64_t seed) : state_(std::make_unique<State>(seed)) {}

MemoryNetwork::~MemoryNetwork() = default;

Transport& MemoryNetwork::server() {
    return state_->server;
}

std::unique_ptr<Transport> MemoryNetwork::connect(const LinkSpec& link) {
    const auto client = static_cast<PeerId>(state_->lines.size() + 1);
    Line& line = state_->lines.emplace_back(client, link, state_->seeds, state_->filter);
    state_->server.attach(client, line.serverEnd);
    auto transport = std::make_unique<MemoryTransport>();
    transport->attach(client, line.clientEnd);
    return transport;
}

void MemoryNetwork::setLink(PeerId client, const LinkSpec& link) {
    state_->line(client).down.setSpec(link.down);
    state_->line(client).up.setSpec(link.up);
}

void MemoryNetwork::setFilter(DatagramFilter filter) {
    state_->filter = std::move(filter);
}

Traffic MemoryNetwork::offered(PeerId client) const {
    const Line& line = state_->line(client);
    return {line.serverEnd.traffic().bytesSent, line.clientEnd.traffic().bytesSent};
}

}  // namespace seeker
