#include "server/ops/live_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "server/ops/half_saved.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/input_file.hpp"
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

bool isSameGround(const Terrain& one, const Terrain& other) {
    return one.shape() == other.shape() && std::ranges::equal(one.samples(), other.samples());
}

bool playsTheSame(const Arena& one, const Arena& other) {
    return one.tickMs == other.tickMs && weaponsOf(one) == weaponsOf(other) &&
           isSameGround(one.terrain, other.terrain);
}

/// The map being played, as the new setup would have it.
std::shared_ptr<const Arena> sameMapIn(const HostSetup& setup, const Arena& current) {
    std::shared_ptr<const Arena> namesake;
    // Files in two folders may share a title.
    const auto isIt = [&](const std::shared_ptr<const Arena>& arena) {
        const bool isSame = isSameGround(arena->terrain, current.terrain);
        if (isSame || !namesake) namesake = arena;
        return isSame;
    };
    for (const auto& map : setup.options.rotation) {
        if (map->title != current.mapName) continue;
        const std::shared_ptr<const Arena> held = map->checked.lock();
        if (isIt(held ? held : map->read())) return namesake;
    }
    if (setup.arena->mapName == current.mapName) isIt(setup.arena);
    if (namesake) return namesake;
    return std::make_shared<const Arena>(current.mapName, current.terrain, weaponsOf(*setup.arena),
                                         setup.arena->tickMs);
}

/// Empty for a pipe, which can be read only once, and for a fault, which loading the weapons will report.
std::string weaponsTextOf(const ServerSettings& settings) {
    if (std::error_code absent; !is_regular_file(settings.weaponsFile, absent)) return "";
    try {
        return readTextFile(settings.weaponsFile);
    } catch (const InputError&) {
        return "";
    }
}

std::vector<std::filesystem::path> filesNamedIn(const ServerSettings& settings) {
    std::vector<std::filesystem::path> files{settings.weaponsFile, settings.map.nameOrFile};
    files.insert(files.end(), settings.rotation.begin(), settings.rotation.end());
    return files;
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

LiveSettings::LiveSettings(Host& host, const Configuration& configuration)
    : host_(host),
      atStart_(configuration),
      loaded_(configuration),
      weaponsText_(weaponsTextOf(configuration.server)) {}

std::function<LiveSettings::Reading()> LiveSettings::settingsReader() const {
    return [before = loaded_, weaponsBefore = weaponsText_, commanded = commanded_, current = host_.venue()] {
        Configuration next = reloadConfiguration(before);
        const Changes changes = changesBetween(before, next);
        for (const auto& [key, text] : commanded) {
            if (std::ranges::count(changes, key, &SettingChange::key) == 0) setByKey(next, key, text);
        }
        const FileWatch watch{filesNamedIn(next.server)};
        std::string weaponsText = weaponsTextOf(next.server);
        if (next.server.weaponsFile == before.server.weaponsFile)
            requireWholeLines(next.server.weaponsFile, weaponsBefore, weaponsText);
        HostSetup setup = prepareHost(next);
        const auto arena =
            hasAny(changes, OnReload::NewMap) ? setup.arena : sameMapIn(setup, *current->arena);
        watch.requireUnchanged();
        std::shared_ptr<const Venue> venue;
        if (!playsTheSame(*arena, *current->arena)) {
            venue = std::make_shared<const Venue>(arena);
        } else if (hasAny(changes, OnReload::NewMatch)) {
            venue =
                arena->mapName == current->arena->mapName ? current : std::make_shared<const Venue>(arena);
        }
        return Reading{std::move(next), std::move(setup.options), std::move(venue), std::move(weaponsText)};
    };
}

std::string LiveSettings::apply(const Reading& reading, Time now) {
    const auto& [next, options, venue, weaponsText] = reading;
    const Changes changes = changesBetween(loaded_, next);
    const bool isNewMatch = venue != nullptr;
    const bool losesPassword = !host_.options().password.empty() && options.password.empty();

    host_.setOptions(options);
    if (isNewMatch) host_.changeMatch(now, venue, options.match);
    loaded_ = next;
    weaponsText_ = weaponsText;
    for (const SettingChange& change : changes) commanded_.erase(change.key);
    return describeReload(changes, isNewMatch, changesBetween(atStart_, loaded_)) +
           (losesPassword ? "; anyone may now join, with no password" : "");
}

}  // namespace seeker
