// Finds the games on the local networks.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "shared/net/resolve.hpp"
#include "shared/platform/udp_socket.hpp"
#include "shared/protocol/status_query.hpp"

namespace seeker {

struct LanGame {
    /// Its name and map are safe to draw and to print.
    ServerInfo info;
    Endpoint endpoint;
    /// The shortest round trip seen, which includes the wait for the next update().
    Time ping{};

    /// A game of another protocol version cannot be joined.
    [[nodiscard]] bool isCompatible() const { return info.version == protocolVersion; }
    [[nodiscard]] bool isFull() const { return info.players >= info.maxPlayers; }
    /// What stands between a player and this game, in a word or two.
    [[nodiscard]] std::string access() const {
        if (!isCompatible()) return "other version";
        if (isFull()) return "full";
        return info.hasPassword ? "password" : "open";
    }
};

/// The part of a search that needs no socket: it turns what servers send into a list.
class LanListing {
public:
    static constexpr std::size_t maxGames = 128;
    /// One game may answer from several.
    static constexpr std::size_t maxEndpoints = 4 * maxGames;

    /// Gives the request to send back, if any.
    [[nodiscard]] std::optional<StatusRequest> hear(const Endpoint& from, std::span<const std::uint8_t> bytes,
                                                    Time now);
    [[nodiscard]] const std::vector<LanGame>& games() const { return games_; }

private:
    void list(LanGame heard);

    /// By address and port.
    std::map<std::pair<std::uint32_t, std::uint16_t>, Time> askedAt_;
    std::vector<LanGame> games_;
};

/// One search of about a second, over every interface and the ports from firstLanPort to lastLanPort.
/// It never waits. To search again, make another.
class LanSearch {
public:
    /// Broadcasts at once, so make one only when the user asks. Throws std::runtime_error.
    explicit LanSearch(Time now);

    /// Call it every frame.
    void update(Time now);
    /// Each game once, in the order found, so that rows do not move while the list grows.
    [[nodiscard]] const std::vector<LanGame>& games() const { return listing_.games(); }
    [[nodiscard]] bool isDone() const { return isDone_; }

    /// For a caller with nothing else to do: sleeps until update() has work.
    void wait(Time now) const;

private:
    void broadcast(Time now);

    UdpSocket socket_;
    std::vector<std::uint32_t> addresses_;
    LanListing listing_;
    int rounds_ = 0;
    Time roundEndsAt_{};
    bool isDone_ = false;
};

}  // namespace seeker
