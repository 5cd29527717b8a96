#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/feed/network_feed.hpp"
#include "client/recording/scribe.hpp"
#include "client/replica/scene_builder.hpp"
#include "client/session/arena_fetcher.hpp"
#include "client/session/cockpit.hpp"
#include "client/session/server_link.hpp"
#include "shared/sim/events.hpp"
#include "shared/sim/pausable_clock.hpp"

namespace seeker {

struct SessionOptions {
    std::string name = "Pilot";
    std::string password;
    /// Watches, with no ship.
    bool isSpectator = false;
    /// Flies by itself: it fights, or wanders under the standard load.
    bool hasAutopilot = false;
    std::uint64_t autopilotSeed = 1;
    BotSkill autopilotSkill = BotSkill::Normal;
    Techniques techniques;
    /// How long the server has to answer. After that, the server's own time-out holds.
    Time connectTimeout = std::chrono::seconds{8};
    TickObserver onTickShown;
    /// Where maps are kept between games, and the token of the seat, for after a crash. Empty for nowhere.
    std::filesystem::path cacheFolder;
    /// Tells this server's seat from others' there.
    std::string serverAddress;
    /// Clients of one thread may share one, so that their password is stretched once. May be null.
    std::shared_ptr<PasswordStretcher> stretcher;
    /// Where each match is recorded; empty for nowhere.
    std::filesystem::path recordFolder;
    /// The Unix time at the zero of the session's clock, for recordings.
    Time unixOffset{};
};

enum class SessionState : std::uint8_t { Connecting, Downloading, Playing, Ended };

/// One client's stay on one server, from connecting to leaving. Its owner supplies time and a transport.
class Session {
public:
    /// The transport must outlive the session.
    Session(SessionOptions options, Transport& transport, Time now);

    /// Takes in what has arrived, advances the clocks, and sends the inputs that are due.
    /// Call it every frame; without frames, whenever the transport has news and at nextDeadline().
    void update(Time now);
    [[nodiscard]] Time nextDeadline() const;

    /// The controls as they are held now. A press of fire or flare counts even if released before the next
    /// tick.
    void setControls(const Input& controls) { cockpit_.setControls(controls); }
    void setTechniques(const Techniques& techniques);
    /// It takes effect in the middle of a match too.
    void setRecordFolder(const std::filesystem::path& folder);
    /// Chat. It comes back through takeChat().
    void say(std::string_view text, bool isForTeam = false);
    /// What comes of it shows in the roster or the ballot; a refusal, in the chat.
    void ask(const Wish& wish);
    /// These two ask for the opposite of what holds now, where the match has such a choice.
    void toggleReady();
    void changeTeam();
    /// Says goodbye. The session has ended, with no reason, once the server answers or half a second has
    /// passed.
    void leave(Time now);

    [[nodiscard]] SessionState state() const { return link_.hasEnded() ? SessionState::Ended : state_; }
    /// Why it ended, in words for the player; empty after leave().
    [[nodiscard]] const std::string& endReason() const { return link_.endReason(); }
    /// Whether the server asked for a password. If the session then ended while connecting, that is why.
    [[nodiscard]] bool wasAskedForPassword() const { return link_.wasAskedForPassword(); }
    /// Set while the server cannot be heard, and the session tries to get back to it.
    [[nodiscard]] const std::optional<Interruption>& interruption() const { return link_.interruption(); }
    [[nodiscard]] float downloadedShare() const { return fetcher_.share(); }
    [[nodiscard]] const std::string& serverName() const { return serverName_; }
    /// Null until the first download is whole; another object after each change of map or weapons.
    [[nodiscard]] std::shared_ptr<const Arena> arena() const { return arena_; }
    [[nodiscard]] const std::vector<PlayerRecord>& roster() const { return board_.roster(); }
    /// Null for a spectator, and until the roster has come.
    [[nodiscard]] const PlayerRecord* ownRecord() const;
    /// The mode, the limits, the result, the next map and who is watching.
    [[nodiscard]] const MatchNotice& match() const { return board_.match(); }
    [[nodiscard]] const Props& props() const { return board_.props(); }
    [[nodiscard]] const Ballot& ballot() const { return board_.ballot(); }
    /// Until a tick of the server's, such as the end of the match; never below 0.
    [[nodiscard]] double secondsUntil(Tick tick) const;
    /// These three give what has come since the last call.
    [[nodiscard]] std::vector<ChatLine> takeChat() { return board_.takeChat(); }
    [[nodiscard]] std::vector<PostedKill> takeKills() { return board_.takeKills(); }
    [[nodiscard]] std::vector<Feat> takeFeats() { return board_.takeFeats(); }
    [[nodiscard]] NetStats stats() const;

    /// The frame to draw at the time of the last update(). Empty unless playing.
    [[nodiscard]] const Scene& buildScene(const SceneRequest& request);
    [[nodiscard]] const Scene& lastScene() const { return scenes_.last(); }
    /// The newest bodies known; empty unless playing.
    [[nodiscard]] const Frame& frame() const;
    /// The newest input that has been sent, the autopilot's included.
    [[nodiscard]] Input sentInput() const;
    /// The player's ship as of the newest input; null while it is dead.
    [[nodiscard]] const Body* predictedShip() const;
    /// Null while there is no arena to play on.
    [[nodiscard]] const Replica* replica() const { return replica_.get(); }
    [[nodiscard]] ServerLink& link() { return link_; }
    [[nodiscard]] Recorder& recorder() { return recorder_; }

private:
    void onReceived(const TransportEvent& event);
    /// These return false for what is out of place.
    bool on(const Farewell& farewell);
    bool on(const Welcome& welcome);
    bool on(const ComeBack& comeBack);
    bool on(const Hearing& hearing);
    bool on(const ChatLine& line);
    bool on(const MatchNotice& notice);
    bool on(const Setup& setup);
    bool on(const MapPiece& piece);
    bool on(const RosterChange& change);
    bool on(const KillNotice& notice);
    bool on(const PingNotice& notice);
    bool on(const PropsNotice& notice);
    bool on(const Ballot& ballot);
    /// What only clients send.
    template <class Other>
    bool on(const Other& /*message*/) {
        return false;
    }

    void leaveMatch();
    void fetchArena();
    void startScribe();
    void play();
    void sendPacket();

    SessionOptions options_;
    NetStats stats_;
    Chores chores_;
    ServerLink link_;
    ArenaFetcher fetcher_;
    SessionState state_ = SessionState::Connecting;
    Time now_;
    /// The feed and the scenes run on this, so that a pause looks like no loss or delay.
    PausableClock matchClock_;
    Time lastSentAt_;
    /// When the feed last had a datagram.
    std::optional<Time> lastUpdateAt_;
    std::string serverName_;

    std::shared_ptr<const Arena> arena_;
    /// Both are there, or neither.
    std::unique_ptr<Replica> replica_;
    std::unique_ptr<NetworkFeed> feed_;
    Recorder recorder_{Scribe::chunkLength};
    /// Null unless this match is recorded.
    std::unique_ptr<Scribe> scribe_;
    SceneBuilder scenes_;
    Cockpit cockpit_;
    Board board_;
    InputPacket packet_;
    BitWriter writer_;
};

}  // namespace seeker
