#include "client/session/session.hpp"

#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

/// Seldom enough for a slow link, yet a server can tell within a second that the game still runs.
constexpr Time keepAliveInterval = 300ms;
constexpr std::uintmax_t mostStoredSeats = 256;
constexpr const char* unusableArena = "The server sent a map or weapons that this game cannot use.";

std::filesystem::path cacheWithin(const SessionOptions& options, const char* name) {
    return options.cacheFolder.empty() ? "" : options.cacheFolder / name;
}

FileCache storedSeats(const SessionOptions& options) {
    return {cacheWithin(options, "seats"), mostStoredSeats * FileCache::blockBytes};
}

Digest seatNameOf(const SessionOptions& options) {
    const std::string name = options.serverAddress + ' ' + options.name;
    return digestOf(std::vector<std::uint8_t>(name.begin(), name.end()));
}

ServerLink::Options linkOptionsOf(const SessionOptions& options) {
    Join join{cleanText(options.name, maxNameCharacters), options.isSpectator};
    if (const auto stored = storedSeats(options).read(seatNameOf(options), sizeof(SeatToken)))
        std::ranges::copy(*stored, join.token.emplace().begin());
    return {std::move(join), options.password, options.connectTimeout, options.stretcher};
}

}  // namespace

Session::Session(SessionOptions options, Transport& transport, Time now)
    : options_(std::move(options)),
      chores_(transport.runsInRealTime()),
      link_(linkOptionsOf(options_), transport, chores_, stats_, now),
      fetcher_(chores_, cacheWithin(options_, "maps")),
      now_(now),
      lastSentAt_(now) {}

void Session::update(Time now) {
    now_ = now;
    link_.receive(now, [this](const TransportEvent& event) { onReceived(event); });
    if (link_.hasEnded()) return scribe_.reset();
    if (link_.isSeated()) fetchArena();
    if (replica_ && !matchClock_.isPaused()) {
        play();
    } else if (now - lastSentAt_ >= keepAliveInterval) {
        packet_ = {};
        sendPacket();
    }
    link_.advance(fetcher_.isDownloading());
}

void Session::fetchArena() {
    ArenaFetcher::Progress progress = fetcher_.advance();
    if (const auto* request = std::get_if<MapRequest>(&progress)) link_.send(*request);
    if (std::holds_alternative<ArenaFetcher::Unusable>(progress)) link_.leave(now_, unusableArena);
    auto* const arena = std::get_if<std::shared_ptr<const Arena>>(&progress);
    if (arena == nullptr) return;
    arena_ = std::move(*arena);
    const Setup& setup = fetcher_.setup();
    replica_ = std::make_unique<Replica>(*arena_, options_.onTickShown);
    replica_->setTechniques(options_.techniques);
    feed_ = std::make_unique<NetworkFeed>(*replica_, setup.serial, stats_);
    if (options_.hasAutopilot) {
        cockpit_.setPilot(setup.isSwarm ? makeWanderer(options_.autopilotSeed)
                                        : makeFighter(options_.autopilotSkill, options_.autopilotSeed),
                          !setup.isSwarm);
    }
    startScribe();
    link_.send(Ready{setup.serial});
}

void Session::setRecordFolder(const std::filesystem::path& folder) {
    if (folder == options_.recordFolder) return;
    options_.recordFolder = folder;
    startScribe();
}

void Session::startScribe() {
    scribe_.reset();
    if (!replica_ || options_.recordFolder.empty()) return;
    const RecordingFacts facts{
        .serverName = serverName_, .isSwarm = fetcher_.setup().isSwarm, .pilot = options_.name};
    scribe_ = std::make_unique<Scribe>(
        Scribe::Options{options_.recordFolder, facts, [this] { return now_ + options_.unixOffset; }},
        *replica_, board_, recorder_);
}

void Session::play() {
    cockpit_.holdFire(board_.match().standing.isOver);
    feed_->advance(matchClock_.at(now_),
                   [this] { return cockpit_.nextInput(*replica_, props(), matchClock_.at(now_)); });
    if (replica_->isLive()) state_ = SessionState::Playing;
    std::vector<ProjectileId>& failed = replica_->replay().failedChecks();
    for (const ProjectileId id : failed) {
        // A server that sends false checks and acknowledges nothing must not fill our memory.
        if (link_.transport().reliableBacklog(link_.peer()) > maxReliableBytes) break;
        if (link_.isSeated()) link_.send(DesyncReport{feed_->epoch().value_or(0), id});
    }
    stats_.desyncs += failed.size();
    failed.clear();
    if (feed_->fillPacket(packet_, matchClock_.at(now_))) sendPacket();
}

void Session::onReceived(const TransportEvent& event) {
    if (event.delivery == Delivery::Datagram) {
        if (!feed_ || !link_.isSeated()) return;
        feed_->receive(event.bytes, event.number, matchClock_.at(now_));
        lastUpdateAt_ = now_;
        return;
    }
    stats_.breakdown.addBits(ByteKind::Reliable, (event.bytes.size() + sealTagBytes) * 8);
    const std::optional<Message> message = decodeMessage(event.bytes);
    // Without the arena there is no going on, and waiting would only end in a time-out.
    const bool isVital = !replica_ || (!event.bytes.empty() && event.bytes[0] == Message{Setup{}}.index());
    if (message && std::visit([this](const auto& content) { return on(content); }, *message)) {
        if (scribe_) scribe_->post(*message);
        return;
    }
    ++stats_.refusedPackets;
    if (isVital) link_.leave(now_, unusableArena);
}

bool Session::on(const Farewell& farewell) {
    link_.on(farewell);
    return true;
}

bool Session::on(const ComeBack& comeBack) {
    link_.on(comeBack);
    return true;
}

bool Session::on(const Hearing& hearing) {
    link_.on(hearing);
    return true;
}

bool Session::on(const Welcome& welcome) {
    if (link_.isSeated()) return false;
    link_.on(welcome);
    serverName_ = cleanText(welcome.serverName, maxLineCharacters);
    // The numbers of a new connection show no gap.
    if (const std::optional<Time> since = std::exchange(lastUpdateAt_, std::nullopt))
        stats_.updatesLost += static_cast<std::uint64_t>((now_ - *since) / arena_->tickLength());
    leaveMatch();
    fetcher_.stop();
    if (!options_.cacheFolder.empty()) {
        chores_.run([seats = storedSeats(options_), name = seatNameOf(options_), token = welcome.token] {
            seats.write(name, token);
        });
    }
    return true;
}

bool Session::on(const ChatLine& line) {
    board_.post(line);
    return true;
}

bool Session::on(const PropsNotice& notice) {
    board_.post(notice);
    return true;
}

bool Session::on(const Ballot& ballot) {
    board_.post(ballot);
    return true;
}

bool Session::on(const MatchNotice& notice) {
    const bool isNewLobby = notice.standing.isLobby && !match().standing.isLobby;
    if (isNewLobby && options_.hasAutopilot && !options_.isSpectator) ask({.isReady = true});
    board_.post(notice);
    matchClock_.setPaused(notice.evening.isPaused, now_);
    if (notice.evening.isPaused) lastUpdateAt_.reset();
    return true;
}

bool Session::on(const Setup& setup) {
    leaveMatch();
    fetcher_.begin(setup);
    return true;
}

void Session::leaveMatch() {
    state_ = SessionState::Downloading;
    scribe_.reset();
    feed_.reset();
    replica_.reset();
    lastUpdateAt_.reset();
    scenes_ = {};
    matchClock_.setPaused(false, now_);
    board_.startMatch();
}

bool Session::on(const MapPiece& piece) {
    return fetcher_.add(piece);
}

bool Session::on(const RosterChange& change) {
    board_.post(change);
    return true;
}

bool Session::on(const PingNotice& notice) {
    board_.post(notice);
    return true;
}

bool Session::on(const KillNotice& notice) {
    for (const Kill& kill : notice.kills) {
        if (!arena_ || kill.weapon >= arena_->rules.size()) return false;
        board_.post(kill);
    }
    return true;
}

void Session::setTechniques(const Techniques& techniques) {
    options_.techniques = techniques;
    if (replica_) replica_->setTechniques(techniques);
}

void Session::say(std::string_view text, bool isForTeam) {
    if (link_.isSeated()) link_.send(Say{cleanText(text, maxChatCharacters), isForTeam});
}

void Session::ask(const Wish& wish) {
    if (link_.isSeated()) link_.send(wish);
}

void Session::toggleReady() {
    const PlayerRecord* own = ownRecord();
    if (own != nullptr && match().standing.isLobby) ask({.isReady = !own->isReady});
}

void Session::changeTeam() {
    const PlayerRecord* own = ownRecord();
    if (own != nullptr && match().standing.sides() == Sides::Two) ask({.team = rivalOf(own->team)});
}

const PlayerRecord* Session::ownRecord() const {
    const auto own =
        std::ranges::find(roster(), replica_ ? replica_->ownSlot() : noSlot, &PlayerRecord::slot);
    return own != roster().end() ? &*own : nullptr;
}

double Session::secondsUntil(Tick tick) const {
    if (!replica_) return 0;
    return std::max(0.0, (static_cast<double>(tick) - replica_->displayTime()) * arena_->tickMs / 1000);
}

void Session::leave(Time now) {
    link_.leave(now);
}

void Session::sendPacket() {
    writer_.rewind();
    writeInputPacket(writer_, packet_);
    link_.sendDatagram(writer_.bytes());
    lastSentAt_ = now_;
}

Time Session::nextDeadline() const {
    // Transports retransmit only when they are called.
    constexpr Time idleInterval = 10ms;
    if (!replica_ || !link_.isSeated() || link_.hasEnded() || matchClock_.isPaused())
        return now_ + idleInterval;
    return std::max(matchClock_.timeOf(feed_->nextDeadline()), now_ + 100us);
}

NetStats Session::stats() const {
    NetStats stats = stats_;
    stats.bytesDown = link_.transport().traffic().bytesReceived;
    stats.bytesUp = link_.transport().traffic().bytesSent;
    return stats;
}

const Scene& Session::buildScene(const SceneRequest& request) {
    static const Scene nothing;
    return state() == SessionState::Playing
               ? scenes_.build(*replica_, matchClock_.at(now_), request, cockpit_.pendingInput())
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
