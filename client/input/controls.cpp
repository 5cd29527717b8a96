#include "client/input/controls.hpp"

#include <algorithm>
#include <utility>

#include "shared/pilot/pointer.hpp"
#include "shared/sim/heading.hpp"

namespace seeker {
namespace {

constexpr float heightChangeMps = 45;

/// Worn sticks rest this far off centre.
constexpr float stickDeadZone = 0.2F;
/// The throttle has three settings, and a turn should not brush it.
constexpr float stickThrottleShare = 0.5F;

/// Nearer to the ship than this, a pointer's bearing swings with every pixel.
constexpr float pointerDeadZonePx = 24;
constexpr float fullTurnShareOfWidth = 0.22F;
/// Someone who turned by key or stick this lately clicks only to fire.
constexpr float turnedByHandS = 3;
constexpr float focusClickS = 0.2F;

constexpr int weaponKeyCount = 9;

Action weaponAction(int weapon) {
    return static_cast<Action>(static_cast<int>(Action::Weapon1) + weapon);
}

bool contains(std::span<const Button> buttons, Button button) {
    return std::ranges::find(buttons, button) != buttons.end();
}

int turnOfShare(float share) {
    return static_cast<int>(std::lround(std::clamp(share, -1.F, 1.F) * fullTurn));
}

/// Rises from nothing at the dead zone's edge, so that gentle turns are within reach.
float beyondDeadZone(float share) {
    return std::copysign(std::max(std::abs(share) - stickDeadZone, 0.F) / (1 - stickDeadZone), share);
}

}  // namespace

void Controls::handle(const Event& event) {
    // Without the focus, releases would go to another window.
    if (event.type == Event::LostFocus) releaseAll();
    if (event.type == Event::GainedFocus) focusClickLeftS_ = focusClickS;
    if (event.type == Event::KeyPressed) press(bindings_->buttonOf(event));
    if (event.type == Event::KeyReleased) {
        std::erase(heldButtons_, Button{event.key});
        std::erase(heldButtons_, placeOf(event));
    }
    handleMouse(event);
    handlePad(event);
}

void Controls::handleMouse(const Event& event) {
    if (event.type == Event::MouseMoved) {
        pointerPx_ = Point{sf::Vector2i{event.xPx, event.yPx}};
    } else if (event.type == Event::MouseButtonReleased) {
        std::erase(heldButtons_, Button{event.mouseButton});
    } else if (event.type == Event::MouseButtonPressed && focusClickLeftS_ <= 0) {
        const Button button = event.mouseButton;
        pointerPx_ = Point{sf::Vector2i{event.xPx, event.yPx}};
        press(button);
        if (turnedByHandLeftS_ <= 0 && contains((*bindings_)[Action::Fire].buttons, button))
            hasClickedToSteer_ = true;
    } else if (event.type == Event::WheelScrolled) {
        wheelNotches_ += event.notchesUp;
        const int whole = static_cast<int>(wheelNotches_);
        wheelNotches_ -= static_cast<float>(whole);
        stateOf(whole > 0 ? Action::ZoomIn : Action::ZoomOut).presses += std::abs(whole);
    }
}

void Controls::handlePad(const Event& event) {
    if (event.type == Event::PadButtonPressed) {
        pressPad(pads_.at(event.pad), event.padButton);
    } else if (event.type == Event::PadButtonReleased) {
        pads_.at(event.pad).isDown.at(event.padButton) = false;
    } else if (event.type == Event::PadDisconnected) {
        pads_.at(event.pad) = {};
    } else if (event.type == Event::PadMoved) {
        Point& stick = pads_.at(event.pad).stick;
        if (event.padAxis == PadAxis::StickX) stick.x = event.tilt;
        if (event.padAxis == PadAxis::StickY) stick.y = event.tilt;
    }
}

void Controls::releaseAll() {
    heldButtons_.clear();
    pads_ = {};
    states_ = {};
    askedWeapon_.reset();
    pointerPx_.reset();
    hasClickedToSteer_ = false;
}

void Controls::press(Button button) {
    if (button == Button{} || contains(heldButtons_, button)) return;
    heldButtons_.push_back(button);
    for (const ActionInfo& info : allActions()) {
        if (contains((*bindings_)[info.action].buttons, button)) trigger(info.action);
    }
}

void Controls::pressPad(Pad& pad, unsigned button) {
    pad.isDown.at(button) = true;
    for (const ActionInfo& info : allActions()) {
        if ((*bindings_)[info.action].padButton == button) trigger(info.action);
    }
}

void Controls::trigger(Action action) {
    stateOf(action).isFresh = true;
    ++stateOf(action).presses;
    if (action >= Action::Weapon1 && action <= Action::Weapon9)
        askedWeapon_ = static_cast<int>(action) - static_cast<int>(Action::Weapon1);
}

bool Controls::isHeld(Action action) const {
    const Binding& binding = (*bindings_)[action];
    const auto isDown = [this](Button button) { return contains(heldButtons_, button); };
    const auto isDownOn = [&](const Pad& pad) { return pad.isDown.at(*binding.padButton); };
    return std::ranges::any_of(binding.buttons, isDown) ||
           (binding.padButton && std::ranges::any_of(pads_, isDownOn));
}

bool Controls::isActive(Action action) const {
    return isHeld(action) || states_[static_cast<std::size_t>(action)].tapLeftS > 0;
}

int Controls::axis(Action negative, Action positive) const {
    return static_cast<int>(isActive(positive)) - static_cast<int>(isActive(negative));
}

int Controls::takePresses(Action action) {
    return std::exchange(stateOf(action).presses, 0);
}

void Controls::aimFrom(Point shipPx, float headingDeg) {
    aim_ = {shipPx, headingDeg};
}

void Controls::aimAlong(Box window) {
    aim_ = {.shipPx = window.centre(), .fullTurnPx = fullTurnShareOfWidth * window.width};
}

Input Controls::read(const Arena& arena, float seconds) {
    const float tickS = static_cast<float>(arena.tickMs) / 1000;
    for (ActionState& state : states_) {
        state.tapLeftS = std::exchange(state.isFresh, false) ? tickS : state.tapLeftS - seconds;
    }
    focusClickLeftS_ -= seconds;
    turnedByHandLeftS_ -= seconds;
    chooseWeapon(static_cast<int>(arena.shipWeaponCount));
    heightM_ += static_cast<float>(axis(Action::Descend, Action::Climb)) * heightChangeMps * seconds;
    heightM_ = std::clamp<float>(heightM_, minShipHeightM, maxShipHeightM);

    // A frame slower than a tick holds the input for longer.
    return {.turn = static_cast<std::int8_t>(readTurn(std::max(tickS, seconds))),
            .throttle = static_cast<std::int8_t>(readThrottle()),
            .heightM = static_cast<std::uint8_t>(std::lround(heightM_)),
            .weapon = static_cast<WeaponId>(weapon_),
            .fire = isActive(Action::Fire),
            .flare = isActive(Action::Flare)};
}

void Controls::chooseWeapon(int weaponCount) {
    if (askedWeapon_ && *askedWeapon_ < weaponCount) weapon_ = *askedWeapon_;
    askedWeapon_.reset();
    if (weapon_ >= weaponCount) weapon_ = 0;
    const int steps = takePresses(Action::NextWeapon) - takePresses(Action::PreviousWeapon);
    weapon_ = (weapon_ + steps % weaponCount + weaponCount) % weaponCount;
}

int Controls::readTurn(float seconds) {
    const std::optional<Aim> aim = std::exchange(aim_, std::nullopt);
    float stickShare = 0;
    for (const Pad& pad : pads_) stickShare += beyondDeadZone(pad.stick.x);

    if (isActive(Action::TurnLeft) || isActive(Action::TurnRight) || stickShare != 0) {
        hasClickedToSteer_ = false;
        turnedByHandLeftS_ = turnedByHandS;
        // Or a pointer left lying would undo the turn as soon as it ends.
        pointerPx_.reset();
        return turnOfShare(static_cast<float>(axis(Action::TurnLeft, Action::TurnRight)) + stickShare);
    }
    return aim && steeringPointer() ? turnToPointer(*aim, seconds) : 0;
}

int Controls::turnToPointer(const Aim& aim, float seconds) const {
    const Point offsetPx = *pointerPx_ - aim.shipPx;
    if (aim.fullTurnPx) {
        const float beyondPx = std::max(std::abs(offsetPx.x) - pointerDeadZonePx / 2, 0.F);
        return turnOfShare(std::copysign(beyondPx / *aim.fullTurnPx, offsetPx.x));
    }
    if (length(offsetPx) < pointerDeadZonePx) return 0;
    return turnTowardPointer(aim.headingDeg, headingDegOf({offsetPx.x, -offsetPx.y, 0}), seconds);
}

int Controls::readThrottle() const {
    int throttle = axis(Action::Brake, Action::SpeedUp);
    for (const Pad& pad : pads_) {
        if (std::abs(pad.stick.y) > stickThrottleShare) throttle += pad.stick.y < 0 ? 1 : -1;
    }
    return std::clamp(throttle, -1, 1);
}

std::optional<Point> Controls::steeringPointer() const {
    return bindings_->steersByMouse || hasClickedToSteer_ ? pointerPx_ : std::nullopt;
}

std::string Controls::keyName(Action action) const {
    for (const Button button : (*bindings_)[action].buttons) {
        std::string label =
            caps_ != nullptr ? bindings_->labelOf(button, *caps_) : bindings_->labelOf(button, {});
        if (!label.empty()) return label;
    }
    return "–";
}

std::string Controls::keyNames(Action first, Action second) const {
    return keyName(first) + " / " + keyName(second);
}

std::string Controls::weaponKeys() const {
    for (int weapon = 0; weapon < weaponKeyCount; ++weapon) {
        if (keyName(weaponAction(weapon)) != std::to_string(weapon + 1))
            return keyNames(Action::PreviousWeapon, Action::NextWeapon);
    }
    return "1 – 9";
}

std::vector<KeyHint> Controls::flyingHints() const {
    const bool followsPointer = bindings_->steersByMouse || hasClickedToSteer_;
    return {{followsPointer ? "Mouse" : keyNames(Action::TurnLeft, Action::TurnRight), "turn"},
            {keyNames(Action::SpeedUp, Action::Brake), "faster, slower"},
            {keyNames(Action::Climb, Action::Descend), "higher, lower"},
            {keyNames(Action::Fire, Action::Flare), "fire, flare"},
            {weaponKeys(), "weapon"},
            {keyName(Action::NextLock), "next target"}};
}

std::vector<KeyHint> Controls::hints() const {
    std::vector<KeyHint> hints = flyingHints();
    hints.insert(hints.end(), {{keyNames(Action::ChangeView, Action::LookBack), "view, behind"},
                               {keyNames(Action::Scoreboard, Action::Chat), "scores, chat"},
                               {"F3 / F4", "net graph, lab"},
                               {"Esc", "menu"}});
    return hints;
}

std::vector<KeyHint> Controls::trialHints() const {
    std::vector<KeyHint> hints = flyingHints();
    hints.insert(hints.end(), {{keyName(Action::LookBack), "look behind"}, {"Esc", "pause"}});
    return hints;
}

std::vector<KeyHint> Controls::spectatorHints() const {
    return {{keyNames(Action::FollowNext, Action::FollowPrevious), "next, previous"},
            {keyName(Action::FollowShipOrMissile), "ship or missile"},
            {keyName(Action::SpeedUp) + keyName(Action::TurnLeft) + keyName(Action::Brake) +
                 keyName(Action::TurnRight),
             "fly freely"},
            {keyName(Action::ChangeView), "view"},
            {keyNames(Action::ZoomIn, Action::ZoomOut), "zoom"},
            {keyNames(Action::Scoreboard, Action::Chat), "scores, chat"},
            {"F3 / F4", "net graph, lab"},
            {"Esc", "menu"}};
}

}  // namespace seeker
