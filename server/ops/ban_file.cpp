#include "server/ops/ban_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "server/ops/address_range.hpp"
#include "server/ops/json_outline.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
#include "shared/content/toml_file.hpp"
#include "shared/content/values.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {
namespace {

using Json = nlohmann::json;

constexpr int formatVersion = 1;
constexpr auto fileKeys = std::to_array<std::string_view>({"version", "bans"});
constexpr auto banKeys = std::to_array<std::string_view>({"name", "reason", "until"});
/// The year 9999.
constexpr std::int64_t latestEndS = 253'370'764'800;
/// The year 2286: the first time with a digit more than today's.
constexpr std::int64_t unlikelyEndS = 10'000'000'000;
constexpr std::size_t maxShownWarnings = 20;

/// The key as the object spells it, in lower case if it has that. One that it lacks is given back.
std::string spellingOf(const std::string& key, const Json& object) {
    if (object.contains(key)) return key;
    for (const auto& item : object.items()) {
        if (lowerCase(item.key()) == key) return item.key();
    }
    return key;
}

std::string shownValue(const Json& value) {
    if (value.is_string()) return inQuotes(value.get_ref<const std::string&>());
    if (value.is_structured()) return value.is_array() ? "a list" : "an object";
    return value.dump();
}

std::optional<std::chrono::seconds> endTimeOf(const Json& value) {
    if (!value.is_string() && !value.is_number()) return std::nullopt;
    try {
        return std::chrono::seconds{
            parseInteger(value.is_string() ? value.get<std::string>() : value.dump(), 0, latestEndS)};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

class BanFileReader {
public:
    BanFile read(const Json& root, const JsonOutline& outline) {
        if (!root.is_object()) throw InputError(fmt::format("expected the form {}", emptyBanFile));
        checkVersion(required(root, "version"));
        const Json& entries = required(root, "bans");
        if (!entries.is_object())
            throw InputError("bans: expected an object of addresses, not " + shownValue(entries));
        for (const auto& item : entries.items()) file_.bans[item.key()] = readBan(item.key(), item.value());
        // These come first, so that the limit on warnings hides lesser ones.
        warnOf(faultsOfEndlessBans_, "; this ban never ends");
        if (entries.size() > maxBans) {
            warn(fmt::format("holds {} bans, and the limit is {}; all count, but ban can add no more",
                             entries.size(), maxBans));
        }
        for (const std::string& fault : strayKeys(root, fileKeys)) warn(fault);
        for (const std::string& path : outline.repeatedKeys)
            warn(path + " is given again; the last one counts");
        warnOf(faultsOfOtherBans_, "");
        file_.hasRepeatedKey = !outline.repeatedKeys.empty();
        return std::move(file_);
    }

private:
    struct Occurrences {
        std::string firstAddress;
        std::size_t count = 0;
    };
    using FaultCounts = std::map<std::string, Occurrences>;

    static const Json& required(const Json& root, const std::string& key) {
        const auto found = root.find(spellingOf(key, root));
        if (found == root.end())
            throw InputError(fmt::format("\"{}\" is missing; expected the form {}", key, emptyBanFile));
        return *found;
    }

    static void checkVersion(const Json& version) {
        // Earlier servers took whatever converts to the number.
        const bool isOurs = version.is_number() ? std::trunc(version.get<double>()) == formatVersion
                                                : version == true || version == std::to_string(formatVersion);
        if (isOurs) return;
        throw InputError(fmt::format("its format is version {}, and this server reads {}",
                                     shownValue(version), formatVersion));
    }

    static std::vector<std::string> strayKeys(const Json& object, std::span<const std::string_view> known) {
        std::vector<std::string> faults;
        for (const auto& item : object.items()) {
            const std::string key = lowerCase(item.key());
            if (std::ranges::count(known, key) == 0) {
                faults.push_back(fmt::format("{} is an unknown key; the nearest is {}", inQuotes(item.key()),
                                             nearestName(key, known)));
            } else if (const std::string used = spellingOf(key, object); used != item.key()) {
                faults.push_back(
                    fmt::format("{} is ignored beside {}", inQuotes(item.key()), inQuotes(used)));
            }
        }
        return faults;
    }

    Ban readBan(const std::string& address, const Json& entry) {
        const std::optional<std::string> range = parseAddressRange(address);
        if (!range) throw InputError(inQuotes(address) + " is not an IPv4 address");
        if (range != address)
            throw InputError(fmt::format("{} must be written {}", inQuotes(address), *range));
        if (!entry.is_object()) {
            throw InputError({.key = address},
                             "expected an object with a name, reason and until, not " + shownValue(entry));
        }
        std::vector<std::string> faults = strayKeys(entry, banKeys);
        const auto read = [&](const std::string& key, std::string_view expected, const auto& convert) {
            const auto found = entry.find(spellingOf(key, entry));
            if (found == entry.end()) return decltype(convert(entry)){};
            auto value = convert(*found);
            if (value) return value;
            faults.push_back(
                fmt::format("{}: expected {}, not {}", found.key(), expected, shownValue(*found)));
            // Earlier servers passed over other spellings, and what opened then must still open.
            if (found.key() == key) throw InputError({.key = address}, faults.back());
            return value;
        };
        const auto asText = [](const Json& value) {
            return value.is_string() ? std::optional{value.get<std::string>()} : std::nullopt;
        };
        Ban ban{cleanText(read("name", "text in quotes", asText).value_or(""), maxNameCharacters),
                cleanText(read("reason", "text in quotes", asText).value_or(""), maxChatCharacters),
                read("until", "whole Unix seconds, such as 1800000000", endTimeOf)};
        if (ban.until && ban.until->count() >= unlikelyEndS)
            faults.emplace_back("until is centuries away; it may have a digit too many");
        FaultCounts& counts = ban.until ? faultsOfOtherBans_ : faultsOfEndlessBans_;
        for (const std::string& fault : faults)
            ++counts.try_emplace(fault, Occurrences{address}).first->second.count;
        return ban;
    }

    void warnOf(const FaultCounts& counts, std::string_view outcome) {
        for (const auto& [fault, seen] : counts) {
            warn(fmt::format("{}: {}{}{}", seen.firstAddress, fault, outcome,
                             seen.count > 1 ? fmt::format(" (the first of {} such bans)", seen.count) : ""));
        }
    }

    void warn(std::string warning) {
        if (file_.warnings.size() == maxShownWarnings) warning = "there are more warnings than these";
        if (file_.warnings.size() <= maxShownWarnings) file_.warnings.push_back(std::move(warning));
    }

    BanFile file_;
    FaultCounts faultsOfEndlessBans_;
    FaultCounts faultsOfOtherBans_;
};

bool hasEnded(const Json& entry, Time unixTime) {
    const auto until = entry.find(spellingOf("until", entry));
    return until != entry.end() && Ban{.until = endTimeOf(*until)}.hasEnded(unixTime);
}

bool hasOnlyOurKeys(const Json& entry) {
    const auto isThere = [&entry](std::string_view key) { return entry.contains(std::string{key}); };
    return std::ranges::count_if(banKeys, isThere) == std::ssize(entry);
}

void eraseWhere(Json& object, const auto& isUnwanted) {
    std::erase_if(object.get_ref<Json::object_t&>(), isUnwanted);
}

/// The operator's own keys stay.
void overwriteBan(Json& entry, const Ban& ban) {
    if (entry.is_object())
        eraseWhere(entry,
                   [](const auto& item) { return std::ranges::count(banKeys, lowerCase(item.first)) > 0; });
    entry["name"] = ban.name;
    entry["reason"] = ban.reason;
    if (ban.until) entry["until"] = ban.until->count();
}

/// Indented, if that can still be read back.
std::string readableText(const Json& root) {
    for (const int indent : {2, -1}) {
        std::string text = root.dump(indent) + '\n';
        if (text.size() <= maxTextFileBytes) return text;
    }
    throw InputError(
        fmt::format("the bans would be larger than the limit of {} MiB", maxTextFileBytes / mebibyte));
}

}  // namespace

BanFile parseBanFile(std::string_view text) {
    const JsonOutline outline = outlineJson(text);
    return BanFileReader{}.read(Json::parse(text), outline);
}

std::string changedBanFile(std::string_view text, const BanChanges& changes, Time unixTime) {
    // The library writes by recursion.
    if (outlineJson(text).depth > maxNestingDepth)
        throw InputError(
            fmt::format("the bans' file is nested deeper than the limit of {}", maxNestingDepth));
    Json root = Json::parse(text);
    Json& entries = root[spellingOf("bans", root)];
    eraseWhere(entries, [unixTime](const auto& item) {
        return hasEnded(item.second, unixTime) && hasOnlyOurKeys(item.second);
    });
    for (const auto& [address, ban] : changes) {
        if (ban) {
            overwriteBan(entries[address], *ban);
        } else {
            entries.erase(address);
        }
    }
    return readableText(root);
}

}  // namespace seeker
