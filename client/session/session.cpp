#include "client/session/session.hpp"

#include <fmt/format.h>

#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

constexpr Time closingDeadline = 500ms;
constexpr Time keepAliveInterval = 200ms;
constexpr Time shortestTimeout = 200ms;
constexpr Time longestTimeout = 1h;
/// So that a flood cannot keep update() from returning.
constexpr int maxEventsPerUpdate = 16384;

}  // namespace

Session::Session(SessionOptions options, Transport& transport, Time now)
    : options_(std::move(options)),
      transport_(transport),
      now_(now),
      lastHeardAt_(now),
      lastSentAt_(now),
      timeout_(options_.connectTimeout) {}

void Session::update(Time now) {
    now_ = now;
    for (int count = 0; count < maxEventsPerUpdate && state_ != SessionState::Ended; ++count) {
        const std::optional<TransportEvent> event = transport_.poll(now);
        if (!event) break;
        onEvent(*event);
    }
    if (state_ == SessionState::Ended) return;
    if (replica_ && !closingSince_) {
        play();
    } else if (server_ && !closingSince_ && now - lastSentAt_ >= keepAliveInterval) {
        packet_ = {};
        sendPacket();
    }
    transport_.flush(now);
    enforceDeadlines();
}

void Session::play() {
    cockpit_.holdFire(board_.match().standing.isOver);
    feed_->advance(now_, [this] { return cockpit_.nextInput(*replica_); });
    if (replica_->isLive()) state_ = SessionState::Playing;
    std::vector<ProjectileId>& failed = replica_->replay().failedChecks();
    for (const ProjectileId id : failed) {
        // A server that sends false checks and acknowledges nothing must not fill our memory.
        if (transport_.reliableBacklog(server_.value_or(0)) > maxReliableBytes) break;
        send(DesyncReport{feed_->epoch().value_or(0), id});
    }
    stats_.desyncs += failed.size();
    failed.clear();
    if (feed_->fillPacket(packet_, now_)) sendPacket();
}

void Session::onEvent(const TransportEvent& event) {
    lastHeardAt_ = now_;
    if (event.kind == TransportEvent::Kind::Connected) {
        server_ = event.peer;
        send(Hello{.name = cleanText(options_.name, maxNameCharacters), .isSpectator = options_.isSpectator});
    } else if (event.kind == TransportEvent::Kind::Disconnected) {
        end(closingSince_ ? endReason_ : "The server closed the connection.");
    } else if (event.delivery == Delivery::Datagram) {
        if (feed_) feed_->receive(event.bytes, now_);
    } else {
        stats_.breakdown.addBits(ByteKind::Reliable, event.bytes.size() * 8);
        const std::optional<Message> message = decodeMessage(event.bytes);
        if (message && std::visit([this](const auto& content) { return on(content); }, *message)) return;
        ++stats_.refusedPackets;
        // Without the arena there is no going on, and waiting would only end in a time-out.
        const bool isSetup = !event.bytes.empty() && event.bytes[0] == Message{Setup{}}.index();
        if (!replica_ || isSetup) end("The server sent a map or weapons that this game cannot use.");
    }
}

bool Session::on(const Farewell& farewell) {
    if (closingSince_) return true;
    // Staying a moment lets the transport acknowledge it, which is what the server waits for.
    closingSince_ = now_;
    endReason_ = cleanText(farewell.reason, maxLineCharacters);
    if (endReason_.empty()) endReason_ = "The server closed the connection.";
    return true;
}

bool Session::on(const Welcome& welcome) {
    serverName_ = cleanText(welcome.serverName, maxLineCharacters);
    timeout_ =
        std::clamp<Time>(std::chrono::milliseconds{welcome.timeoutMs}, shortestTimeout, longestTimeout);
    return true;
}

bool Session::on(const Challenge& challenge) {
    // One is all that a server needs, and each costs the client milliseconds.
    if (std::exchange(wasAskedForPassword_, true)) return false;
    if (options_.password.empty()) {
        leave(now_);
        endReason_ = "This server needs a password.";
    } else {
        send(Answer{prove(stretchPassword(options_.password, challenge.salt), challenge.nonce)});
    }
    return true;
}

bool Session::on(const ChatLine& line) {
    board_.post(line);
    return true;
}

bool Session::on(const MatchNotice& notice) {
    board_.post(notice);
    return true;
}

bool Session::on(const Setup& setup) {
    state_ = SessionState::Downloading;
    feed_.reset();
    replica_.reset();
    scenes_ = {};
    board_.startMatch();
    download_.emplace(setup);
    return true;
}

bool Session::on(const MapPiece& piece) {
    if (!download_ || !download_->add(piece)) return false;
    if (!download_->isWhole()) return true;
    std::shared_ptr<const Arena> arena = download_->unpack();
    if (!arena) return false;
    arena_ = std::move(arena);
    const Setup& setup = download_->setup();
    replica_ = std::make_unique<Replica>(*arena_, options_.onTickShown);
    feed_ = std::make_unique<NetworkFeed>(*replica_, setup.serial, stats_);
    if (options_.hasAutopilot) {
        cockpit_.setPilot(setup.isSwarm ? makeWanderer(options_.autopilotSeed)
                                        : makeFighter(BotSkill::Normal, options_.autopilotSeed));
    }
    send(Ready{setup.serial});
    download_.reset();
    return true;
}

bool Session::on(const RosterChange& change) {
    board_.post(change);
    return true;
}

bool Session::on(const KillNotice& notice) {
    for (const Kill& kill : notice.kills) {
        if (!arena_ || kill.weapon >= arena_->rules.size()) return false;
        board_.post(kill);
    }
    return true;
}

void Session::enforceDeadlines() {
    const double seconds = toMs(timeout_) / 1000;
    if (closingSince_) {
        if (now_ - *closingSince_ >= closingDeadline) end(endReason_);
    } else if (now_ - lastHeardAt_ > timeout_) {
        end(state_ == SessionState::Connecting
                ? fmt::format("No answer from the server in {:g} s. Check the address and the port.", seconds)
                : fmt::format("Timed out: nothing came from the server for {:g} s.", seconds));
    }
}

void Session::say(std::string_view text) {
    if (state_ == SessionState::Connecting || state_ == SessionState::Ended) return;
    send(Say{cleanText(text, maxChatCharacters)});
}

double Session::secondsUntil(Tick tick) const {
    if (!replica_) return 0;
    return std::max(0.0, (static_cast<double>(tick) - replica_->displayTime()) * arena_->tickMs / 1000);
}

void Session::leave(Time now) {
    if (state_ == SessionState::Ended || closingSince_) return;
    closingSince_ = now;
    if (!server_) {
        end({});
        return;
    }
    transport_.disconnect(*server_);
    transport_.flush(now);
}

void Session::end(std::string reason) {
    state_ = SessionState::Ended;
    endReason_ = std::move(reason);
    transport_.flush(now_);
    if (server_) transport_.drop(*server_);
}

void Session::send(const Message& message) {
    if (server_) transport_.send(*server_, Delivery::Reliable, encodeMessage(message));
}

void Session::sendPacket() {
    writer_.rewind();
    writeInputPacket(writer_, packet_);
    if (server_) transport_.send(*server_, Delivery::Datagram, writer_.bytes());
    lastSentAt_ = now_;
}

Time Session::nextDeadline() const {
    // Transports retransmit only when they are called.
    constexpr Time idleInterval = 10ms;
    if (!replica_ || closingSince_ || state_ == SessionState::Ended) return now_ + idleInterval;
    return std::max(feed_->nextDeadline(), now_ + 100us);
}

float Session::downloadedShare() const {
    if (download_) return download_->share();
    return replica_ ? 1 : 0;
}

NetStats Session::stats() const {
    NetStats stats = stats_;
    stats.bytesDown = transport_.traffic().bytesReceived;
    stats.bytesUp = transport_.traffic().bytesSent;
    return stats;
}

const Scene& Session::buildScene(const SceneRequest& request) {
    static const Scene nothing;
    return state_ == SessionState::Playing ? scenes_.build(*replica_, now_, request, cockpit_.pendingInput())
                                           : nothing;
}

const Frame& Session::frame() const {
    static const Frame none;
    return replica_ ? replica_->newestFrame() : none;
}

Input Session::sentInput() const {
    return replica_ ? replica_->predictor().inputAt(replica_->predictor().newestInputTick()) : Input{};
}

const Body* Session::predictedShip() const {
    const Body* ship = replica_ ? replica_->predictor().newestShip() : nullptr;
    return ship != nullptr && ship->isAlive() ? ship : nullptr;
}

}  // namespace seeker
