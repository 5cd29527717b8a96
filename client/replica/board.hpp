#pragma once

#include <utility>
#include <vector>

#include "shared/protocol/messages.hpp"

namespace seeker {

/// The most that is kept of a line from the server.
inline constexpr int maxLineCharacters = 250;

struct PostedKill {
    Kill kill;
    /// Those that it names, as they were. By the time that it is shown, others may have their slots.
    std::vector<PlayerRecord> parties;
};

[[nodiscard]] PostedKill withParties(const Kill& kill, std::span<const PlayerRecord> roster);

/// What a feed says between ticks: who plays, how the match stands, props, votes, kills and chat. All text
/// comes out clean.
class Board {
public:
    /// Forgets all but the chat, which goes on from match to match.
    void startMatch();
    void post(RosterChange change);
    void post(const MatchNotice& notice);
    void post(const PingNotice& notice);
    void post(const PropsNotice& notice);
    void post(const Ballot& ballot);
    /// It counts toward the scores.
    void post(const Kill& kill);
    void post(const ChatLine& line);

    /// In the order of slots.
    [[nodiscard]] const std::vector<PlayerRecord>& roster() const { return roster_; }
    [[nodiscard]] const MatchNotice& match() const { return match_; }
    [[nodiscard]] const Props& props() const { return props_; }
    [[nodiscard]] const Ballot& ballot() const { return ballot_; }
    /// These three give what has come since the last call, up to a limit.
    [[nodiscard]] std::vector<ChatLine> takeChat() { return std::exchange(chat_, {}); }
    [[nodiscard]] std::vector<PostedKill> takeKills() { return std::exchange(kills_, {}); }
    [[nodiscard]] std::vector<Feat> takeFeats() { return std::exchange(feats_, {}); }

private:
    std::vector<PlayerRecord> roster_;
    MatchNotice match_;
    Props props_;
    Ballot ballot_;
    std::vector<Feat> feats_;
    std::vector<PostedKill> kills_;
    std::vector<ChatLine> chat_;
};

}  // namespace seeker
