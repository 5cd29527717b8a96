#include "shared/protocol/messages.hpp"

#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>

#include "shared/protocol/archive.hpp"
#include "shared/protocol/bit_stream.hpp"
#include "shared/protocol/map_packing.hpp"

namespace seeker {

constexpr std::size_t maxNameBytes = std::size_t{4} * maxNameCharacters;
constexpr std::size_t maxLineBytes = 1024;

constexpr bool isKnown(GameMode mode) {
    return static_cast<std::size_t>(mode) < modeFacts.size();
}

constexpr bool isSide(Team team) {
    return team == Team::Blue || team == Team::Orange;
}

template <class Archive>
void serialize(Archive& archive, Weapon& weapon) {
    archive(atMost(maxWeaponNameBytes, weapon.name));
    for (const WeaponField& field : weaponFields()) {
        std::visit([&](auto member) { archive(weapon.*member); }, field.member);
    }
    archive.require(!findFault(weapon));
}

template <class Archive>
void serialize(Archive& archive, TerrainShape& shape) {
    archive(shape.columns, shape.rows, shape.cellM, shape.metresPerLevel, shape.baseM);
    archive.require(isValid(shape));
}

template <class Archive>
void serialize(Archive& archive, PlayerRecord& player) {
    archive(player.slot, atMost(maxNameBytes, player.name), player.team, player.isBot, player.score,
            player.deaths, player.pingMs, player.wins, player.isReady);
    archive.require(player.slot < maxSlots && player.team <= Team::Orange);
}

template <class Archive>
void serialize(Archive& archive, Hello& hello) {
    archive(hello.version);
    if (hello.version == protocolVersion) archive(hello.key);
}

template <class Archive>
void serialize(Archive& archive, Farewell& farewell) {
    archive(atMost(maxLineBytes, farewell.reason));
}

template <class Archive>
void serialize(Archive& archive, Welcome& welcome) {
    archive(atMost(maxLineBytes, welcome.serverName), welcome.timeoutMs, welcome.token);
}

template <class Archive>
void serialize(Archive& archive, Setup& setup) {
    archive(setup.serial, atMost(maxLineBytes, setup.mapName), setup.tickMs, setup.isSwarm,
            atMost(maxWeapons, setup.weapons), atMost(maxWeapons, setup.modeWeapons), setup.shape,
            setup.packedBytes, setup.mapHash);
    archive.require(setup.weapons.size() + setup.modeWeapons.size() <= maxWeapons);
    archive.require(setup.tickMs >= minTickMs && setup.tickMs <= maxTickMs && !setup.weapons.empty());
    archive.require(setup.packedBytes > 0 && setup.packedBytes <= maxPackedBytes(setup.shape));
}

template <class Archive>
void serialize(Archive& archive, MapPiece& piece) {
    archive(piece.firstByte, atMost(maxMapPieceBytes, piece.bytes));
}

template <class Archive>
void serialize(Archive& archive, MapRequest& request) {
    archive(request.mapHash, request.firstByte);
}

template <class Archive>
void serialize(Archive& archive, ComeBack& comeBack) {
    archive(atMost(maxLineBytes, comeBack.reason));
}

template <class Archive>
void serialize(Archive& archive, Hearing& hearing) {
    archive(hearing.isHeard);
}

template <class Archive>
void serialize(Archive& archive, Ready& ready) {
    archive(ready.setupSerial);
}

template <class Archive>
void serialize(Archive& archive, RosterChange& change) {
    archive(atMost(maxShips, change.changed), atMost(maxSlots, change.removed));
}

/// A large fight has many, so they go as bits.
template <class Stream, class Kills>
void codeKills(Stream& stream, Kills& kills) {
    codeLength(stream, kills, maxSlots);
    for (auto& kill : kills) {
        codeOptionalSlot(stream, kill.killer);
        stream.bits(kill.victim, slotBits);
        stream.golomb(kill.weapon, 1);
    }
}

constexpr std::size_t maxKillBytes = std::size_t{6} * maxSlots;

void save(MessageWriter& archive, const KillNotice& notice) {
    BitWriter writer;
    codeKills(writer, notice.kills);
    std::span<const std::uint8_t> bytes = writer.bytes();
    archive(atMost(maxKillBytes, bytes));
}

void load(MessageReader& archive, KillNotice& notice) {
    std::vector<std::uint8_t> bytes;
    archive(atMost(maxKillBytes, bytes));
    BitReader reader{bytes};
    codeKills(reader, notice.kills);
    MessageReader::require(reader.isComplete());
}

template <class Archive>
void serialize(Archive& archive, Ping& ping) {
    archive(ping.slot, ping.ms);
}

template <class Archive>
void serialize(Archive& archive, PingNotice& notice) {
    archive(atMost(maxShips, notice.pings));
}

template <class Archive>
void serialize(Archive& archive, DesyncReport& report) {
    archive(report.epoch, report.id);
}

template <class Archive>
void serialize(Archive& archive, Challenge& challenge) {
    archive(challenge.key, challenge.salt, challenge.firstNumber);
    archive.require(challenge.firstNumber >= 0 && challenge.firstNumber < Sequence{1} << fullCounterBits);
}

template <class Archive>
void serialize(Archive& archive, Join& join) {
    archive(atMost(maxNameBytes, join.name), join.isSpectator, join.token, join.isRedial);
}

template <class Archive>
void serialize(Archive& archive, Say& say) {
    archive(atMost(maxLineBytes, say.text), say.isForTeam);
}

template <class Archive>
void serialize(Archive& archive, ChatLine& line) {
    archive(atMost(maxNameBytes, line.name), line.team, atMost(maxLineBytes, line.text), line.isForTeam);
    archive.require(line.team <= Team::Orange);
}

template <class Archive>
void serialize(Archive& archive, Standing& standing) {
    archive(standing.mode, standing.scoreLimit, standing.endTick, standing.teamScores, standing.isOver,
            standing.winner, standing.winningTeam, standing.isLobby);
    archive.require(isKnown(standing.mode) && standing.winningTeam <= Team::Orange);
}

template <class Archive>
void serialize(Archive& archive, NextMatch& next) {
    archive(atMost(maxLineBytes, next.mapName), next.startTick);
}

template <class Archive>
void serialize(Archive& archive, Evening& evening) {
    WinTally& tally = evening.tally;
    archive(evening.isPaused, evening.lobbyEndTick, tally.matches, tally.teamWins, tally.botWins,
            tally.mostWaves);
}

template <class Archive>
void serialize(Archive& archive, Vec3& point) {
    // Past any map, yet near enough that no distance overflows.
    constexpr float furthestM = 1e8F;
    archive(point.x, point.y, point.z);
    archive.require(std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) < furthestM);
}

template <class Archive>
void serialize(Archive& archive, Pickup& pickup) {
    archive(pickup.kind, pickup.position);
    archive.require(static_cast<std::size_t>(pickup.kind) < pickupNames.size());
}

template <class Archive>
void serialize(Archive& archive, TeamFlag& flag) {
    archive(flag.team, flag.base, flag.position, flag.carrier, flag.returnTick);
    archive.require(isSide(flag.team));
}

template <class Archive>
void serialize(Archive& archive, Beacon& beacon) {
    archive(beacon.pilot, beacon.position);
}

template <class Archive>
void serialize(Archive& archive, Wave& wave) {
    archive(wave.number, wave.phase, wave.phaseEndTick, wave.missiles, atMost(maxWaveWeapons, wave.weapons),
            wave.origin);
    archive.require(wave.phase <= Wave::Phase::Calm);
}

template <class Archive>
void serialize(Archive& archive, Feat& feat) {
    archive(feat.kind, feat.actor, feat.detail);
    archive.require(feat.kind <= Feat::Kind::HalfTime);
}

template <class Archive>
void serialize(Archive& archive, PropsNotice& notice) {
    Props& props = notice.props;
    archive(atMost(maxPickups, props.pickups), atMost(2, props.flags), atMost(maxBeacons, props.beacons),
            props.wave, atMost(maxFeatsPerNotice, notice.feats));
}

template <class Archive>
void serialize(Archive& archive, Vote& vote) {
    archive(vote.map, vote.mode);
    archive.require(!vote.mode || isKnown(*vote.mode));
}

template <class Archive>
void serialize(Archive& archive, BallotMap& map) {
    archive(atMost(maxLineBytes, map.title), map.votes);
}

template <class Archive>
void serialize(Archive& archive, Ballot& ballot) {
    archive(atMost(maxBallotMaps, ballot.maps), ballot.modeVotes, ballot.majority, ballot.own);
}

template <class Archive>
void serialize(Archive& archive, Wish& wish) {
    archive(wish.isReady, wish.team, wish.vote);
    archive.require(!wish.team || isSide(*wish.team));
}

template <class Archive>
void serialize(Archive& archive, MatchNotice& notice) {
    auto count = static_cast<std::uint8_t>(notice.spectators.size());
    archive(notice.standing, notice.next, notice.evening, count);
    notice.spectators.resize(count);
    for (std::string& name : notice.spectators) archive(atMost(maxNameBytes, name));
}

namespace {

template <std::size_t Candidate = 0>
Message blankMessage(std::size_t index) {
    if constexpr (Candidate + 1 < std::variant_size_v<Message>) {
        if (index != Candidate) return blankMessage<Candidate + 1>(index);
    }
    return Message{std::in_place_index<Candidate>};
}

}  // namespace

std::vector<std::uint8_t> encodeMessage(const Message& message) {
    std::vector<std::uint8_t> bytes{static_cast<std::uint8_t>(message.index())};
    MessageWriter writer{bytes};
    std::visit([&](const auto& content) { writer(content); }, message);
    return bytes;
}

std::optional<Message> decodeMessage(std::span<const std::uint8_t> bytes) {
    if (bytes.empty() || bytes[0] >= std::variant_size_v<Message>) return std::nullopt;
    Message message = blankMessage(bytes[0]);
    MessageReader reader{bytes.subspan(1)};
    try {
        std::visit([&](auto& content) { reader(content); }, message);
    } catch (const cereal::Exception&) {
        return std::nullopt;
    }
    const auto* hello = std::get_if<Hello>(&message);
    const bool isOtherVersion = hello != nullptr && hello->version != protocolVersion;
    if (reader.bytesLeft() > 0 && !isOtherVersion) return std::nullopt;
    return message;
}

}  // namespace seeker
