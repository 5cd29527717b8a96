// Rebinding, the mouse and the gamepad.
#include <gtest/gtest.h>

#include <set>
#include <utility>

#include "client/input/controls.hpp"
#include "client/input/lock_chooser.hpp"
#include "shared/sim/heading.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

TEST(Bindings, EveryActionHasItsOwnFileKeyAndItsOwnDefaultKey) {
    std::set<std::string_view> fileKeys;
    std::set<std::string> buttons;
    for (const ActionInfo& info : allActions()) {
        EXPECT_EQ(static_cast<std::size_t>(info.action), fileKeys.size());
        EXPECT_TRUE(fileKeys.insert(info.fileKey).second) << info.fileKey;
        EXPECT_NE(defaultBindings()[info.action].buttons[0], Button{}) << info.fileKey;
        for (const Button button : defaultBindings()[info.action].buttons)
            EXPECT_TRUE(button == Button{} || buttons.insert(buttonName(button)).second) << info.fileKey;
    }
}

TEST(Bindings, EveryButtonThatCanBeBoundReadsBackFromItsName) {
    std::vector<Button> buttons{Button{}};
    for (int key = 0; key < keyCount; ++key) buttons.emplace_back(static_cast<Key>(key));
    for (int each = 0; each < mouseButtonCount; ++each) buttons.emplace_back(static_cast<MouseButton>(each));
    for (const Button button : buttons) {
        EXPECT_EQ(parseButton(buttonName(button)), isReserved(button) ? std::nullopt : std::optional{button})
            << buttonName(button);
    }
    EXPECT_EQ(parseButton(" left SHIFT"), Button{Key::LShift});
    EXPECT_FALSE(parseButton("Any key"));
}

TEST(Bindings, PadButtonsAreNamedFromOne) {
    EXPECT_EQ(padButtonName(0), "Pad 1");
    EXPECT_EQ(parsePadButton("pad 32").value(), PadButton{31});
    EXPECT_EQ(parsePadButton("").value(), PadButton{});
    EXPECT_FALSE(parsePadButton("Pad 0"));
    EXPECT_FALSE(parsePadButton("Pad 33"));
}

TEST(Bindings, RebindingTakesTheButtonFromItsOldAction) {
    Bindings bindings;
    EXPECT_TRUE(bindings.rebind(Action::Flare, 1, Key::Space));
    EXPECT_TRUE(bindings.rebindPad(Action::Flare, 0));
    EXPECT_EQ(bindings[Action::Flare], (Binding{{KeyPlace{Key::F}, Key::Space}, 0}));
    EXPECT_EQ(bindings[Action::Fire], (Binding{{Button{}, MouseButton::Left}}));
}

TEST(Bindings, BindingAKeyThatIsInUseSwapsTheTwo) {
    Bindings bindings;
    const Event pressOfE{.type = Event::KeyPressed, .key = Key::E};
    EXPECT_EQ(bindings.swapIn(Action::Fire, 0, Key::E, bindings.buttonOf(pressOfE)), Action::Climb);
    EXPECT_EQ(bindings[Action::Fire].buttons[0], Button{Key::E});
    EXPECT_EQ(bindings[Action::Climb].buttons[0], Button{Key::Space});
    EXPECT_EQ(bindings.swapIn(Action::Fire, 0, Key::E, Key::E), std::nullopt);
    EXPECT_EQ(bindings[Action::Fire].buttons[0], Button{Key::E});

    EXPECT_EQ(bindings.swapInPad(Action::Fire, 1), Action::Flare);
    EXPECT_EQ(bindings[Action::Flare].padButton, 0U);
}

TEST(Bindings, DefaultsGoByPlaceAndShowTheirLettersWhileSavedLettersKeepTheirMeaning) {
    const KeyCaps french{{Key::W, "Z"}, {Key::Z, "W"}, {Key::A, "Q"}, {Key::Q, "A"}};
    const Event pressOfZ{.type = Event::KeyPressed, .key = Key::Z, .place = Key::W};
    Bindings bindings;
    Controls controls{bindings, &french};
    controls.handle(pressOfZ);
    EXPECT_TRUE(controls.isHeld(Action::SpeedUp));
    EXPECT_FALSE(controls.isHeld(Action::PreviousWeapon));
    EXPECT_EQ(controls.keyName(Action::SpeedUp), "Z");

    controls.releaseAll();
    bindings.rebind(Action::Fire, 0, parseButton("Z").value());
    controls.handle(pressOfZ);
    EXPECT_TRUE(controls.isHeld(Action::Fire));
    EXPECT_FALSE(controls.isHeld(Action::SpeedUp));
    EXPECT_EQ(controls.keyName(Action::SpeedUp), "Up");
    EXPECT_EQ(parseButton("position w"), Button{KeyPlace{Key::W}});
}

TEST(Bindings, AFileOfLettersLosesNoKeyThatItLeftUnsaid) {
    const KeyCaps french{{Key::A, "Q"}, {Key::Q, "A"}};
    Bindings bindings;
    bindings.rebind(Action::Flare, 0, Key::A);
    bindings.rebind(Action::TurnLeft, 0, {});
    EXPECT_EQ(bindings.firstLeftWithoutAKey(french), Action::Descend);
    bindings.fitTo(french);
    EXPECT_EQ(bindings[Action::Descend].buttons[0], Button{Key::Q});
    EXPECT_EQ(bindings.firstLeftWithoutAKey(french), std::nullopt);

    const KeyCaps russian{{Key::R, "К"}};
    bindings.rebind(Action::Fire, 0, Key::R);
    bindings.fitTo(russian);
    EXPECT_EQ(bindings.labelOf(bindings[Action::Ready].buttons[0], russian), "");
    EXPECT_EQ(bindings.firstLeftWithoutAKey(russian), Action::Ready);
}

TEST(Bindings, APlaceThatALetterBeatCanBeWonBack) {
    const KeyCaps french{{Key::A, "Q"}, {Key::Q, "A"}};
    Bindings bindings;
    bindings.rebind(Action::Flare, 0, Key::A);
    EXPECT_EQ(bindings.swapIn(Action::Descend, 0, KeyPlace{Key::Q}, Key::A, french), Action::Flare);
    EXPECT_EQ(bindings.labelOf(bindings[Action::Descend].buttons[0], french), "A");
    EXPECT_EQ(bindings[Action::Flare].buttons[0], Button{});
}

TEST(Mouse, FromBehindTurnsHarderTheFurtherItIsToASideAtAnyHeight) {
    const Arena arena = makeLevelArena();
    Bindings bindings;
    bindings.steersByMouse = true;
    Controls controls{bindings};
    const auto turnAt = [&](int xPx, int yPx) {
        controls.handle({.type = Event::MouseMoved, .xPx = xPx, .yPx = yPx});
        controls.aimAlong({0, 0, 1280, 720});
        return int{controls.read(arena, 0.016F).turn};
    };
    EXPECT_EQ(turnAt(645, 700), 0);
    EXPECT_NEAR(turnAt(790, 100), fullTurn / 2.0, 1);
    EXPECT_EQ(turnAt(0, 400), -fullTurn);
}

TEST(AutomaticLock, TakesAFarShipBehindBeforeANearTurretAhead) {
    const Arena arena = makeLevelArena();
    Frame frame{{.kind = BodyKind::Ship}, {.kind = BodyKind::Turret}, {.kind = BodyKind::Ship}};
    frame[0].setPosition({0, 0, 30});
    frame[1].setPosition({0, 50, 30});
    LockChooser chooser;
    frame[2].setPosition({0, -900, 30});
    EXPECT_EQ(chooser.choose(frame, arena.terrain, 0, frame[0], 0, false), 1);
    frame[2].setPosition({0, -690, 30});
    EXPECT_EQ(chooser.choose(frame, arena.terrain, 0, frame[0], 0, true), 2);
}

TEST(Bindings, ReservedAndUnknownButtonsAreRefused) {
    Bindings bindings;
    EXPECT_FALSE(bindings.rebind(Action::Fire, 0, Key::Escape));
    EXPECT_FALSE(bindings.rebind(Action::Fire, 0, Key::Unknown));
    EXPECT_FALSE(bindings.rebindPad(Action::Fire, padStartButton));
    EXPECT_FALSE(parsePadButton(padButtonName(padStartButton)));
    EXPECT_EQ(std::ranges::count(bindings.byAction, PadButton{padStartButton}, &Binding::padButton), 0);
    EXPECT_FALSE(bindings.rebindPad(Action::Fire, padButtonCount));
    EXPECT_EQ(bindings, defaultBindings());
}

class Devices : public testing::Test {
protected:
    static constexpr int shipPx = 400;

    void key(Event::Type type, Key code) { controls_.handle({.type = type, .key = code}); }
    void tap(Key code) {
        key(Event::KeyPressed, code);
        key(Event::KeyReleased, code);
    }
    void point(int rightPx, int downPx) {
        controls_.handle({.type = Event::MouseMoved, .xPx = shipPx + rightPx, .yPx = shipPx + downPx});
    }
    /// Due east of the ship.
    void click(MouseButton button) {
        for (const auto type : {Event::MouseButtonPressed, Event::MouseButtonReleased})
            controls_.handle({.type = type, .mouseButton = button, .xPx = shipPx + 200, .yPx = shipPx});
    }
    void scroll(float notches) { controls_.handle({.type = Event::WheelScrolled, .notchesUp = notches}); }
    void tilt(PadAxis axis, float percent) {
        controls_.handle({.type = Event::PadMoved, .pad = 2, .padAxis = axis, .tilt = percent / 100});
    }
    void padButton(Event::Type type, unsigned button) {
        controls_.handle({.type = type, .pad = 2, .padButton = button});
    }
    Input read(float seconds = 0.1F, float headingDeg = 0) {
        controls_.aimFrom({shipPx, shipPx}, headingDeg);
        return controls_.read(arena_, seconds);
    }

    Arena arena_ = makeLevelArena(4);
    Bindings bindings_;
    Controls controls_{bindings_};
};

TEST_F(Devices, RebindingAHeldKeyTakesEffectAtOnceAndShowsInTheHints) {
    key(Event::KeyPressed, Key::Space);
    read();
    bindings_.rebind(Action::TurnLeft, 0, Key::Space);
    EXPECT_EQ(read(), Input{.turn = -fullTurn});
    EXPECT_EQ(controls_.hints().front().keys, "Space / D");
    EXPECT_EQ(controls_.keyName(Action::Fire), "Mouse left");
}

TEST_F(Devices, NextAndPreviousWeaponWrapRound) {
    tap(Key::Z);
    EXPECT_EQ(read().weapon, 3);
    tap(Key::X);
    tap(Key::X);
    EXPECT_EQ(read().weapon, 1);
}

TEST_F(Devices, TheScoreboardShowsOnlyWhileItsKeyIsHeld) {
    key(Event::KeyPressed, Key::Tab);
    EXPECT_TRUE(controls_.isHeld(Action::Scoreboard));
    key(Event::KeyReleased, Key::Tab);
    EXPECT_FALSE(controls_.isHeld(Action::Scoreboard));
}

TEST_F(Devices, TheWheelZoomsByWholeNotches) {
    scroll(0.5F);
    EXPECT_EQ(controls_.takePresses(Action::ZoomIn), 0);
    scroll(0.5F);
    scroll(-2);
    EXPECT_EQ(controls_.takePresses(Action::ZoomIn), 1);
    EXPECT_EQ(controls_.takePresses(Action::ZoomOut), 2);
}

TEST_F(Devices, TheMouseSteersFromAClickThatFiresUntilAKeyTurns) {
    point(200, 0);
    click(MouseButton::Right);
    EXPECT_EQ(read(), Input{.flare = true});
    click(MouseButton::Left);
    EXPECT_EQ(read(), (Input{.turn = fullTurn, .fire = true}));
    tap(Key::A);
    EXPECT_EQ(read().turn, -fullTurn);
    point(210, 0);
    EXPECT_EQ(read(), Input{});
}

TEST_F(Devices, SomeoneWhoSteersByKeyCanFireByMouse) {
    tap(Key::A);
    read();
    click(MouseButton::Left);
    EXPECT_EQ(read(), Input{.fire = true});
}

TEST_F(Devices, TheClickThatFocusesTheWindowDoesNothing) {
    controls_.handle({.type = Event::GainedFocus});
    click(MouseButton::Left);
    EXPECT_EQ(read(), Input{});
}

TEST_F(Devices, ChosenMouseSteeringResumesAfterAKeyOnceTheMouseMoves) {
    bindings_.steersByMouse = true;
    point(200, 0);
    EXPECT_EQ(read().turn, fullTurn);
    tap(Key::A);
    EXPECT_EQ(read().turn, -fullTurn);
    EXPECT_EQ(read().turn, 0);
    point(-200, 0);
    EXPECT_EQ(read().turn, -fullTurn);
    point(-5, 0);
    EXPECT_EQ(read().turn, 0);
}

TEST_F(Devices, TheShipSettlesOnThePointerWithoutTurningBackThoughInputActsATickLate) {
    bindings_.steersByMouse = true;
    point(200, 200);
    for (const int tickMs : {8, 32, 100}) {
        arena_ = makeLevelArena(1, tickMs);
        Body ship{.kind = BodyKind::Ship};
        ship.setPosition({400, 500, 35});
        Input late;
        for (int elapsedMs = 0; elapsedMs < 4000; elapsedMs += tickMs) {
            const Input input = read(static_cast<float>(tickMs) / 1000, degFromAngle(ship.heading));
            ASSERT_GE(input.turn, 0) << tickMs;
            ship = stepShip(ship, std::exchange(late, input), arena_.terrain, tickMs);
        }
        EXPECT_NEAR(degFromAngle(ship.heading), 135, 1.5) << tickMs;
        EXPECT_EQ(late.turn, 0) << tickMs;
    }
}

TEST_F(Devices, TheStickTurnsByDegreesBeyondItsDeadZone) {
    tilt(PadAxis::StickX, 15);
    tilt(PadAxis::StickY, -40);
    EXPECT_EQ(read(), Input{});
    tilt(PadAxis::StickX, 40);
    tilt(PadAxis::StickY, -80);
    EXPECT_EQ(read(), (Input{.turn = 8, .throttle = 1}));
    tilt(PadAxis::StickX, -100);
    tilt(PadAxis::StickY, 80);
    EXPECT_EQ(read(), (Input{.turn = -fullTurn, .throttle = -1}));
}

TEST_F(Devices, ATapOnThePadCounts) {
    padButton(Event::PadButtonPressed, 1);
    padButton(Event::PadButtonReleased, 1);
    EXPECT_EQ(read(), Input{.flare = true});
    EXPECT_EQ(read(), Input{});
}

TEST_F(Devices, UnpluggingThePadOrLosingFocusReleasesIt) {
    for (const Event& end :
         {Event{.type = Event::PadDisconnected, .pad = 2}, Event{.type = Event::LostFocus}}) {
        tilt(PadAxis::StickX, 100);
        padButton(Event::PadButtonPressed, 0);
        read();
        EXPECT_EQ(read(), (Input{.turn = fullTurn, .fire = true}));
        controls_.handle(end);
        EXPECT_EQ(read(), Input{});
    }
}

TEST_F(Devices, LosingFocusEndsSteeringByMouse) {
    click(MouseButton::Left);
    controls_.handle({.type = Event::LostFocus});
    point(200, 0);
    EXPECT_EQ(read(), Input{});
}

}  // namespace
}  // namespace seeker
