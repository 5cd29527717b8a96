#pragma once

#include "tests/netcode/scenes.hpp"

namespace seeker {

/// A client that says whatever a test tells it to.
class RawClient {
public:
    explicit RawClient(VirtualMatch& match) : match_(match), client_(match.join(cleanLink, {})) {
        client_.isStalled = true;
        listen(300ms);
    }

    void send(Delivery delivery, std::span<const std::uint8_t> bytes) const {
        client_.transport->send(client_.peer, delivery, bytes);
    }
    void send(const Message& message) const { send(Delivery::Reliable, encodeMessage(message)); }
    void send(const InputPacket& packet) const {
        BitWriter writer;
        writeInputPacket(writer, packet);
        send(Delivery::Datagram, writer.bytes());
    }

    /// Goes through the motions until it has a ship.
    void join() {
        send(Hello{.name = "Raw"});
        send(Ready{});
        listen(400ms);
    }

    void listen(Time duration) {
        for (const Time end = match_.now() + duration; match_.now() < end; match_.run(1ms)) pump();
    }

    void pump() {
        while (const auto event = client_.transport->poll(match_.now())) {
            if (event->delivery == Delivery::Datagram) {
                if (const auto read = readSync(event->bytes, schemeNames().size())) sync = *read;
            } else if (const auto message = decodeMessage(event->bytes)) {
                if (const auto* farewell = std::get_if<Farewell>(&*message)) reason = farewell->reason;
            }
        }
        client_.transport->flush(match_.now());
    }

    [[nodiscard]] PeerId peer() const { return client_.peer; }

    std::string reason;
    Sync sync;

private:
    VirtualMatch& match_;
    VirtualClient& client_;
};

}  // namespace seeker
