#include "client/app/watch_screen.hpp"

#include <spdlog/spdlog.h>

#include "client/input/event_filter.hpp"
#include "client/ui/clock_text.hpp"

namespace seeker {
namespace {

constexpr double skipS = 5;
/// A jump to a kill lands this long before it.
constexpr double runUpS = 3;
constexpr float flawShownS = 8;
/// Faster than this, sounds would only be a din.
constexpr float fastestHeardSpeed = 2;
constexpr unsigned padPauseButton = 0;

}  // namespace

WatchScreen::WatchScreen(std::shared_ptr<const Recording> recording, double fromSecond,
                         const Preferences& preferences)
    : recording_(std::move(recording)),
      controls_(preferences.bindings, &preferences.keyCaps),
      display_(preferences, controls_),
      wantedSecond_(fromSecond) {
    spdlog::info("watching {}", recording_->name());
    if (const std::string flaw = recording_->flaw(); !flaw.empty())
        spdlog::warn("{} {}", recording_->name(), flaw);
}

void WatchScreen::handle(const Event& event) {
    if (!display_.hasFrame()) return;
    if ((event.type == Event::KeyPressed && pressKey(event.key)) || handlePad(event) || handleMouse(event)) {
        hasUsedControl_ = hasUsedControl_ || event.type != Event::MouseMoved || isDragging_;
        return;
    }
    controls_.handle(event);
    wantsMenu_ = wantsMenu_ || isEscape(event);
    if (isEscape(event)) controls_.releaseAll();
}

void WatchScreen::repeat(Key key) {
    if (key == Key::Left || key == Key::Right || key == Key::Comma || key == Key::Period) pressKey(key);
}

bool WatchScreen::pressKey(Key key) {
    // clang-format off
    switch (key) {
        case Key::Space: press(TimelineButton::Pause); break;
        case Key::Comma: press(TimelineButton::StepBack); break;
        case Key::Period: press(TimelineButton::StepOn); break;
        case Key::Down: press(TimelineButton::Slower); break;
        case Key::Up: press(TimelineButton::Faster); break;
        case Key::PageUp: press(TimelineButton::PreviousMark); break;
        case Key::PageDown: press(TimelineButton::NextMark); break;
        case Key::Left: seekBy(-skipS); break;
        case Key::Right: seekBy(skipS); break;
        case Key::Home: wantedSecond_ = 0; break;
        case Key::End: wantedSecond_ = playback_.lengthS(); break;
        case Key::H: isBare_ = !isBare_; break;
        default: return false;
    }
    // clang-format on
    return true;
}

bool WatchScreen::handlePad(const Event& event) {
    if (pressedPadButton(event) == padPauseButton) return pressKey(Key::Space);
    if (event.type != Event::PadMoved || event.padAxis < PadAxis::HatX) return false;
    if (std::abs(event.tilt) < 0.5F) return true;
    if (event.padAxis == PadAxis::HatX) return pressKey(event.tilt < 0 ? Key::Left : Key::Right);
    return pressKey(event.tilt < 0 ? Key::Up : Key::Down);
}

bool WatchScreen::handleMouse(const Event& event) {
    const Point at{sf::Vector2i{event.xPx, event.yPx}};
    const Layout layout = display_.layout();
    const bool isClick = pressedButton(event) == Button{MouseButton::Left};
    if (event.type == Event::MouseButtonReleased || event.type == Event::LostFocus) isDragging_ = false;
    if (isClick) {
        isDragging_ = isOnTimelineBar(at, layout);
        if (const std::optional<TimelineButton> button = timelineButtonAt(at, layout)) press(*button);
        if (!layout.timeline().contains(at)) click_ = at;
    }
    if (isDragging_ && (isClick || event.type == Event::MouseMoved))
        wantedSecond_ = timelineShareAt(at, layout) * playback_.lengthS();
    // The pointer never steers here, or the camera would fly off on its way to the timeline.
    return isClick || event.type == Event::MouseMoved;
}

void WatchScreen::press(TimelineButton button) {
    if (button == TimelineButton::PreviousMark || button == TimelineButton::NextMark)
        return seekToMark(button == TimelineButton::NextMark ? 1 : -1);
    if (wantedSecond_) playback_.seekToSecond(*std::exchange(wantedSecond_, std::nullopt));
    if (button == TimelineButton::Pause) playback_.setPaused(!playback_.isPaused());
    if (button == TimelineButton::StepBack) playback_.stepTicks(-1);
    if (button == TimelineButton::StepOn) playback_.stepTicks(1);
    if (button == TimelineButton::Slower) playback_.changeSpeed(-1);
    if (button == TimelineButton::Faster) playback_.changeSpeed(1);
}

void WatchScreen::seekBy(double seconds) {
    wantedSecond_ = wantedSecond_.value_or(playback_.second()) + seconds;
}

void WatchScreen::seekToMark(int direction) {
    const double nowS = wantedSecond_.value_or(playback_.second());
    // While it plays, a second press must get past the mark that the first went to.
    const double leastS = direction < 0 && !playback_.isPaused() ? 1 : recording_->secondsIn(1);
    const Survey& survey = recording_->survey();
    double nearestS = std::numeric_limits<double>::infinity();
    for (const ThinnedList<Highlight>* marks : {&survey.kills, &survey.captures}) {
        for (const Highlight& mark : marks->items()) {
            const double markS = std::max(playback_.secondOf(static_cast<double>(mark.tick)) - runUpS, 0.0);
            const double aheadS = (markS - nowS) * direction;
            if (aheadS < leastS || aheadS >= nearestS) continue;
            nearestS = aheadS;
            wantedSecond_ = markS;
            if (mark.actor != noSlot) display_.follower().choose(mark.actor);
        }
    }
}

bool WatchScreen::update(const FrameInfo& frame) {
    if (display_.arena() == nullptr) {
        display_.open(recording_->arena(), frame.window);
        display_.follower().choose(recording_->header().facts.ownSlot);
    }
    if (wantedSecond_) {
        playback_.seekToSecond(*std::exchange(wantedSecond_, std::nullopt));
    } else if (!isHeld_ && !isDragging_) {
        const bool wasAtEnd = playback_.isAtEnd();
        playback_.advance(frame.seconds);
        hasUsedControl_ = hasUsedControl_ || playback_.isAtEnd() != wasAtEnd;
    }
    const Playback::Passage passage = playback_.takePassage();
    if (passage.hasJumped) display_.cut();
    const Input input = controls_.read(*display_.arena(), frame.seconds);
    display_.readControls(frame);

    MatchView& view = display_.view();
    // After a jump, whom the camera follows may be anywhere.
    const Scene& scene = playback_.buildScene(passage.hasJumped ? SceneRequest{} : view.request());
    if (click_) display_.follower().pick(scene, view.camera(), *std::exchange(click_, std::nullopt));
    display_.spectate(scene, input, frame.seconds);

    const Moment& moment = playback_.moment();
    const MatchNotice match{.standing = moment.standing};
    const std::vector<KeyHint> hints = keyHints();
    HudState state{.arena = *display_.arena(),
                   .scene = scene,
                   .roster = moment.roster,
                   .match = match,
                   .keyHints = hints,
                   .wantsScoreboard = controls_.isHeld(Action::Scoreboard),
                   .follower = &display_.follower(),
                   .overlays = {.chat = display_.chat().isShown(),
                                .radar = !view.camera().isFromAbove(),
                                .timeline = true},
                   .props = &moment.props};
    if (match.standing.endTick && !match.standing.isOver)
        state.secondsLeft = state.secondsUntil(*match.standing.endTick);
    takePassage(passage, state);
    display_.show(state, passage.seconds);
    if (passage.seconds > 0 && playback_.speed() <= fastestHeardSpeed) {
        display_.playSounds(scene, frame.seconds);
    } else {
        display_.rest();
    }
    drawOverlay(frame.seconds);
    if (std::exchange(hasUsedControl_, false)) logPlace();
    return true;
}

void WatchScreen::takePassage(const Playback::Passage& passage, const HudState& state) {
    if (passage.hasJumped) {
        restoreChat();
    } else {
        display_.chat().advance(passage.seconds);
        for (const ChatLine& line : passage.chat) display_.hear(line);
    }
    for (const ChatLine& line : passage.chat) summary_.addChat(line);
    for (const PostedKill& kill : passage.kills) display_.report(kill, state);
    for (const Feat& feat : passage.feats) display_.report(feat, state);
    summary_.addFrame(state.scene, {});
    summary_.setRoster(playback_.moment().roster);
    summary_.setView(viewNames.at(static_cast<std::size_t>(display_.view().view())));
    summary_.setDesyncs(playback_.firstDifference() ? 1 : 0);
    summary_.setWatchedTick(playback_.moment().tick);
}

void WatchScreen::restoreChat() {
    const Moment& moment = playback_.moment();
    Tick tick = moment.tick;
    const auto ageTo = [&](Tick later) {
        display_.chat().advance(static_cast<float>(recording_->secondsIn(static_cast<double>(later - tick))));
        tick = later;
    };
    for (const SpokenLine& spoken : moment.chat) {
        ageTo(spoken.tick);
        display_.chat().add(spoken.line);
    }
    ageTo(moment.tick);
}

void WatchScreen::drawOverlay(float seconds) {
    shownForS_ += seconds;
    const Layout layout = display_.layout();
    overlay_.clear();
    drawTimeline(overlay_, playback_, recording_->survey(), display_.follower().ship(), layout);
    const bool isOver = playback_.moment().standing.isOver;
    if (const std::optional<Tick> tick = playback_.firstDifference()) {
        drawTimelineNotice(overlay_,
                           fmt::format("From about {}, this does not play as it was recorded.",
                                       clockText(playback_.secondOf(static_cast<double>(*tick)))),
                           palette::danger, layout, isOver);
    } else if (!recording_->survey().isComplete() && (shownForS_ < flawShownS || playback_.isAtEnd())) {
        drawTimelineNotice(overlay_, "This recording " + recording_->flaw() + ".", palette::lock, layout,
                           isOver);
    }
}

void WatchScreen::logPlace() const {
    spdlog::info("recording: {} at tick {}, speed {}", playback_.isPaused() ? "paused" : "playing",
                 playback_.moment().tick, playback_.speed());
}

std::vector<KeyHint> WatchScreen::keyHints() const {
    std::vector<KeyHint> hints{
        {"Space", "pause"},           {"Left / Right", "5 s back, on"}, {"Up / Down", "faster, slower"},
        {", / .", "a tick back, on"}, {"PgUp / PgDn", "to a mark"},     {"Click / H", "follow, hide HUD"}};
    // The rest are for the chat and the lab, and Esc.
    constexpr int viewHintCount = 5;
    const std::vector<KeyHint> spectators = controls_.spectatorHints();
    hints.insert(hints.end(), spectators.begin(), spectators.begin() + viewHintCount);
    hints.push_back({controls_.keyName(Action::Scoreboard) + " / Esc", "scores, menu"});
    return hints;
}

void WatchScreen::draw(sf::RenderTarget& target, Painter& painter) {
    if (!display_.hasFrame()) return;
    display_.drawWorld(target, painter);
    // A difference must never pass for the truth.
    if (isBare_ && !playback_.firstDifference()) return;
    display_.drawHud(target, painter);
    painter.draw(target, overlay_);
}

}  // namespace seeker
