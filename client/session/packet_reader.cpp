#include "client/session/packet_reader.hpp"

#include <array>

#include "shared/protocol/messages.hpp"

namespace seeker {
namespace {

using Json = nlohmann::ordered_json;

constexpr auto messageNames = std::to_array<std::string_view>(
    {"hello",       "farewell",      "welcome",   "setup",       "map_piece",    "ready",     "roster_change",
     "kill_notice", "desync_report", "challenge", "join",        "say",          "chat_line", "match_notice",
     "map_request", "come_back",     "hearing",   "ping_notice", "props_notice", "ballot",    "wish"});
static_assert(messageNames.size() == std::variant_size_v<Message>);

constexpr auto changeNames = std::to_array<std::string_view>(
    {"throttle", "health", "height", "death", "spawn", "shield_off", "spin", "whole", "flip", "turn"});
static_assert(changeNames.size() == static_cast<std::size_t>(TrackChange::Kind::Turn) + 1);

/// From the lowest bit up.
constexpr std::array<std::string_view, dirty::maskBits> maskNames{"launch", "guide", "bounce", "explosion",
                                                                  "lure"};

Json slotOrNull(Slot slot) {
    return slot == noSlot ? Json() : Json(slot);
}

Json listOf(const auto& items, const auto& describe) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(describe(item));
    return list;
}

Json fieldsOfMessage(const Message& message) {
    Json fields{{"type", messageNames[message.index()]}};
    if (const auto* hello = std::get_if<Hello>(&message)) fields["version"] = hello->version;
    if (const auto* join = std::get_if<Join>(&message)) fields["name"] = join->name;
    if (const auto* farewell = std::get_if<Farewell>(&message)) fields["reason"] = farewell->reason;
    if (const auto* piece = std::get_if<MapPiece>(&message)) fields["first_byte"] = piece->firstByte;
    if (const auto* setup = std::get_if<Setup>(&message))
        fields.update(
            {{"map", setup->mapName}, {"tick_ms", setup->tickMs}, {"map_bytes", setup->packedBytes}});
    if (const auto* roster = std::get_if<RosterChange>(&message)) {
        fields["changed"] = listOf(roster->changed, [](const PlayerRecord& player) -> Json {
            return {{"slot", player.slot}, {"name", player.name}, {"score", player.score}};
        });
        fields["removed"] = roster->removed;
    }
    if (const auto* notice = std::get_if<KillNotice>(&message)) {
        fields["kills"] = listOf(notice->kills, [](const Kill& kill) -> Json {
            return {{"killer", slotOrNull(kill.killer)}, {"victim", kill.victim}, {"weapon", kill.weapon}};
        });
    }
    return fields;
}

Json fieldsOfChange(const TrackChange& change) {
    return {{"kind", changeNames[static_cast<std::size_t>(change.kind)]},
            {change.isRanked() ? "rank" : "slot", change.place},
            {"value", change.value}};
}

Json fieldsOfTracks(const TrackPiece& piece) {
    return {{"tick", piece.address.tick},
            {"piece", piece.address.piece},
            {"is_absolute", piece.address.isAbsolute},
            {"changes", listOf(piece.changes, fieldsOfChange)}};
}

Json fieldsOfLaunch(const NumberedLaunch& each) {
    return {{"id", each.id},
            {"tick", each.launch.tick},
            {"shooter", each.launch.shooter},
            {"weapon", each.launch.weapon},
            {"target", slotOrNull(each.launch.target)}};
}

Json fieldsOfProjectile(const ProjectileUpdate& each) {
    Json fields{{"id", each.id}, {"mask", Json::array()}};
    for (std::size_t bit = 0; bit < maskNames.size(); ++bit) {
        if ((each.mask >> bit & 1) != 0) fields["mask"].push_back(maskNames[bit]);
    }
    if (each.mask & dirty::launch) fields.update(fieldsOfLaunch({each.id, each.launch}));
    if (each.isCoded()) {
        fields["code"] = each.code.numbers;
    } else if (each.hasState()) {
        fields["position_m"] = {each.state.position.x, each.state.position.y, each.state.position.z};
    }
    if (each.mask & dirty::explosion) fields["victim"] = slotOrNull(each.explosion.victim);
    if (each.mask & dirty::lure) fields["flare"] = each.lure.flare;
    return fields;
}

Json fieldsOfReport(const TickReport& report) {
    Json fields = Json::object();
    if (report.echo) fields["echo"] = {{"serial", report.echo->serial}, {"held_ms", report.echo->heldMs}};
    if (const auto& status = report.status) {
        fields["status"] = {{"lock", slotOrNull(status->lock)},
                            {"lock_progress", status->lockProgress},
                            {"reload_ticks", status->reloadTicks},
                            {"respawn_ticks", status->respawnTicks},
                            {"flares", status->flares}};
    }
    for (const Check& check : report.checks)
        fields["checks"].push_back({{"id", check.id}, {"hash", check.hash}});
    return fields;
}

Json fieldsOfInput(const Input& input) {
    return {{"turn", input.turn},     {"throttle", input.throttle},     {"height_m", input.heightM},
            {"weapon", input.weapon}, {"lock", slotOrNull(input.lock)}, {"fire", input.fire},
            {"flare", input.flare}};
}

PacketContent unreadable(std::size_t bytes) {
    return {{{"type", "unread"}}, {{"unread", static_cast<double>(bytes)}}};
}

}  // namespace

PacketContent PacketReader::read(const SealedTransport::Passage& passage) {
    if (passage.delivery == Delivery::Reliable) {
        const std::optional<Message> message = decodeMessage(passage.plain);
        return message ? PacketContent{fieldsOfMessage(*message)} : unreadable(passage.plain.size());
    }
    PacketContent content;
    if (passage.isIncoming) {
        recentNumber_ = passage.number;
        content = isSync(passage.plain) ? readSyncDatagram(passage.plain) : readUpdateDatagram(passage.plain);
    } else {
        content = readInputDatagram(passage.plain);
    }
    content.fields["number"] = passage.number;
    return content;
}

PacketContent PacketReader::readSyncDatagram(std::span<const std::uint8_t> bytes) {
    const std::optional<Sync> sync = readSync(bytes, schemeNames().size());
    if (!sync) return unreadable(bytes.size());
    scheme_ = sync->scheme;
    recentTick_ = sync->tick;
    return {{{"type", "sync"},
             {"tick", sync->tick},
             {"epoch", sync->epoch},
             {"scheme", nameOf(sync->scheme)},
             {"own_slot", slotOrNull(sync->ownSlot)}}};
}

PacketContent PacketReader::readUpdateDatagram(std::span<const std::uint8_t> bytes) {
    if (bytes.empty()) return {{{"type", "keep_alive"}}};
    if (!readUpdate(bytes, recentTick_, rowOf(scheme_).readList, update_)) return unreadable(bytes.size());
    recentTick_ = update_.header.tick;
    PacketContent content{
        {{"type", "update"}, {"tick", update_.header.tick}, {"epoch", update_.header.epoch}}};
    if (update_.hasReport) content.fields.update(fieldsOfReport(update_.report));
    content.fields["tracks"] = listOf(update_.tracks, fieldsOfTracks);
    content.fields["launches"] = listOf(update_.launches, fieldsOfLaunch);
    content.fields["projectiles"] = listOf(update_.projectiles, fieldsOfProjectile);
    for (std::size_t index = 0; index < byteKindNames.size(); ++index) {
        const auto kind = static_cast<ByteKind>(index);
        if (kind != ByteKind::Headers && update_.breakdown.bytes(kind) > 0)
            content.bytesByKind[byteKindNames[index]] = update_.breakdown.bytes(kind);
    }
    return content;
}

PacketContent PacketReader::readInputDatagram(std::span<const std::uint8_t> bytes) {
    if (!readInputPacket(bytes, recentTick_, recentNumber_, input_)) return unreadable(bytes.size());
    Json fields{{"type", "input"}, {"serial", input_.serial}};
    if (input_.epoch) fields["epoch"] = *input_.epoch;
    if (input_.trackTick) fields["track_tick"] = *input_.trackTick;
    if (input_.echo) fields["echo"] = {{"tick", input_.echo->tick}, {"held_ms", input_.echo->heldMs}};
    fields["acks"] = listOf(input_.acks, [](AckRange range) {
        return Json::array({range.first, range.last});
    });
    if (!input_.inputs.empty()) fields["first_input_tick"] = input_.firstInputTick;
    fields["inputs"] = listOf(input_.inputs, fieldsOfInput);
    return {std::move(fields), {{"inputs", static_cast<double>(bytes.size())}}};
}

}  // namespace seeker
