#include "server/ops/live_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"

namespace seeker {
namespace {

using Changes = std::vector<SettingChange>;

std::vector<std::string> keysWith(const Changes& changes, OnReload effect) {
    std::vector<std::string> keys;
    for (const SettingChange& change : changes) {
        if (change.onReload == effect) keys.push_back(change.key);
    }
    return keys;
}

bool hasAny(const Changes& changes, OnReload effect) {
    return !keysWith(changes, effect).empty();
}

void setByKey(Configuration& configuration, const std::string& key, const std::string& text) {
    findSetting(settingTable(configuration), key)->field.set(text);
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
        throw InputError({choice.nameOrFile}, "is not an ordinary file");
    }
    return choice;
}

std::string describeReload(const Changes& changes, bool isNewMatch, const Changes& sinceStart) {
    std::vector<std::string> applied;
    for (const SettingChange& change : changes) {
        if (change.onReload != OnReload::NeedsRestart) applied.push_back(change.key);
    }
    std::string text = "reloaded";
    if (!applied.empty()) text += fmt::format("; applied: {}", fmt::join(applied, ", "));
    text += isNewMatch ? "; a new match has begun" : "; the match goes on";
    if (const auto kept = keysWith(changes, OnReload::OnJoining); !kept.empty() && !isNewMatch)
        text += fmt::format(", and those in it keep their {} until the next", fmt::join(kept, ", "));
    if (const auto waiting = keysWith(sinceStart, OnReload::NeedsRestart); !waiting.empty())
        text += fmt::format("; needs a restart: {}", fmt::join(waiting, ", "));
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

void LiveSettings::change(const std::string& key, const std::string& text) {
    Configuration next = loaded_;
    HostOptions& options = next.server.host;
    options = host_.options();
    setByKey(next, key, text);
    if (options.match.bots != host_.options().match.bots) {
        if (options.match.bots + host_.admittedCount() > maxShips)
            throw InputError(fmt::format("the limit is {} players and bots together", maxShips));
        // Places that earlier bots took are free again.
        options.maxPlayers = loaded_.server.host.maxPlayers;
        options.maxPlayers = countPlayerPlaces(next.server);
    }
    host_.setOptions(std::move(options));
    commanded_[key] = text;
}

std::function<LiveSettings::Reading()> LiveSettings::settingsReader() const {
    return [before = loaded_, commanded = commanded_] {
        Configuration next = loadConfiguration(before.source);
        const Changes changes = changesBetween(before, next);
        for (const auto& [key, text] : commanded) {
            if (std::ranges::count(changes, key, &SettingChange::key) == 0) setByKey(next, key, text);
        }
        HostSetup setup = prepareHost(next);
        return Reading{std::move(next), std::move(setup)};
    };
}

std::string LiveSettings::apply(const Reading& reading, Time now) {
    const auto& [next, setup] = reading;
    const Changes changes = changesBetween(loaded_, next);
    const std::shared_ptr<const Arena> arena =
        hasAny(changes, OnReload::NewMap) ? setup.arena : currentMapIn(setup);
    const bool isNewMatch =
        hasAny(changes, OnReload::NewMatch) || !playsTheSame(*arena, host_.match().arena());

    host_.setOptions(setup.options);
    if (isNewMatch) host_.changeMatch(now, arena, setup.options.match);
    loaded_ = next;
    for (const SettingChange& change : changes) commanded_.erase(change.key);
    return describeReload(changes, isNewMatch, changesBetween(atStart_, loaded_));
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
