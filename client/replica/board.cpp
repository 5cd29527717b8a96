#include "client/replica/board.hpp"

#include <algorithm>

#include "shared/content/player_text.hpp"
#include "shared/protocol/roster_change.hpp"
#include "shared/sim/scoring.hpp"

namespace seeker {
namespace {

constexpr std::size_t maxUnreadKills = 1024;
constexpr std::size_t maxUnreadFeats = 256;
constexpr std::size_t maxUnreadChatLines = 256;

}  // namespace

PostedKill withParties(const Kill& kill, std::span<const PlayerRecord> roster) {
    PostedKill posted{kill};
    std::ranges::copy_if(roster, std::back_inserter(posted.parties), [&kill](const PlayerRecord& player) {
        return player.slot == kill.killer || player.slot == kill.victim;
    });
    return posted;
}

void Board::startMatch() {
    roster_.clear();
    kills_.clear();
    match_ = {};
    props_ = {};
    ballot_ = {};
    feats_.clear();
}

void Board::post(RosterChange change) {
    for (PlayerRecord& player : change.changed) player.name = cleanText(player.name, maxNameCharacters);
    applyChange(roster_, change);
}

void Board::post(const MatchNotice& notice) {
    match_ = notice;
    if (match_.next) match_.next->mapName = cleanText(match_.next->mapName, maxNameCharacters);
    for (std::string& name : match_.spectators) name = cleanText(name, maxNameCharacters);
}

void Board::post(const PingNotice& notice) {
    for (const Ping& ping : notice.pings) {
        const auto player = std::ranges::lower_bound(roster_, ping.slot, {}, &PlayerRecord::slot);
        if (player != roster_.end() && player->slot == ping.slot) player->pingMs = ping.ms;
    }
}

void Board::post(const PropsNotice& notice) {
    props_ = notice.props;
    if (feats_.size() < maxUnreadFeats) feats_.insert(feats_.end(), notice.feats.begin(), notice.feats.end());
}

void Board::post(const Ballot& ballot) {
    ballot_ = ballot;
    for (BallotMap& map : ballot_.maps) map.title = cleanText(map.title, maxNameCharacters);
}

void Board::post(const Kill& kill) {
    scoreKill(kill, roster_, match_.standing);
    if (kills_.size() < maxUnreadKills) kills_.push_back(withParties(kill, roster_));
}

void Board::post(const ChatLine& line) {
    if (chat_.size() >= maxUnreadChatLines) chat_.erase(chat_.begin());
    chat_.push_back({cleanText(line.name, maxNameCharacters), line.team,
                     cleanText(line.text, maxLineCharacters), line.isForTeam});
}

}  // namespace seeker
