#include "client/recording/scribe.hpp"

#include <tuple>

namespace seeker {
namespace {

constexpr std::size_t maxWaitingMessages = 256;
/// Stamps that are a tick apart cost no bytes, so they follow the clock only when it is this far off.
constexpr Time stampTolerance = std::chrono::milliseconds{250};

}  // namespace

Scribe::Scribe(Options options, Replica& replica, Board board, Recorder& recorder)
    : options_(std::move(options)),
      replica_(replica),
      recorder_(recorder),
      board_(std::move(board)),
      knowsStanding_(!board_.roster().empty()) {
    // What the board's owner has yet to read is from before the recording.
    std::ignore = std::tuple{board_.takeKills(), board_.takeFeats(), board_.takeChat()};
    replica_.setListener(this);
}

Scribe::~Scribe() {
    replica_.setListener(nullptr);
    writeHeldTicks();
    recorder_.endMatch();
}

void Scribe::beforeStart() {
    writeHeldTicks();
    hindsight_.restart();
}

void Scribe::afterParcel(const FeedParcel& parcel) {
    hindsight_.take(parcel);
    while (hindsight_.stepUpTo(newestTick() - holdTime / replica_.arena().tickLength())) write(false);
}

void Scribe::writeHeldTicks() {
    while (hindsight_.stepUpTo(newestTick())) write(true);
}

void Scribe::post(const Message& message) {
    messages_.emplace_back(newestTick(), message);
    if (messages_.size() <= maxWaitingMessages) return;
    deliver(messages_.front().second);
    messages_.pop_front();
}

void Scribe::deliver(const Message& message) {
    if (const auto* notice = std::get_if<KillNotice>(&message)) {
        for (const Kill& kill : notice->kills) board_.post(kill);
    }
    std::visit(
        [this](const auto& content) {
            if constexpr (requires { board_.post(content); }) board_.post(content);
        },
        message);
    knowsStanding_ = knowsStanding_ || std::holds_alternative<MatchNotice>(message);
}

void Scribe::write(bool isDoubted) {
    const Tick tick = hindsight_.tick();
    for (; !messages_.empty() && messages_.front().first <= tick; messages_.pop_front())
        deliver(messages_.front().second);
    const Standing& standing = board_.match().standing;
    isFreshStart_ = isFreshStart_ || hindsight_.hasJustStarted();
    if (!knowsStanding_ || standing.isLobby || tick <= writtenTick_) return;
    if (!std::exchange(hasBegun_, true)) {
        options_.facts.mode = standing.mode;
        options_.facts.ownSlot = replica_.ownSlot();
        recorder_.beginMatch(options_.folder, options_.facts);
    }

    events_ = hindsight_.events();
    for (const PostedKill& posted : board_.takeKills()) events_.kills.push_back(posted.kill);
    events_.feats = board_.takeFeats();
    const std::vector<ChatLine> chat = board_.takeChat();
    const TrackStore& tracks = replica_.tracks();
    recorder_.record({replica_.arena(), tick, *tracks.find(tick), tracks.controlsAt(tick),
                      hindsight_.projectiles(), events_, board_.roster(), standing, board_.props()},
                     {stamp(), chat, std::max<std::uint32_t>(hindsight_.doubtedTicks(), isDoubted ? 1 : 0),
                      std::exchange(isFreshStart_, false)});
    writtenTick_ = tick;
}

Time Scribe::stamp() {
    const Time tickLength = replica_.arena().tickLength();
    const Time arrivedAt = options_.unixNow() - (newestTick() - hindsight_.tick()) * tickLength;
    stamp_ += tickLength;
    if (std::chrono::abs(arrivedAt - stamp_) > stampTolerance) stamp_ = arrivedAt;
    return stamp_;
}

}  // namespace seeker
