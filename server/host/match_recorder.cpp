#include "server/host/match_recorder.hpp"

#include "shared/program/common_settings.hpp"
#include "shared/schemes/scheme_table.hpp"

namespace seeker {
namespace {

/// Of what is said during one pause, the last so many lines are kept.
constexpr std::size_t maxLinesPerTick = 64;

/// Named one by one, so that no secret can come to be among them.
std::map<std::string, std::string> settingsOf(const MatchRules& rules, Scheme scheme) {
    const auto onOff = [](bool isOn) { return isOn ? "on" : "off"; };
    return {{"bots", std::to_string(rules.bots)},
            {"bot_skill", std::string{botSkillNames.at(static_cast<std::size_t>(rules.botSkill))}},
            {"turrets", onOff(rules.hasTurrets)},
            {"pickups", onOff(rules.hasPickups)},
            {"swarm", std::to_string(rules.swarm)},
            {"seed", std::to_string(rules.seed)},
            {"scheme", std::string{nameOf(scheme)}}};
}

}  // namespace

MatchRecorder::MatchRecorder(Host& host, std::string fileStem)
    : host_(host), fileStem_(std::move(fileStem)), tick_(host.match().tick()) {
    host_.setChatListener([this](const ChatLine& line) {
        if (chat_.size() == maxLinesPerTick) chat_.erase(chat_.begin());
        chat_.push_back(line);
    });
}

void MatchRecorder::update(Time unixTime) {
    if (matchSerial_ != host_.matchSerial() || folder_ != host_.options().recordFolder) begin();
    const Match& match = host_.match();
    if (std::exchange(tick_, match.tick()) == match.tick()) return recorder_.flush();
    recorder_.record(match.view(), {unixTime, chat_});
    chat_.clear();
}

void MatchRecorder::begin() {
    const HostOptions& options = host_.options();
    const MatchRules& rules = host_.match().rules();
    matchSerial_ = host_.matchSerial();
    folder_ = options.recordFolder;
    if (folder_.empty() || rules.isLobby) return recorder_.endMatch();
    recorder_.beginMatch(folder_,
                         {.serverName = options.name,
                          .mode = host_.match().standing().mode,
                          .isSwarm = rules.swarm > 0,
                          .settings = settingsOf(rules, options.scheme)},
                         fileStem_);
}

}  // namespace seeker
