// What travels reliably: joining, the arena, scores and goodbyes.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "shared/protocol/password.hpp"
#include "shared/protocol/wire.hpp"
#include "shared/sim/events.hpp"
#include "shared/sim/standing.hpp"

namespace seeker {

/// From the client, first of all.
struct Hello {
    /// If it is not ours, the other fields are left unread.
    std::uint16_t version = protocolVersion;
    std::string name;
    bool isSpectator = false;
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

/// The server's reply to Hello when it has a password.
struct Challenge {
    PasswordSalt salt{};
    PasswordNonce nonce{};
};

/// From the client.
struct Answer {
    PasswordProof proof{};
};

/// From the client: something to tell everyone.
struct Say {
    std::string text;
};

struct ChatLine {
    /// Empty when the server itself speaks.
    std::string name;
    Team team = Team::None;
    std::string text;
};

struct NextMatch {
    std::string mapName;
    Tick startTick = 0;

    friend bool operator==(const NextMatch&, const NextMatch&) = default;
};

struct MatchNotice {
    Standing standing;
    /// Set once the match is over.
    std::optional<NextMatch> next;
    std::vector<std::string> spectators;
};

/// The index is the message's first byte. Hello's first field and Farewell keep their form in every
/// version, so that any two versions can tell the player what is wrong.
using Message = std::variant<Hello, Farewell, Welcome, Setup, MapPiece, Ready, RosterChange, KillNotice,
                             DesyncReport, Challenge, Answer, Say, ChatLine, MatchNotice>;

[[nodiscard]] std::vector<std::uint8_t> encodeMessage(const Message& message);

/// Empty unless the bytes are exactly one message, with every length and value within its limit.
[[nodiscard]] std::optional<Message> decodeMessage(std::span<const std::uint8_t> bytes);

}  // namespace seeker
