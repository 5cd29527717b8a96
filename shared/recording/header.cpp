#include "shared/recording/header.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "shared/content/player_text.hpp"
#include "shared/program/common_settings.hpp"
#include "shared/protocol/map_packing.hpp"

namespace seeker {
namespace {

using HeaderJson = nlohmann::json;

constexpr int maxHeaderTextCharacters = 250;
constexpr int maxHeaderDepth = 16;
/// The year 4000.
constexpr double latestStartMs = 64e12;

[[noreturn]] void refuseHeader(std::string_view why) {
    throw InputError(fmt::format("its header is damaged: {}", why));
}

HeaderJson describe(const std::vector<Weapon>& weapons) {
    HeaderJson list = HeaderJson::array();
    for (const Weapon& weapon : weapons) {
        HeaderJson& fields = list.emplace_back(HeaderJson{{"name", weapon.name}});
        for (const WeaponField& field : weaponFields()) fields[std::string{field.key}] = field.get(weapon);
    }
    return list;
}

HeaderJson describe(const RecordingHeader& header) {
    const RecordingFacts& facts = header.facts;
    const TerrainShape& shape = header.shape;
    return {{"program", header.program},
            {"flight_rules", flightRulesVersion},
            {"started_ms", header.startedAt / std::chrono::milliseconds{1}},
            {"server", facts.serverName},
            {"mode", factsOf(facts.mode).name},
            {"is_swarm", facts.isSwarm},
            {"pilot", facts.pilot},
            {"own_slot", facts.ownSlot == noSlot ? -1 : facts.ownSlot},
            {"settings", facts.settings},
            {"tick_ms", header.tickMs},
            {"map",
             {{"name", header.mapName},
              {"columns", shape.columns},
              {"rows", shape.rows},
              {"cell", shape.cellM},
              {"metres_per_level", shape.metresPerLevel},
              {"base", shape.baseM}}},
            {"weapons", describe(header.weapons)},
            {"mode_weapons", describe(header.modeWeapons)}};
}

template <class Number>
Number numberIn(const HeaderJson& object, const std::string& key, double min, double max) {
    const auto value = object.at(key).get<double>();
    if (value < min || value > max) refuseHeader(key + " is out of range");
    return static_cast<Number>(value);
}

std::string textIn(const HeaderJson& object, const std::string& key) {
    return cleanText(object.at(key).get<std::string>(), maxHeaderTextCharacters);
}

std::vector<Weapon> weaponsIn(const HeaderJson& list) {
    std::vector<Weapon> weapons;
    for (const HeaderJson& fields : list) {
        Weapon& weapon = weapons.emplace_back(Weapon{.name = textIn(fields, "name")});
        for (const WeaponField& field : weaponFields()) {
            const std::string key{field.key};
            // A field that a later version adds keeps its default.
            if (fields.contains(key)) field.set(weapon, numberIn<double>(fields, key, field.min, field.max));
        }
        if (const auto fault = findFault(weapon))
            refuseHeader(fmt::format("{} {}", fault->key, fault->message));
    }
    return weapons;
}

RecordingFacts factsIn(const HeaderJson& json) {
    const std::string modeName = textIn(json, "mode");
    const auto* const mode = std::ranges::find(modeNames, modeName);
    if (mode == modeNames.end())
        throw InputError(fmt::format("was made by a newer Seeker ({}), in a mode that this one lacks: {}",
                                     textIn(json, "program"), modeName));
    std::map<std::string, std::string> settings;
    for (const auto& setting : json.at("settings").items())
        settings[cleanText(setting.key(), maxHeaderTextCharacters)] =
            textIn(json.at("settings"), setting.key());
    return {.serverName = textIn(json, "server"),
            .mode = static_cast<GameMode>(mode - modeNames.begin()),
            .isSwarm = json.at("is_swarm").get<bool>(),
            .pilot = textIn(json, "pilot"),
            .ownSlot = static_cast<Slot>(numberIn<int>(json, "own_slot", -1, maxSlots - 1)),
            .settings = std::move(settings)};
}

RecordingHeader headerIn(const HeaderJson& json) {
    if (const int rules = numberIn<int>(json, "flight_rules", 1, INT32_MAX); rules > flightRulesVersion) {
        throw InputError(
            fmt::format("was made by a newer Seeker ({}): its flight rules are version {}, and "
                        "Seeker {} knows them up to {}",
                        textIn(json, "program"), rules, programVersion(), flightRulesVersion));
    }
    const HeaderJson& map = json.at("map");
    constexpr double anyFloat = std::numeric_limits<float>::max();
    RecordingHeader header{
        .facts = factsIn(json),
        .program = textIn(json, "program"),
        .startedAt = std::chrono::milliseconds{numberIn<std::int64_t>(json, "started_ms", 0, latestStartMs)},
        .mapName = textIn(map, "name"),
        .shape = {.columns = numberIn<int>(map, "columns", minMapSide, maxMapSide),
                  .rows = numberIn<int>(map, "rows", minMapSide, maxMapSide),
                  .cellM = numberIn<float>(map, "cell", 0, anyFloat),
                  .metresPerLevel = numberIn<float>(map, "metres_per_level", 0, anyFloat),
                  .baseM = numberIn<float>(map, "base", -anyFloat, anyFloat)},
        .tickMs = numberIn<int>(json, "tick_ms", minTickMs, maxTickMs),
        .weapons = weaponsIn(json.at("weapons")),
        .modeWeapons = weaponsIn(json.at("mode_weapons"))};
    if (!isValid(header.shape)) refuseHeader("the map's scale is out of range");
    if (header.weapons.empty() || header.weapons.size() + header.modeWeapons.size() > maxWeapons)
        refuseHeader(fmt::format("expected 1 to {} weapons", maxWeapons));
    return header;
}

ChunkReader::Place findOpeningChunk(ChunkReader& chunks, ChunkKind kind, std::string_view name) {
    const std::optional<ChunkReader::Place> place = chunks.findNext();
    if (!place) throw InputError(fmt::format("is cut off in its {}, before the first tick", name));
    if (place->label.kind != kind) throw InputError(fmt::format("its {} is damaged", name));
    return *place;
}

}  // namespace

RecordingHeader headerFor(RecordingFacts facts, const Arena& arena, Time startedAt) {
    RecordingHeader header{std::move(facts), programVersion(),      startedAt,
                           arena.mapName,    arena.terrain.shape(), arena.tickMs};
    for (const FlightRules& rules : arena.rules)
        (header.weapons.size() < arena.shipWeaponCount ? header.weapons : header.modeWeapons)
            .push_back(rules.weapon);
    return header;
}

Bytes packOpening(const RecordingHeader& header, const Terrain& terrain) {
    // A map's name comes from a file's, which need not be UTF-8.
    const std::string json = describe(header).dump(-1, ' ', false, HeaderJson::error_handler_t::replace);
    Bytes bytes = recordingSignature();
    for (const Bytes& chunk : {packChunk({{ChunkKind::Header}, Bytes(json.begin(), json.end())}),
                               framePacked({ChunkKind::Map}, packHeights(terrain))})
        bytes.insert(bytes.end(), chunk.begin(), chunk.end());
    return bytes;
}

RecordingHeader readHeader(ChunkReader& chunks) {
    const std::optional<std::uint32_t> format = chunks.readSignature();
    if (!format || *format == 0)
        throw InputError(chunks.offset() == 0 ? "is empty" : "is not a Seeker recording");
    if (*format > recordingFormat) {
        throw InputError(
            fmt::format("was made by a newer Seeker: its format is version {}, and Seeker {} reads "
                        "up to {}",
                        *format, programVersion(), recordingFormat));
    }
    const auto text =
        chunks.readContent(findOpeningChunk(chunks, ChunkKind::Header, "header"), maxHeaderBytes);
    if (!text)
        refuseHeader(fmt::format("its checksum is wrong, or it is over {} MiB", maxHeaderBytes / mebibyte));
    try {
        const auto limitDepth = [](int depth, HeaderJson::parse_event_t /*event*/, HeaderJson& /*parsed*/) {
            if (depth > maxHeaderDepth) refuseHeader(fmt::format("the limit is {} levels", maxHeaderDepth));
            return true;
        };
        RecordingHeader header = headerIn(HeaderJson::parse(*text, limitDepth));
        header.format = *format;
        return header;
    } catch (const HeaderJson::exception& error) {
        refuseHeader(cleanText(error.what(), maxHeaderTextCharacters));
    }
}

Arena readArena(ChunkReader& chunks, const RecordingHeader& header) {
    const std::optional<Bytes> packed = chunks.readPacked(findOpeningChunk(chunks, ChunkKind::Map, "map"));
    std::optional<Terrain> terrain = packed ? unpackHeights(header.shape, *packed) : std::nullopt;
    if (!terrain) throw InputError("its map is damaged");
    Arena arena{header.mapName, std::move(*terrain), header.weapons, header.tickMs};
    arena.addModeWeapons(header.modeWeapons);
    return arena;
}

}  // namespace seeker
