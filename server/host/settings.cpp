#include "server/host/settings.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <random>
#include <sstream>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"
#include "shared/content/weapons.hpp"
#include "shared/program/common_flags.hpp"
#include "shared/program/map_flags.hpp"

namespace seeker {
namespace {

constexpr int maxScoreLimit = 1'000'000;
constexpr int maxTimeLimitS = 7 * 24 * 3600;
constexpr std::size_t maxRotation = 64;
constexpr int maxRateKbit = 100'000'000;
constexpr double maxTimeoutS = 3600;
constexpr double maxIntermissionS = 3600;

std::vector<Flag> worldFlags(ServerSettings& settings) {
    MatchRules& match = settings.host.match;
    return {
        fileFlag("weapons", "Weapons to add to the built-in ones; the same name replaces",
                 settings.weaponsFile),
        integerFlag("bots", "N", "Ships that the server flies", match.bots, 0, maxShips),
        choiceFlag("bot-skill", "How well they fight", match.botSkill, botSkillNames),
        {"turrets", "on|off", fmt::format("Ground turrets (default {})", match.hasTurrets ? "on" : "off"),
         [&match](const std::string& text) { match.hasTurrets = parseBool(text); }},
        {"seed", "N", "Decides every chance in the match (default: a random one)",
         [&settings](const std::string& text) { settings.seed = parseInteger(text, 0, INT64_MAX); }},
        integerFlag("tick-ms", "N", "The length of a simulation step", settings.tickMs, minTickMs, maxTickMs),
        integerFlag("swarm", "N",
                    "Keep this many projectiles alive, as a load; nothing else fires or is hurt", match.swarm,
                    0, maxLiveProjectiles),
        {"swarm-weapon", "NAME", fmt::format("What the swarm is made of (default {})", settings.swarmWeapon),
         [&settings](const std::string& text) { settings.swarmWeapon = text; }},
    };
}

std::vector<std::string> parseRotation(const std::string& text) {
    std::vector<std::string> maps;
    std::istringstream list{text};
    // A settings file gives one to a line, since a folder's name may hold a comma.
    const char separator = text.ends_with('\n') ? '\n' : ',';
    for (std::string map; std::getline(list >> std::ws, map, separator);) {
        map.erase(map.find_last_not_of(' ') + 1);
        if (map.empty()) throw InputError("a map's name is empty");
        maps.push_back(map);
    }
    if (maps.size() > maxRotation) throw InputError(fmt::format("the limit is {} maps", maxRotation));
    return maps;
}

std::vector<Flag> ruleFlags(ServerSettings& settings) {
    MatchRules& match = settings.host.match;
    return {
        choiceFlag("mode", "Everyone for themselves, or two teams", match.mode, modeNames),
        integerFlag("score-limit", "N", "Kills that win a match; 0 lifts it", match.scoreLimit, 0,
                    maxScoreLimit),
        integerFlag("time-limit", "S", "The length of a match; 0 lifts it", match.timeLimitS, 0,
                    maxTimeLimitS),
        {"rotation", "MAP,...",
         "The maps of the matches that follow, round and round (default: the same again)",
         [&settings](const std::string& text) { settings.rotation = parseRotation(text); }},
        {"intermission", "S",
         fmt::format("How long the result shows before the next match (default {:g})",
                     toMs(settings.host.intermission) / 1000),
         [&settings](const std::string& text) {
             settings.host.intermission = fromMs(1000 * parseNumber(text, 0, maxIntermissionS));
         }},
    };
}

std::vector<Flag> replicationFlags(HostOptions& host) {
    return {
        choiceFlag("scheme", "How projectiles are sent", host.scheme, schemeNames()),
        integerFlag("rate", "KBIT", "The most that one client is sent per second; 0 lifts it", host.rateKbit,
                    0, maxRateKbit),
        {"timeout", "S",
         fmt::format("Silence after which either side gives up (default {:g})", toMs(host.timeout) / 1000),
         [&host](const std::string& text) {
             host.timeout = fromMs(1000 * parseNumber(text, 1, maxTimeoutS));
         }},
    };
}

WeaponId findSwarmWeapon(const std::vector<Weapon>& weapons, const std::string& name) {
    std::vector<std::string_view> known;
    known.reserve(weapons.size());
    for (const Weapon& weapon : weapons) known.emplace_back(weapon.name);
    try {
        return static_cast<WeaponId>(parseChoice(name, known));
    } catch (const InputError& error) {
        throw InputError(fmt::format("--swarm-weapon: {}", error.what()));
    }
}

/// The same for every spelling of a map's name or path.
std::string identityOf(const std::string& map) {
    const std::filesystem::path file{map};
    return file.has_extension() ? absolute(file).lexically_normal().string() : lowerCase(map);
}

}  // namespace

std::vector<Flag> matchFlags(ServerSettings& settings) {
    std::vector<Flag> flags = mapFlags(settings.map);
    Flag& map = *std::ranges::find(flags, "map", &Flag::name);
    map.help.insert(map.help.rfind(')'), "; with a rotation, its first");
    map.set = [&settings, set = map.set](const std::string& text) {
        set(text);
        settings.isMapChosen = true;
    };
    appendFlags(flags, worldFlags(settings));
    appendFlags(flags, ruleFlags(settings));
    appendFlags(flags, replicationFlags(settings.host));
    return flags;
}

Flag passwordFlag(std::string help, std::string& password) {
    if (const char* fromEnvironment = std::getenv("SEEKER_PASSWORD")) password = fromEnvironment;
    return {"password", "TEXT", std::move(help) + "; or set SEEKER_PASSWORD",
            [&password](const std::string& text) { password = text; }};
}

std::vector<Flag> serverFlags(ServerSettings& settings) {
    std::vector<Flag> flags{
        {"bind", "ADDR", fmt::format("The address to listen on (default {})", settings.bind),
         [&settings](const std::string& text) { settings.bind = resolve(text, 0).addressText(); }},
        integerFlag("port", "N", "The UDP port; 0 picks a free one", settings.port, 0, UINT16_MAX),
        nameFlag("The server's name", settings.host.name),
        passwordFlag("What players must know to join", settings.host.password),
        {"max-players", "N",
         fmt::format("Players at once, bots aside (default {}; fewer if the bots leave less room)",
                     settings.host.maxPlayers),
         [&settings](const std::string& text) {
             settings.maxPlayers = static_cast<int>(parseInteger(text, 1, maxShips));
         }},
    };
    appendFlags(flags, matchFlags(settings));
    flags.push_back(secondsFlag("Stop after this long", settings.duration));
    appendFlags(flags, traceFlags(settings.trace));
    flags.push_back(
        fileFlag("stats", "Write ticks, tick times and bytes sent at exit, as JSON", settings.statsFile));
    return flags;
}

int countPlayerPlaces(const ServerSettings& settings) {
    const int bots = settings.host.match.bots;
    const int places = settings.maxPlayers.value_or(std::clamp(maxShips - bots, 0, settings.host.maxPlayers));
    if (places + bots > maxShips) {
        throw InputError(
            fmt::format("--max-players {} with --bots {}: the limit is {} players and bots together", places,
                        bots, maxShips));
    }
    return places;
}

HostSetup prepareHost(const ServerSettings& settings) {
    HostOptions options = settings.host;
    options.maxPlayers = countPlayerPlaces(settings);
    options.match.seed = settings.seed ? *settings.seed : std::random_device{}();
    if (options.match.swarm > 0) options.match.hasTurrets = false;

    const WeaponFile file = loadWeapons(settings.weaponsFile);
    for (const std::string& warning : file.warnings) spdlog::warn(warning);
    options.match.swarmWeapon = findSwarmWeapon(file.weapons, settings.swarmWeapon);

    // All are loaded now, so that a bad one is refused at the start and not in the middle of the night.
    std::map<std::string, std::shared_ptr<const Arena>> loaded;
    const auto arenaOn = [&](const std::string& map) {
        MapChoice choice = settings.map;
        choice.nameOrFile = map;
        auto& arena = loaded[identityOf(map)];
        if (!arena)
            arena = std::make_shared<const Arena>(mapTitle(choice), loadMap(choice), file.weapons,
                                                  settings.tickMs);
        return arena;
    };
    for (const std::string& map : settings.rotation) options.rotation.push_back(arenaOn(map));
    const bool startsWithRotation = !settings.isMapChosen && !settings.rotation.empty();
    return {arenaOn(startsWithRotation ? settings.rotation[0] : settings.map.nameOrFile), std::move(options)};
}

}  // namespace seeker
