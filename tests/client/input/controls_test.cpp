#include "client/input/controls.hpp"

#include <gtest/gtest.h>

#include "client/input/lock_chooser.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

using Keyboard = sf::Keyboard;

class Keys : public testing::Test {
protected:
    void send(sf::Event::EventType type, Keyboard::Key key = Keyboard::Unknown) {
        sf::Event event{.type = type};
        event.key.code = key;
        controls_.handle(event);
    }
    void press(Keyboard::Key key) { send(sf::Event::KeyPressed, key); }
    void tap(Keyboard::Key key) {
        press(key);
        send(sf::Event::KeyReleased, key);
    }
    Input read(float seconds = 0.1F) { return controls_.read(arena_, seconds); }

    Arena arena_ = makeLevelArena(4);
    Controls controls_{defaultBindings()};
};

TEST_F(Keys, LettersAndArrowsBothSteer) {
    press(Keyboard::A);
    press(Keyboard::Up);
    EXPECT_EQ(read(), (Input{.turn = -fullTurn, .throttle = 1}));
    press(Keyboard::Right);
    press(Keyboard::S);
    EXPECT_EQ(read(), Input{});
}

TEST_F(Keys, AnActionHoldsWhileEitherOfItsKeysDoes) {
    press(Keyboard::D);
    tap(Keyboard::Right);
    read();
    EXPECT_EQ(read().turn, fullTurn);
}

TEST_F(Keys, ATapBetweenTwoFramesLastsOneTick) {
    tap(Keyboard::Space);
    tap(Keyboard::Left);
    EXPECT_EQ(read(1), (Input{.turn = -fullTurn, .fire = true}));
    EXPECT_EQ(read(0.02F).turn, -fullTurn);
    EXPECT_EQ(read(0.02F), Input{});
}

TEST_F(Keys, LosingFocusReleasesThem) {
    press(Keyboard::Space);
    press(Keyboard::W);
    read();
    send(sf::Event::LostFocus);
    EXPECT_EQ(read(), Input{});
}

TEST_F(Keys, TheChosenHeightStaysWithinWhatAShipCanHold) {
    tap(Keyboard::E);
    EXPECT_EQ(read(10).heightM, maxShipHeightM);
    EXPECT_EQ(read().heightM, maxShipHeightM);
    press(Keyboard::Q);
    EXPECT_EQ(read(10).heightM, minShipHeightM);
}

TEST_F(Keys, ADigitWithoutAWeaponChangesNothing) {
    tap(Keyboard::Num4);
    EXPECT_EQ(read().weapon, 3);
    tap(Keyboard::Num5);
    EXPECT_EQ(read().weapon, 3);
}

TEST_F(Keys, EachPressForTheNextTargetCountsOnce) {
    tap(Keyboard::T);
    press(Keyboard::T);
    press(Keyboard::T);
    EXPECT_EQ(controls_.takeLockPresses(), 2);
    EXPECT_EQ(controls_.takeLockPresses(), 0);
}

TEST(LockChooser, APickedTargetIsKeptUntilItIsLost) {
    const Terrain terrain = makeLevelArena().terrain;
    Frame frame(3, Body{.kind = BodyKind::Ship});
    frame[0].setPosition({500, 700, 30});
    frame[1].setPosition({500, 800, 30});
    frame[2].setPosition({500, 100, 30});
    LockChooser chooser;
    const auto choose = [&](int presses) {
        return chooser.choose(frame, terrain, 0, frame[0], presses, false);
    };

    EXPECT_EQ(choose(0), 1);
    EXPECT_EQ(choose(1), 2);
    EXPECT_EQ(choose(0), 2);
    frame[2].kind = BodyKind::None;
    EXPECT_EQ(choose(0), 1);
}

}  // namespace
}  // namespace seeker
