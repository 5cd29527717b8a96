#include "server/ops/ban_list.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "shared/content/input_error.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/player_text.hpp"
#include "shared/content/values.hpp"
#include "shared/platform/atomic_file.hpp"
#include "shared/platform/sockets.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {
namespace {

using Json = nlohmann::json;
using std::chrono::seconds;

constexpr int formatVersion = 1;
/// So that the file stays well within what can be read back.
constexpr std::size_t maxBans = 10'000;
/// The year 9999.
constexpr std::int64_t latestEndS = 253'370'764'800;

bool hasEnded(const Ban& ban, Time unixTime) {
    return ban.until && *ban.until <= unixTime;
}

Ban decodeBan(const Json& entry) {
    Ban ban{cleanText(entry.value("name", ""), maxNameCharacters),
            cleanText(entry.value("reason", ""), maxChatCharacters)};
    if (entry.contains("until")) {
        const Json& until = entry["until"];
        if (!until.is_number_unsigned() || until > latestEndS)
            throw InputError("until: expected Unix seconds");
        ban.until = seconds{until.get<std::int64_t>()};
    }
    return ban;
}

Bans decodeBans(const std::string& text) {
    const Json root = Json::parse(text);
    if (const int version = root.at("version").get<int>(); version != formatVersion) {
        throw InputError(
            fmt::format("its format is version {}, and this server reads {}", version, formatVersion));
    }
    Bans bans;
    for (const auto& [address, entry] : root.at("bans").get_ref<const Json::object_t&>()) {
        if (!isIpv4Address(address)) throw InputError(inQuotes(address) + " is not an IPv4 address");
        bans[address] = decodeBan(entry);
    }
    return bans;
}

std::string encodeBans(const Bans& bans) {
    Json entries = Json::object();
    for (const auto& [address, ban] : bans) {
        entries[address] = {{"name", ban.name}, {"reason", ban.reason}};
        if (ban.until) entries[address]["until"] = ban.until->count();
    }
    return Json{{"version", formatVersion}, {"bans", entries}}.dump(2) + "\n";
}

}  // namespace

std::string Ban::refusal(Time unixTime) const {
    return fmt::format("You are banned from this server{}{}", until ? " for " + timeLeft(unixTime) : "",
                       reason.empty() ? "." : ": " + reason);
}

std::string Ban::timeLeft(Time unixTime) const {
    if (!until) return "for good";
    const auto leftS = (*until - std::chrono::floor<seconds>(unixTime)).count();
    const auto minutes = (leftS + 59) / 60;
    const auto hours = minutes / 60;
    if (leftS < 60) return fmt::format("{}s", leftS);
    if (hours == 0) return fmt::format("{}m", minutes);
    if (hours < 24) return fmt::format("{}h {}m", hours, minutes % 60);
    return fmt::format("{}d {}h", hours / 24, hours % 24);
}

BanList::BanList(const std::filesystem::path& stateFolder) {
    if (stateFolder.empty()) return;
    std::error_code unknown;
    if (exists(stateFolder, unknown) && !is_directory(stateFolder, unknown)) {
        throw InputError({.key = "--state-dir"}, stateFolder.string() + " is not a folder");
    }
    file_ = stateFolder / "bans.json";
    reread();
}

void BanList::reread() {
    if (!isSaved()) return;
    if (std::error_code error; !exists(file_, error) && !error) {
        bans_.clear();
        return;
    }
    const std::string text = readTextFile(file_);
    const auto refusal = [this](std::string_view why) {
        return InputError{{file_.string()},
                          fmt::format("cannot be used, and was left as it is; mend or remove it: {}", why)};
    };
    try {
        bans_ = decodeBans(text);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw refusal(message.substr(message.find(' ') + 1));  // Past the library's own code for it.
    } catch (const InputError& error) {
        throw refusal(error.what());
    }
}

void BanList::add(const std::string& address, Ban ban, Time unixTime) {
    reread();
    Bans bans = inForce(unixTime);
    bans[address] = std::move(ban);
    if (bans.size() > maxBans) throw InputError(fmt::format("the limit is {} bans", maxBans));
    replaceWith(std::move(bans));
}

bool BanList::remove(const std::string& address, Time unixTime) {
    reread();
    Bans bans = inForce(unixTime);
    if (bans.erase(address) == 0) return false;
    replaceWith(std::move(bans));
    return true;
}

void BanList::replaceWith(Bans bans) {
    if (isSaved()) writeFileAtomically(file_, encodeBans(bans));
    bans_ = std::move(bans);
}

Bans BanList::inForce(Time unixTime) const {
    Bans bans = bans_;
    std::erase_if(bans, [unixTime](const auto& each) { return hasEnded(each.second, unixTime); });
    return bans;
}

std::optional<std::string> BanList::refusalFor(const std::string& address, Time unixTime) const {
    const auto found = bans_.find(address);
    if (found == bans_.end() || hasEnded(found->second, unixTime)) return std::nullopt;
    return found->second.refusal(unixTime);
}

}  // namespace seeker
