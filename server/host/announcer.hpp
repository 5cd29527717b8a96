#pragma once

#include <functional>

#include "server/host/connection.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// Tells everyone in the match of what changes slowly: scores, pings, kills, props, votes and chat.
class Announcer {
public:
    using ChatListener = std::function<void(const ChatLine&)>;

    /// Both must outlive it.
    Announcer(Transport& transport, const Connections& connections)
        : transport_(transport), connections_(connections) {}

    void setChatListener(ChatListener listener) { chatListener_ = std::move(listener); }
    void send(const Connection& connection, const Message& message);
    /// To all who have been admitted, even those who are fetching the next map; or to the line's team.
    void say(const ChatLine& line);

    /// Passes a player's line on, cleaned, and returns it. Returns nothing if it was empty or came too soon.
    std::optional<std::string> relay(Connection& speaker, Team team, const Say& line, Time now);
    /// As say() for a join or a leave, unless there have been so many that they would drown the chat.
    void sayInPassing(std::string text, Time now);

    /// Brings a newcomer up to what the others have been told.
    void introduce(const Connection& connection);
    /// Call it after every step, for its kills and feats.
    void noteStep(const Match& match);
    /// Call it on every tick, also while no step is made.
    void announce(const Match& match, const std::optional<NextMatch>& next, const Evening& evening);
    void announce(const Ballot& ballot, Time now);
    /// For when a player's wins or readiness have changed.
    void refreshRoster() { rosterVersion_.reset(); }
    /// Clients forget the roster with each Setup.
    void startMatch();

private:
    void announceKills(const Match& match);
    /// Sends one player those of `kills_` that it has not been told.
    void sendKills(const Connection& connection);
    void flushKills(Tick tick);
    void announceProps(const Match& match);
    void sendBallot(const Connection& connection);
    void announcePings(const Match& match);
    void announceRoster(const Match& match);
    void sendToPlayers(const Message& message);

    Transport& transport_;
    const Connections& connections_;
    ChatListener chatListener_;
    /// These two are as a player has them who has been told all of `kills_`.
    std::vector<PlayerRecord> roster_;
    MatchNotice notice_;
    std::optional<std::uint64_t> rosterVersion_;
    /// In a busy fight, kills share a message. Only those that it concerns are told of one at once.
    std::vector<Kill> kills_;
    std::map<PeerId, std::size_t> toldKillCounts_;
    Tick killsFlushedTick_ = noTick;
    /// The props as last announced, and the feats since.
    PropsNotice props_;
    Tick propsTick_ = noTick;
    Ballot ballot_;
    Allowance ballots_{2, std::chrono::milliseconds{250}};
    Allowance passingLines_{10, std::chrono::seconds{2}};
    /// By slot, as last announced.
    std::array<std::int32_t, maxSlots> pingsMs_{};
};

}  // namespace seeker
