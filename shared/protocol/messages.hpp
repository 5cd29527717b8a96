// What travels reliably: joining, the arena, scores and goodbyes.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "shared/protocol/secrets.hpp"
#include "shared/protocol/wire.hpp"
#include "shared/sim/events.hpp"
#include "shared/sim/standing.hpp"

namespace seeker {

/// From the client, first of all, and in the clear.
struct Hello {
    /// If it is not ours, the rest is left unread.
    std::uint16_t version = protocolVersion;
    PublicKey key{};
};

/// The server's reply, and the last thing in the clear.
struct Challenge {
    PublicKey key{};
    /// Only if it has a password.
    std::optional<PasswordSalt> salt;
    /// Of its first datagram.
    Sequence firstNumber = 0;
};

/// The client's first sealed message. That it opens is the proof of the password.
struct Join {
    std::string name;
    bool isSpectator = false;
    /// Of a seat that it has had here.
    std::optional<SeatToken> token;
    /// Whether the game that had that seat is still running, and has come back by itself.
    bool isRedial = false;
};

/// Why the server is about to close the connection. From a client, it gives up the seat.
struct Farewell {
    std::string reason;
};

/// A Farewell after which the client should try to come back.
struct ComeBack {
    std::string reason;
};

/// The server has ceased to hear the client, or hears it again. After a change of address the old one may
/// still receive, and the client could not tell otherwise.
struct Hearing {
    bool isHeard = false;
};

struct Welcome {
    std::string serverName;
    std::uint32_t timeoutMs = 0;
    SeatToken token{};
};

/// All of an arena but its heights, which a client that lacks them asks for.
struct Setup {
    std::uint16_t serial = 0;
    std::string mapName;
    std::int32_t tickMs = defaultTickMs;
    bool isSwarm = false;
    std::vector<Weapon> weapons;
    /// Those that follow them, which no ship may fire.
    std::vector<Weapon> modeWeapons;
    TerrainShape shape;
    std::uint32_t packedBytes = 0;
    /// Of the packed heights.
    Digest mapHash{};
};

/// From the client: it lacks that map, from that byte on.
struct MapRequest {
    Digest mapHash{};
    std::uint32_t firstByte = 0;
};

/// Of the latest Setup's map.
struct MapPiece {
    std::uint32_t firstByte = 0;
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

/// The client scores these itself.
struct KillNotice {
    std::vector<Kill> kills;
};

struct Ping {
    Slot slot = 0;
    std::uint16_t ms = 0;
};

struct PingNotice {
    std::vector<Ping> pings;
};

/// From the client: this projectile failed its check.
struct DesyncReport {
    Epoch epoch = 0;
    ProjectileId id = 0;
};

/// From the client: something to tell everyone, or its team.
struct Say {
    std::string text;
    bool isForTeam = false;
};

struct ChatLine {
    /// Empty when the server itself speaks.
    std::string name;
    Team team = Team::None;
    std::string text;
    bool isForTeam = false;

    friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

struct NextMatch {
    std::string mapName;
    Tick startTick = 0;

    friend bool operator==(const NextMatch&, const NextMatch&) = default;
};

/// What has been won since the server was last empty. Each player's wins are in the roster.
struct WinTally {
    std::uint16_t matches = 0;
    /// Blue, then Orange.
    std::array<std::uint16_t, 2> teamWins{};
    /// Of matches without teams.
    std::uint16_t botWins = 0;
    /// The most waves that were survived, once a storm has been played.
    std::optional<std::int32_t> mostWaves;

    friend bool operator==(const WinTally&, const WinTally&) = default;
};

/// What lies beyond the match itself.
struct Evening {
    /// No tick runs meanwhile, and both ends stop their clocks.
    bool isPaused = false;
    /// Set while a lobby counts down.
    std::optional<Tick> lobbyEndTick;
    WinTally tally;

    friend bool operator==(const Evening&, const Evening&) = default;
};

struct MatchNotice {
    Standing standing;
    /// Set once the match is over.
    std::optional<NextMatch> next;
    std::vector<std::string> spectators;
    Evening evening;
};

struct PropsNotice {
    Props props;
    /// Since the last.
    std::vector<Feat> feats;
};

inline constexpr std::size_t maxFeatsPerNotice = 64;
/// A whole rotation, and the map before it.
inline constexpr std::size_t maxBallotMaps = 65;

struct Vote {
    /// A place in the ballot.
    std::optional<std::uint8_t> map;
    std::optional<GameMode> mode;

    friend bool operator==(const Vote&, const Vote&) = default;
};

struct BallotMap {
    std::string title;
    std::uint8_t votes = 0;

    friend bool operator==(const BallotMap&, const BallotMap&) = default;
};

struct Ballot {
    /// Empty where nobody may vote.
    std::vector<BallotMap> maps;
    /// By GameMode.
    std::array<std::uint8_t, modeFacts.size()> modeVotes{};
    /// How many votes change a lobby at once.
    std::uint8_t majority = 0;
    /// That of the player who is told.
    Vote own;

    friend bool operator==(const Ballot&, const Ballot&) = default;
};

/// From the client. What is unset stays as it is.
struct Wish {
    std::optional<bool> isReady;
    /// Blue or Orange.
    std::optional<Team> team;
    Vote vote;
};

/// The index is the message's first byte. Hello's first field and Farewell keep their form in every
/// version, so that any two versions can tell the player what is wrong.
using Message = std::variant<Hello, Farewell, Welcome, Setup, MapPiece, Ready, RosterChange, KillNotice,
                             DesyncReport, Challenge, Join, Say, ChatLine, MatchNotice, MapRequest, ComeBack,
                             Hearing, PingNotice, PropsNotice, Ballot, Wish>;

[[nodiscard]] std::vector<std::uint8_t> encodeMessage(const Message& message);

/// Empty unless the bytes are exactly one message, with every length and value within its limit.
[[nodiscard]] std::optional<Message> decodeMessage(std::span<const std::uint8_t> bytes);

}  // namespace seeker
