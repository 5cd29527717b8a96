// What travels reliably: joining, the arena, scores and goodbyes.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "shared/protocol/wire.hpp"
#include "shared/sim/events.hpp"

namespace seeker {

/// From the client, first of all.
struct Hello {
    /// If it is not ours, the other fields are left unread.
    std::uint16_t version = protocolVersion;
    std::string name;
};

/// Why the server is about to close the connection.
struct Farewell {
    std::string reason;
};

struct Welcome {
    std::string serverName;
    std::uint32_t timeoutMs = 0;
};

/// All of an arena but its heights, which follow in MapPieces.
struct Setup {
    std::uint16_t serial = 0;
    std::string mapName;
    std::int32_t tickMs = defaultTickMs;
    bool isSwarm = false;
    std::vector<Weapon> weapons;
    TerrainShape shape;
    std::uint32_t packedBytes = 0;
};

struct MapPiece {
    std::vector<std::uint8_t> bytes;
};

/// From the client: it has that Setup's arena, and wants a ship.
struct Ready {
    std::uint16_t setupSerial = 0;
};

struct RosterChange {
    std::vector<PlayerRecord> changed;
    std::vector<Slot> removed;
};

struct KillNotice {
    std::vector<Kill> kills;
};

/// From the client: this projectile failed its check.
struct DesyncReport {
    Epoch epoch = 0;
    ProjectileId id = 0;
};

/// The index is the message's first byte. Hello's first field and Farewell keep their form in every
/// version, so that any two versions can tell the player what is wrong.
using Message =
    std::variant<Hello, Farewell, Welcome, Setup, MapPiece, Ready, RosterChange, KillNotice, DesyncReport>;

[[nodiscard]] std::vector<std::uint8_t> encodeMessage(const Message& message);

/// Empty unless the bytes are exactly one message, with every length and value within its limit.
[[nodiscard]] std::optional<Message> decodeMessage(std::span<const std::uint8_t> bytes);

}  // namespace seeker
