#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/host/admission.hpp"
#include "server/host/announcer.hpp"
#include "server/host/director.hpp"
#include "server/host/host_options.hpp"
#include "server/host/stage.hpp"
#include "shared/net/sealed_transport.hpp"
#include "shared/sim/pausable_clock.hpp"

namespace seeker {

/// Since the host began.
struct HostTotals {
    std::uint64_t ticks = 0;
    /// Live projectiles, summed over ticks.
    std::uint64_t projectileTicks = 0;
    std::uint64_t desyncs = 0;
    /// Malformed or out of place, and dropped.
    std::uint64_t refusedPackets = 0;
    /// Dropped because their seal did not open, or had been seen before.
    std::uint64_t forgedPackets = 0;
    std::uint64_t repeatedPackets = 0;
    /// Not counting those who took over a seat that was being held for them.
    std::uint64_t joins = 0;
    /// Players who came back to their seat.
    std::uint64_t returns = 0;
};

enum class MatchPhase : std::uint8_t { Lobby, Playing, Paused, Over };
/// Indexed by MatchPhase.
inline constexpr auto phaseNames = std::to_array<std::string_view>({"lobby", "playing", "paused", "over"});

/// Steps the match and its replication, and hands each peer's packets to the part that they concern. Its
/// owner supplies time and a transport.
class Host {
public:
    /// Hears of joins, refusals, leaves, chat and new matches, a line each.
    using Log = std::function<void(const std::string&)>;

    /// The transport must outlive the host, which seals all that it sends over it.
    Host(HostOptions options, std::shared_ptr<const Arena> arena, Transport& transport, Log log = {});

    /// Takes in what has arrived. Call it whenever the transport has news, and before each tick.
    void receive(Time now);
    /// One step of the match, unless it is paused, and the updates that follow from it, flushed.
    void tick(Time now);
    /// Tells everyone why, and starts to close. Keep calling receive() until connectionCount() is 0.
    void shutDown(Time now, const Dismissal& dismissal);
    /// For after the last tick, so that destroying the host need not wait for a map that is being read.
    [[nodiscard]] Chores takeUnfinishedChores();

    /// Starts another match, or its lobby. Players fetch its map, if they lack it, and play on without
    /// reconnecting.
    void changeMatch(Time now, std::shared_ptr<const Venue> venue, const MatchRules& rules);
    /// The same, by the options' rules and with the next seed.
    void startNextMatch(Time now, std::shared_ptr<const Venue> venue);
    /// The same on this map, and past any lobby.
    void startPlaying(Time now);
    /// Until it is resumed, or another match starts.
    void setPaused(Time now, bool isPaused);
    /// The player stays on that team in later matches too.
    void movePlayer(PeerId peer, Team team);
    void setScheme(Scheme scheme);
    /// The match goes on, with the new bots, limits and scheme. The other rules and the rate wait for the
    /// next one.
    void setOptions(HostOptions options);
    void setDoorkeeper(Admission::Doorkeeper doorkeeper) { admission_.setDoorkeeper(std::move(doorkeeper)); }
    /// It puts a mode that the players have voted for into the options, in place of the host itself.
    void setModeSetter(std::function<void(GameMode)> setter) { setMode_ = std::move(setter); }
    /// It hears each line that is for everyone. May be empty.
    void setChatListener(Announcer::ChatListener listener) {
        announcer_.setChatListener(std::move(listener));
    }
    /// Tells the peer why, and closes its connection. Its game will not come back by itself.
    void kick(Time now, PeerId peer, const std::string& reason);
    /// A chat line from the server itself.
    void say(const std::string& text) { announcer_.say({.text = text}); }

    /// Whether a tick would serve nobody: no one is connected, and there is no swarm to keep up.
    [[nodiscard]] bool isIdle() const { return connections_.empty() && match().rules().swarm == 0; }
    [[nodiscard]] MatchPhase phase() const;
    /// None unless this match has teams, and the player is on one.
    [[nodiscard]] Team teamOf(const Connection& connection) const;
    [[nodiscard]] int admittedCount() const { return admission_.takenPlaces(); }

    /// Changes with each match, and each lobby.
    [[nodiscard]] std::uint16_t matchSerial() const { return stage_->setup.serial; }
    [[nodiscard]] Match& match() { return stage_->match; }
    [[nodiscard]] const Match& match() const { return stage_->match; }
    [[nodiscard]] const std::shared_ptr<const Venue>& venue() const { return stage_->venue; }
    [[nodiscard]] SealedTransport& transport() { return transport_; }
    [[nodiscard]] const HostOptions& options() const { return options_; }
    [[nodiscard]] const HostTotals& totals() const { return totals_; }
    [[nodiscard]] std::size_t connectionCount() const { return connections_.size(); }
    [[nodiscard]] const Connections& connections() const { return connections_; }

private:
    void onEvent(Connection& connection, const TransportEvent& event, Time now);
    void onReceived(Connection& connection, const TransportEvent& event, Time now);
    void onForged(Connection& connection, Delivery delivery, Time now);
    /// These return false for what is malformed or out of place.
    bool onDatagram(Connection& connection, std::span<const std::uint8_t> bytes, Time now);
    bool onMessage(Connection& connection, const Message& message, Time now);
    bool onSay(Connection& connection, const Say& say, Time now);
    bool onReady(Connection& connection, const Ready& ready, Time now);
    bool onWish(Connection& connection, const Wish& wish, Time now);

    void step(Time now);
    void keepPlayersWaiting(Time now);
    void changeStage(Time now, std::shared_ptr<const Venue> venue, MatchRules rules, bool isLobby);
    [[nodiscard]] MatchRules nextRules() const;

    void carryOut(const Admission::Verdict& verdict, Connection& connection, Time now);
    void welcome(Connection& connection, const Admission::Granted& grant, Time now);
    void beginEvening(Time now);
    void takeOver(Connection& connection, Connection& predecessor, Time now);
    void sendSetup(Connection& connection, Time now);
    void serveDownloads(Time now);
    void leaveMatch(Connection& connection);
    void close(Connection& connection, const Dismissal& dismissal, Time now);
    void sendOff(Connection& connection, const Dismissal& dismissal, Time now);
    void enforceDeadlines(Time now);

    void noteLeaving(const Connection& connection, Time now);
    void note(const Connection& connection, std::string_view what) const;

    HostOptions options_;
    SealedTransport transport_;
    Log log_;
    Chores chores_{transport_.runsInRealTime()};
    std::unique_ptr<Stage> stage_;
    Connections connections_;
    Announcer announcer_{transport_, connections_};
    Admission admission_{transport_, connections_};
    Director director_{options_, connections_, *stage_, chores_, log_};
    std::function<void(GameMode)> setMode_ = [this](GameMode mode) { options_.match.mode = mode; };
    /// Whether anyone has flown in this match.
    bool wasFlown_ = false;
    /// Replication runs on this, so that a pause looks like no loss or delay.
    PausableClock matchClock_;
    InputPacket packet_;
    HostTotals totals_;
};

}  // namespace seeker
