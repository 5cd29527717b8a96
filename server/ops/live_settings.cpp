#include "server/ops/live_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"

namespace seeker {
namespace {

using Keys = std::vector<std::string>;

constexpr auto processKeys = std::to_array<std::string_view>(
    {"bind", "port", "http", "admin_token", "state_dir", "seconds", "trace", "trace_every", "stats"});
constexpr auto mapKeys = std::to_array<std::string_view>({"map", "map_cell", "map_height"});
constexpr auto ruleKeys = std::to_array<std::string_view>(
    {"bot_skill", "turrets", "seed", "swarm", "swarm_weapon", "mode", "score_limit", "time_limit"});

bool hasAny(const Keys& keys, std::span<const std::string_view> wanted) {
    return std::ranges::find_first_of(keys, wanted) != keys.end();
}

bool has(const Keys& keys, std::string_view key) {
    return hasAny(keys, {&key, 1});
}

bool needsRestart(const std::string& key) {
    return hasAny({key}, processKeys);
}

std::vector<Weapon> weaponsOf(const Arena& arena) {
    std::vector<Weapon> weapons;
    weapons.reserve(arena.rules.size());
    for (const FlightRules& rules : arena.rules) weapons.push_back(rules.weapon);
    return weapons;
}

bool isSameGround(const Terrain& one, const Terrain& other) {
    return one.shape() == other.shape() && std::ranges::equal(one.samples(), other.samples());
}

bool playsTheSame(const Arena& one, const Arena& other) {
    return one.tickMs == other.tickMs && weaponsOf(one) == weaponsOf(other) &&
           isSameGround(one.terrain, other.terrain);
}

MapChoice chooseMap(const ServerSettings& settings, const std::string& nameOrFile) {
    MapChoice choice = settings.map;
    std::vector<std::string> known = settings.rotation;
    known.push_back(settings.map.nameOrFile);
    const auto titled = std::ranges::find(known, lowerCase(nameOrFile), [](const std::string& map) {
        return lowerCase(mapTitle({.nameOrFile = map}));
    });
    choice.nameOrFile = titled == known.end() ? nameOrFile : *titled;
    // Reading a pipe or a device could hold up every later command for ever.
    if (std::error_code unknown; std::filesystem::is_other(choice.nameOrFile, unknown)) {
        throw InputError(choice.nameOrFile + ": is not an ordinary file");
    }
    return choice;
}

std::string describeReload(Keys applied, bool isNewMatch, Keys waiting) {
    std::erase_if(applied, needsRestart);
    std::erase_if(waiting, std::not_fn(needsRestart));
    std::string text = "reloaded";
    if (!applied.empty()) text += fmt::format("; applied: {}", fmt::join(applied, ", "));
    text += isNewMatch ? "; a new match has begun" : "; the match goes on";
    if (has(applied, "rate") && !isNewMatch) text += ", and those in it keep their rate until the next";
    if (!waiting.empty()) text += fmt::format("; needs a restart: {}", fmt::join(waiting, ", "));
    return text;
}

}  // namespace

std::function<std::shared_ptr<const Arena>()> LiveSettings::mapReader(const std::string& nameOrFile) const {
    const Arena& current = host_.match().arena();
    return [choice = chooseMap(loaded_.server, nameOrFile), weapons = weaponsOf(current),
            tickMs = current.tickMs] {
        return std::make_shared<const Arena>(mapTitle(choice), loadMap(choice), weapons, tickMs);
    };
}

void LiveSettings::setBots(int count) {
    if (count + host_.admittedCount() > maxShips) {
        throw InputError(fmt::format("the limit is {} players and bots together", maxShips));
    }
    ServerSettings settings = loaded_.server;
    settings.host.match.bots = count;
    HostOptions options = host_.options();
    options.match.bots = count;
    options.maxPlayers = countPlayerPlaces(settings);
    host_.setOptions(std::move(options));
}

std::function<LiveSettings::Reading()> LiveSettings::settingsReader() const {
    return [before = loaded_, bots = host_.options().match.bots, scheme = host_.options().scheme] {
        Configuration next = loadConfiguration(before.source);
        const Keys changed = changedKeys(before, next);
        if (!has(changed, "bots")) next.server.host.match.bots = bots;
        if (!has(changed, "scheme")) next.server.host.scheme = scheme;
        HostSetup setup = prepareHost(next);
        return Reading{std::move(next), std::move(setup)};
    };
}

std::string LiveSettings::apply(const Reading& reading, Time now) {
    const auto& [next, setup] = reading;
    const Keys changed = changedKeys(loaded_, next);
    const std::shared_ptr<const Arena> arena = hasAny(changed, mapKeys) ? setup.arena : currentMapIn(setup);
    const bool isNewMatch = hasAny(changed, ruleKeys) || !playsTheSame(*arena, host_.match().arena());

    host_.setOptions(setup.options);
    if (isNewMatch) host_.changeMatch(now, arena, setup.options.match);
    loaded_ = next;
    return describeReload(changed, isNewMatch, changedKeys(atStart_, loaded_));
}

std::shared_ptr<const Arena> LiveSettings::currentMapIn(const HostSetup& setup) const {
    const Arena& current = host_.match().arena();
    std::vector<std::shared_ptr<const Arena>> namesakes = setup.options.rotation;
    namesakes.push_back(setup.arena);
    std::erase_if(namesakes, [&current](const auto& arena) { return arena->mapName != current.mapName; });
    if (namesakes.empty()) {
        return std::make_shared<const Arena>(current.mapName, current.terrain, weaponsOf(*setup.arena),
                                             setup.arena->tickMs);
    }
    // Files in two folders may share a title.
    const auto same = std::ranges::find_if(
        namesakes, [&current](const auto& arena) { return isSameGround(arena->terrain, current.terrain); });
    return same == namesakes.end() ? namesakes.front() : *same;
}

}  // namespace seeker
