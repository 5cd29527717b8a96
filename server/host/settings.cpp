#include "server/host/settings.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <map>
#include <random>

#include "shared/content/names.hpp"
#include "shared/content/weapons.hpp"
#include "shared/program/common_settings.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {
namespace {

constexpr int maxScoreLimit = 1'000'000;
constexpr int maxTimeLimitS = 7 * 24 * 3600;
constexpr int maxFirstWave = 100;
constexpr std::size_t maxRotation = 64;
static_assert(maxRotation < maxBallotMaps);
constexpr int maxRateKbit = 100'000'000;
constexpr double maxTimeoutS = 3600;
constexpr double maxIntermissionS = 3600;
constexpr double minThresholdM = 0.001;
constexpr double maxThresholdM = 1000;
/// Indexed by the count.
constexpr std::array<std::string_view, 9> trackCopyNames{"auto", "1", "2", "3", "4", "5", "6", "7", "8"};

SettingField addressField(std::string& address) {
    return {SettingType::Text, "ADDR", address,
            [&address](const std::string& text) { address = resolve(text, 0).addressText(); }};
}

/// A weapon's name has no letter case, so a reload must see no change in that.
SettingField weaponNameField(std::string& name) {
    return {SettingType::Text, "NAME", lowerCase(trimmed(name)),
            [&name](const std::string& text) { name = text; }};
}

SettingField rotationField(std::vector<std::string>& rotation) {
    const auto set = [&rotation](const std::string& text) {
        std::vector<std::string> maps = splitMapList(text);
        if (maps.size() > maxRotation) throw InputError(fmt::format("the limit is {} maps", maxRotation));
        rotation = std::move(maps);
    };
    return {SettingType::MapList, "MAP,...", fmt::format("{}", fmt::join(rotation, ",")), set};
}

Setting firstMapSetting(ServerSettings& settings) {
    Setting map = mapSetting(settings.map);
    map.defaultNote = "with a rotation, its first";
    map.field.set = [&settings, set = map.field.set](const std::string& text) {
        set(text);
        settings.isMapChosen = true;
    };
    return map;
}

std::vector<Setting> playSettings(ServerSettings& settings) {
    using enum OnReload;
    HostOptions& host = settings.host;
    MatchRules& match = host.match;
    return {
        {"weapons", pathField(settings.weaponsFile),
         "Weapons to add to the built-in ones; the same name replaces", NewArena},
        botsSetting(match.bots),
        botSkillSetting(match.botSkill),
        {"turrets", onOffField(match.hasTurrets), "Ground turrets", NewMatch},
        {.name = "seed",
         .field = integerField(settings.seed, 0, INT64_MAX),
         .help = "Decides every chance in the match",
         .onReload = NewMatch,
         .defaultNote = "a random one"},
        {"tick-ms", integerField(settings.tickMs, minTickMs, maxTickMs), "The length of a simulation step",
         NewArena},
        {"swarm", integerField(match.swarm, 0, maxLiveProjectiles),
         "Keep this many projectiles alive, as a load; nothing else fires or is hurt", NewMatch},
        {"swarm-weapon", weaponNameField(settings.swarmWeapon), "What the swarm is made of", NewMatch},
        modeSetting(match.mode),
        {"pickups", onOffField(match.hasPickups), "Repairs, flares and salvos to fly through", NewMatch},
        {"lobby", onOffField(match.hasLobby),
         "Before each match, players pick teams, vote, and say that they are ready", NewMatch},
        {"first-wave", integerField(match.firstWave, 1, maxFirstWave), "The wave that a storm begins with",
         NewMatch},
        {.name = "score-limit",
         .field = integerField(match.scoreLimit, 0, maxScoreLimit),
         .help = "Kills, captures or waves that win a match; 0 lifts it",
         .onReload = NewMatch,
         .usual = std::to_string(factsOf(match.mode).usualScoreLimit(match.hasLobby)),
         .defaultNote = "by the mode and the lobby",
         // Scripts read it from --print-config. But a lobby's votes change the mode, and the limit must
         // follow.
         .noteWhenStated = match.hasLobby ? "" : "Holds in every mode. Without this line, each has its own."},
        {"time-limit", integerField(match.timeLimitS, 0, maxTimeLimitS, "S"),
         "The length of a match; 0 lifts it", NewMatch},
        {.name = "rotation",
         .field = rotationField(settings.rotation),
         .help = "The maps of the matches that follow, round and round",
         .onReload = AtOnce,
         .defaultNote = "the same again"},
        {"intermission", secondsField(host.intermission, 0, maxIntermissionS),
         "How long the result shows before the next match", AtOnce},
        {"scheme", choiceField(host.scheme, schemeNames()), "How projectiles are sent", AtOnce},
        {"threshold-m", numberField(host.sending.tuning.thresholdM, minThresholdM, maxThresholdM, "M"),
         "Under dead reckoning, how far off a client's guess may be", AtOnce},
        {"track-copies", choiceField(host.sending.trackCopies, trackCopyNames),
         "How many updates carry each tick's tracks; auto follows the loss", AtOnce},
        {"send-every", integerField(host.sending.ticksPerUpdate, 1, maxTicksPerUpdate),
         "Ticks between updates", AtOnce},
        {"rate", integerField(host.rateKbit, 0, maxRateKbit, "KBIT"),
         "The most that one client is sent per second; 0 lifts it", OnJoining},
        {"timeout", secondsField(host.timeout, 1, maxTimeoutS), "Silence after which either side gives up",
         AtOnce},
    };
}

/// What `load` gives. If it fails, the fault is that setting's.
auto loadFor(const char* key, const auto& load) {
    try {
        return load();
    } catch (const InputError& error) {
        throw SettingError(key, error);
    }
}

WeaponId findSwarmWeapon(const std::vector<Weapon>& weapons, const std::string& name) {
    std::vector<std::string_view> known;
    known.reserve(weapons.size());
    for (const Weapon& weapon : weapons) known.emplace_back(weapon.name);
    try {
        return static_cast<WeaponId>(parseChoice(name, known));
    } catch (const InputError& error) {
        throw SettingError("swarm_weapon", {{.key = "--swarm-weapon"}, error.what()});
    }
}

void checkUpdateInterval(const ServerSettings& settings) {
    const int ticks = settings.host.sending.ticksPerUpdate;
    if (ticks * settings.tickMs <= longestUpdateIntervalMs) return;
    throw SettingError(
        "send_every",
        InputError{fmt::format("--send-every {} with --tick-ms {}: the limit is {} ms between updates", ticks,
                               settings.tickMs, longestUpdateIntervalMs)});
}

/// The same for every spelling of a map's name or path.
std::string identityOf(const std::string& map) {
    const std::filesystem::path file{map};
    return file.has_extension() ? absolute(file).lexically_normal().string() : lowerCase(map);
}

/// The rotation's maps, or without one the built-in maps; and the first map. Each title comes once.
RotationMaps choicesAmong(RotationMaps offered, const std::shared_ptr<const RotationMap>& first,
                          const std::vector<Weapon>& weapons, int tickMs) {
    if (offered.empty()) {
        for (const std::string_view name : builtInMapNames()) {
            const std::string title{name};
            const RotationMap map{title, arenaReader({title}, weapons, tickMs, false)};
            offered.push_back(title == first->title ? first : std::make_shared<const RotationMap>(map));
        }
    }
    offered.push_back(first);
    RotationMaps choices;
    for (const auto& map : offered) {
        if (std::ranges::none_of(choices, [&map](const auto& each) { return each->title == map->title; }))
            choices.push_back(map);
    }
    return choices;
}

}  // namespace

std::vector<Setting> matchSettings(ServerSettings& settings) {
    std::vector<Setting> table{firstMapSetting(settings)};
    appendRows(table, heightmapSettings(settings.map));
    appendRows(table, playSettings(settings));
    return table;
}

std::vector<Setting> serverSettings(ServerSettings& settings) {
    using enum OnReload;
    std::vector<Setting> table{
        {"bind", addressField(settings.bind), "The address to listen on", NeedsRestart},
        {"port", integerField(settings.port, 0, UINT16_MAX), "The UDP port; 0 picks a free one",
         NeedsRestart},
        {"name", nameField(settings.host.name), "The server's name", AtOnce},
        passwordSetting(settings.host.password, "What players must know to join"),
        {.name = "max-players",
         .field = integerField(settings.maxPlayers, 1, maxShips),
         .help = "Players at once, bots aside",
         .onReload = AtOnce,
         .usual = std::to_string(settings.host.maxPlayers),
         .defaultNote = "fewer if the bots leave less room"},
    };
    appendRows(table, matchSettings(settings));
    table.push_back(durationSetting(settings.duration, "Stop after this long"));
    appendRows(table, traceSettings(settings.trace));
    table.push_back({"record", pathField(settings.host.recordFolder, "DIR"),
                     "Record each match to a new file in this folder", AtOnce});
    table.push_back({"stats", pathField(settings.statsFile),
                     "Write ticks, tick times and bytes sent at exit, as JSON", NeedsRestart});
    return table;
}

int countPlayerPlaces(const ServerSettings& settings) {
    const int bots = settings.host.match.bots;
    const int places = settings.maxPlayers.value_or(std::clamp(maxShips - bots, 0, settings.host.maxPlayers));
    if (places + bots > maxShips) {
        const InputError fault{
            fmt::format("--max-players {} with --bots {}: the limit is {} players and bots together", places,
                        bots, maxShips)};
        throw SettingError("max_players", fault);
    }
    return places;
}

HostSetup prepareHost(const ServerSettings& settings) {
    HostOptions options = settings.host;
    options.maxPlayers = countPlayerPlaces(settings);
    checkUpdateInterval(settings);
    options.match.seed = settings.seed ? *settings.seed : std::random_device{}();
    if (options.match.swarm > 0) options.match.hasTurrets = false;

    const WeaponFile file = loadFor("weapons", [&] { return loadWeapons(settings.weaponsFile); });
    for (const std::string& warning : file.warnings) spdlog::warn(warning);
    options.match.swarmWeapon = findSwarmWeapon(file.weapons, settings.swarmWeapon);

    if (!options.password.empty()) options.lock.emplace(options.password);

    const bool startsWithRotation = !settings.isMapChosen && !settings.rotation.empty();
    const std::string& first = startsWithRotation ? settings.rotation[0] : settings.map.nameOrFile;
    const std::string firstIdentity = identityOf(first);
    std::shared_ptr<const Arena> firstArena;
    // Each is read now, so that a bad one is refused at the start and not in the middle of the night.
    std::map<std::string, std::shared_ptr<const RotationMap>> checked;
    const auto check = [&](const char* key, const std::string& name) {
        auto& map = checked[identityOf(name)];
        if (map) return map;
        MapChoice choice = settings.map;
        choice.nameOrFile = name;
        const auto arena = std::make_shared<const Arena>(
            mapTitle(choice), loadFor(key, [&] { return loadMap(choice); }), file.weapons, settings.tickMs);
        if (identityOf(name) == firstIdentity) firstArena = arena;
        return map = std::make_shared<const RotationMap>(RotationMap{
                   arena->mapName, arenaReader(choice, file.weapons, settings.tickMs, false), arena});
    };
    for (const std::string& name : settings.rotation) options.rotation.push_back(check("rotation", name));
    options.choices = choicesAmong(options.rotation, check("map", first), file.weapons, settings.tickMs);
    return {firstArena, std::move(options)};
}

std::vector<Weapon> weaponsOf(const Arena& arena) {
    std::vector<Weapon> weapons;
    weapons.reserve(arena.shipWeaponCount);
    for (const FlightRules& rules : arena.shipWeapons()) weapons.push_back(rules.weapon);
    return weapons;
}

std::function<std::shared_ptr<const Arena>()> arenaReader(MapChoice choice, std::vector<Weapon> weapons,
                                                          int tickMs, bool logsWarnings) {
    return [choice = std::move(choice), weapons = std::move(weapons), tickMs, logsWarnings] {
        // Reading a pipe or a device could take for ever.
        if (std::error_code unknown; std::filesystem::is_other(choice.nameOrFile, unknown))
            throw InputError({choice.nameOrFile}, "is not an ordinary file");
        return std::make_shared<const Arena>(
            mapTitle(choice), logsWarnings ? loadMap(choice) : readMap(choice).terrain, weapons, tickMs);
    };
}

}  // namespace seeker
