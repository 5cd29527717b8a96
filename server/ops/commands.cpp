#include "server/ops/commands.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "server/ops/address_range.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

using std::chrono::seconds;

constexpr std::string_view digits = "0123456789";

/// Removes a first word such as 10m. One that begins with a digit must be a duration, or a slip of the finger
/// would ban for good.
std::optional<seconds> takeDuration(std::string_view& words) {
    if (words.find_first_of(digits) != 0) return std::nullopt;
    constexpr std::string_view units = "smhd";
    constexpr std::array<std::int64_t, units.size()> unitLengthsS{1, 60, 3600, 86'400};
    constexpr std::int64_t maxCount = 1'000'000;
    const std::string word = takeWord(words);
    const std::size_t unit = units.find(word.back());
    if (unit == std::string_view::npos || word.find_first_not_of(digits) != word.size() - 1) {
        throw InputError(
            fmt::format("expected a duration such as 90s, 10m, 2h or 7d, not {}", inQuotes(word)));
    }
    return seconds{parseInteger(word.substr(0, word.size() - 1), 1, maxCount) * unitLengthsS[unit]};
}

std::string describePlayer(const Connection& connection, const Match& match, Time now) {
    const auto record = std::ranges::find(match.roster(), connection.slot, &PlayerRecord::slot);
    std::string score = connection.feed ? "watching" : "loading";
    if (record != match.roster().end()) score = std::to_string(record->score);
    double lossShare = 0;
    double rateKbit = 0;
    if (connection.feed) {
        const DeliveryLog& log = connection.feed->deliveries();
        lossShare = static_cast<double>(log.lostCount()) /
                    std::max(1.0, static_cast<double>(log.lostCount() + log.deliveredCount()));
        rateKbit = static_cast<double>(connection.feed->bytesSent().totalBits()) /
                   std::max(1.0, toMs(now - connection.phaseSince));
    }
    // The name comes last, where it cannot shift or imitate a column.
    return fmt::format("{:>4}  {:<15} {:>8} {:>5} ms {:>5.1f}% {:>8.1f} kbit/s  {}", connection.peer,
                       connection.address, score, connection.pingMs(), 100 * lossShare, rateKbit,
                       connection.name);
}

}  // namespace

Commands::Commands(Host& host, const Configuration& configuration, BanList& bans, ServerLog& log)
    : host_(host), settings_(host, configuration), bans_(bans), log_(log) {
    const auto call = [this](std::string (Commands::*run)(Request)) { return std::bind_front(run, this); };
    add({"status", "", "The match, and each player's id, ping, loss and rate", call(&Commands::status),
         false});
    add({"ban", "PLAYER|ADDRESS [DURATION] [REASON]",
         "Keep out an address, or a range such as 192.0.2.0/24, for good or for 90s, 10m, 2h, 7d",
         call(&Commands::ban)});
    add({"unban", "ADDRESS", "Lift a ban", call(&Commands::unban)});
    add({"bans", "", "List the bans", call(&Commands::listBans), false});
    add({"reload", "", "Read the settings, maps, weapons and bans again", call(&Commands::reload)});
    add({"shutdown", "[REASON]", "Tell the players, and stop", call(&Commands::shutDown)});
}

std::string Commands::status(Request request) {
    const HostOptions& options = host_.options();
    const Match& match = host_.match();
    std::string text = fmt::format(
        "{}: map {}, {} of {} players, {} bots, scheme {}\ntick {} of {} ms, {} projectiles{}", options.name,
        match.arena().mapName, host_.admittedCount(), options.maxPlayers,
        std::ranges::count_if(match.roster(), &PlayerRecord::isBot), nameOf(options.scheme), match.tick(),
        match.arena().tickMs, match.projectiles().size(), host_.isIdle() ? ", asleep" : "");
    text += fmt::format(", mode {}, {}", factsOf(match.standing().mode).name,
                        phaseNames.at(static_cast<std::size_t>(host_.phase())));
    if (log_.droppedCount() > 0) text += fmt::format(", {} log lines dropped", log_.droppedCount());
    if (host_.admittedCount() > 0) {
        text += fmt::format("\n{:>4}  {:<15} {:>8} {:>8} {:>6} {:>15}  name", "id", "address", "score",
                            "ping", "loss", "rate");
    }
    for (const auto& [peer, connection] : host_.connections()) {
        if (connection.isAdmitted()) text += '\n' + describePlayer(connection, match, request.now);
    }
    return text;
}

std::string Commands::ban(Request request) {
    Ban entry;
    std::string_view rest = request.words;
    std::string address = takeWord(rest);
    if (const std::optional<std::string> range = parseAddressRange(address)) {
        address = *range;
    } else {
        rest = request.words;
        const Connection& player = takePlayer(host_.connections(), rest);
        address = player.address;
        entry.name = player.name;
    }
    if (const auto duration = takeDuration(rest))
        entry.until = std::chrono::floor<seconds>(request.unixTime) + *duration;
    entry.reason = textForPlayers(rest);
    bans_.add(address, entry, request.unixTime);
    for (const auto& [peer, connection] : host_.connections()) {
        if (std::ranges::count(rangesHolding(connection.address), address) > 0)
            host_.kick(request.now, peer, entry.refusal(request.unixTime));
    }
    const std::string outcome =
        fmt::format("banned {} {}{}{}", address, entry.until ? "for " : "", entry.timeLeft(request.unixTime),
                    bans_.hasFile() ? "" : "; without --state-dir, a restart forgets it");
    return readInBackground([this, bans = bans_, outcome, unixTime = request.unixTime]() mutable -> Finish {
        const std::optional<std::string> fault = bans.save(unixTime);
        return [this, bans, outcome, fault](Time /*now*/) {
            bans_ = bans;
            return fault ? outcome + "; it was not saved, so a restart forgets it: " + *fault : outcome;
        };
    });
}

std::string Commands::unban(Request request) {
    const std::string typed{request.words};
    const std::string address = parseAddressRange(typed).value_or(typed);
    return readInBackground([this, bans = bans_, address, unixTime = request.unixTime]() mutable -> Finish {
        if (!bans.remove(address, unixTime))
            throw InputError(inQuotes(address) + " is not a banned address; see bans");
        return [this, bans, address](Time /*now*/) {
            bans_ = bans;
            return "unbanned " + address;
        };
    });
}

std::string Commands::listBans(Request request) {
    std::vector<std::string> lines;
    for (const auto& [address, entry] : bans_.inForce(request.unixTime)) {
        lines.push_back(fmt::format("{:<15}  {:<8}  {}{}{}", address, entry.timeLeft(request.unixTime),
                                    entry.reason.empty() ? "no reason given" : entry.reason,
                                    entry.name.empty() ? "" : " (" + entry.name + ")",
                                    bans_.isUnsaved(address) ? "; not saved" : ""));
    }
    if (lines.empty()) lines.emplace_back("no bans");
    for (const std::string& warning : bans_.warnings()) lines.push_back("warning: bans.json: " + warning);
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string Commands::reload(Request request) {
    return readInBackground([this, read = settings_.settingsReader(), bans = bans_,
                             unixTime = request.unixTime]() mutable -> Finish {
        LiveSettings::Reading reading = read();
        bans.reread();
        const std::optional<std::string> fault = bans.save(unixTime);
        return [this, reading = std::move(reading), bans, fault](Time now) {
            std::string outcome = settings_.apply(reading, now);
            bans_ = bans;
            log_.setFormat(settings_.loaded().logFormat);
            if (!bans_.warnings().empty()) outcome += "; bans.json has warnings, which bans lists";
            return fault ? outcome + "; some bans are still not saved: " + *fault : outcome;
        };
    });
}

std::string Commands::shutDown(Request request) {
    shutdownReason_ = textForPlayers(request.words);
    return "shutting down";
}

}  // namespace seeker
