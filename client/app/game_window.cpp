#include "client/app/game_window.hpp"

#include <SFML/Graphics/Image.hpp>
#include <SFML/System/Err.hpp>
#include <stdexcept>

#include "client/media/sfml_versions.hpp"
#include "shared/platform/clock.hpp"
#include "shared/platform/signals.hpp"

namespace seeker {
namespace {

constexpr const char* windowTitle = "Seeker";
constexpr unsigned framesPerSecond = 60;
/// After a stall, effects carry on rather than jump.
constexpr float longestFrameS = 0.25F;

unsigned samplesFor(Detail detail) {
    return detail == Detail::High ? 4 : 0;
}

WindowRoom windowRoom() {
    const sf::Vector2i desktop{desktopSizePx()};
    return roomBesideTaskbar().value_or(WindowRoom{0, 0, desktop.x, desktop.y});
}

sf::Vector2u roomSizePx() {
    const WindowRoom room = windowRoom();
    return sf::Vector2u{sf::Vector2i{room.widthPx, room.heightPx}};
}

/// 16:9, on two thirds of a large desktop; 1280×720 on an ordinary one; all of a smaller one.
sf::Vector2u startingSizePx() {
    const sf::Vector2u room = roomSizePx();
    const unsigned fullHeight = std::min(room.y, room.x * 9 / 16);
    const unsigned height = std::clamp(720U, fullHeight * 2 / 3, fullHeight);
    return {height * 16 / 9, height};
}

sf::Vector2u windowedSizePx(const WindowChoices& choices) {
    if (choices.widthPx == 0 || choices.heightPx == 0) return startingSizePx();
    const sf::Vector2u room = roomSizePx();
    const auto fit = [](int sidePx, unsigned roomPx) {
        return std::min(static_cast<unsigned>(std::max(sidePx, WindowChoices::minSidePx)), roomPx);
    };
    return {fit(choices.widthPx, room.x), fit(choices.heightPx, room.y)};
}

/// Function keys open and close panels, so they always reach the screen.
bool isForPanels(const Event& event) {
    if (event.type != Event::KeyPressed) return event.type == Event::TextEntered;
    return event.key < Key::F1 || event.key > Key::F15;
}

}  // namespace

GameWindow::GameWindow(Preferences& preferences) : preferences_(preferences) {
    // SFML only notes what a display lacks, such as vsync. What matters is checked, and reported, here.
    sf::err().rdbuf(nullptr);
    open();
}

void GameWindow::open() {
    applied_ = choices_;
    samples_ = samplesFor(preferences_.detail);
    const sf::Vector2u desktop = desktopSizePx();
    if (!choices_.isFullScreen) {
        openWindow(window_, windowedSizePx(choices_), windowTitle, WindowKind::Framed, samples_);
        // SFML 2.5 centres it by the desktop's width both ways, which pushes the HUD off a wide screen.
        const WindowRoom room = windowRoom();
        window_.setPosition(sf::Vector2i{room.leftPx, room.topPx} +
                            sf::Vector2i{roomSizePx() - window_.getSize()} / 2);
    } else if (sf::VideoMode::getDesktopMode().isValid()) {
        openWindow(window_, desktop, windowTitle, WindowKind::FullScreen, samples_);
    } else {
        // SFML would change to another mode, or crash on a display that lists none.
        openWindow(window_, desktop, windowTitle, WindowKind::Borderless, samples_);
        window_.setPosition({0, 0});
    }
    showProgramIcon();
    keyboard_ = std::make_unique<Keyboard>(handleOf(window_), preferences_);
    // Not vsync, which some displays ignore.
    window_.setFramerateLimit(framesPerSecond);
    filter_.forgetReleasedKeys(isKeyDown);
}

void GameWindow::followChoices(Screen& screen) {
    if (choices_ == applied_ && samples_ == samplesFor(preferences_.detail)) return;
    open();
    // The releases of whatever is held went with the old window.
    const Event lostFocus{.type = Event::LostFocus};
    gui_.handle(lostFocus);
    screen.handle(lostFocus);
}

void GameWindow::noteSize() {
    const sf::Vector2u size = window_.getSize();
    if (applied_.isFullScreen || choices_ != applied_ || size == windowedSizePx(choices_)) return;
    applied_ = choices_ = {static_cast<int>(size.x), static_cast<int>(size.y), false};
}

void GameWindow::run(Screen& screen, std::optional<Time> deadline) {
    Time before = steadyNow();
    while (passEvents(screen) && !isStopSignalled()) {
        followChoices(screen);
        const Time now = steadyNow();
        const Point size{window_.getSize()};
        const float seconds = std::min(std::chrono::duration<float>{now - before}.count(), longestFrameS);
        before = now;
        keyboard_->settle(seconds);
        window_.setView(sf::View{size / 2.F, size});
        if (!update(screen, {now, seconds, {0, 0, size.x, size.y}})) return;
        paint(screen);
        window_.display();
        if (deadline && now >= *deadline) return;
    }
}

bool GameWindow::passEvents(Screen& screen) {
    while (std::optional<Event> polled = pollEvent(window_)) {
        Event& event = *polled;
        keyboard_->complete(event);
        if (event.type == Event::Closed) return false;
        if (event.type == Event::Resized) noteSize();
        if (event.type == Event::GainedFocus) filter_.forgetReleasedKeys(isKeyDown);
        const EventFilter::Verdict verdict = filter_.judge(event);
        if (verdict == EventFilter::Verdict::Repeat && !gui_.hasKeyboard()) screen.repeat(event.key);
        if (verdict != EventFilter::Verdict::Fresh || screen.intercept(event)) continue;
        gui_.handle(event);
        if (!gui_.hasKeyboard() || !isForPanels(event)) screen.handle(event);
    }
    return true;
}

bool GameWindow::update(Screen& screen, const FrameInfo& frame) {
    const bool hadKeyboard = gui_.hasKeyboard();
    gui_.beginFrame(frame.window, frame.seconds);
    const bool goesOn = screen.update(frame);
    gui_.endFrame();
    if (gui_.hasKeyboard() && !hadKeyboard) screen.handle({.type = Event::LostFocus});
    return goesOn;
}

void GameWindow::paint(Screen& screen) {
    window_.clear();
    screen.draw(window_, painter_);
    gui_.draw(window_);
}

void GameWindow::saveScreenshot(Screen& screen, const std::string& file) {
    // A frame that has been shown can no longer be read back, so it is drawn again.
    paint(screen);
    sf::Texture copy;
    const bool hasRoom = resizeTexture(copy, window_.getSize());
    if (hasRoom) copy.update(window_);
    if (!hasRoom || !copy.copyToImage().saveToFile(file))
        throw std::runtime_error{"cannot write the screenshot " + file};
}

}  // namespace seeker
