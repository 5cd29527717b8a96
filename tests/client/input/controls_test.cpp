#include "client/input/controls.hpp"

#include <gtest/gtest.h>

#include "client/input/lock_chooser.hpp"
#include "tests/client/view/test_arena.hpp"

namespace seeker {
namespace {

class Keys : public testing::Test {
protected:
    void send(Event::Type type, Key key = Key::Unknown) { controls_.handle({.type = type, .key = key}); }
    void press(Key key) { send(Event::KeyPressed, key); }
    void tap(Key key) {
        press(key);
        send(Event::KeyReleased, key);
    }
    Input read(float seconds = 0.1F) { return controls_.read(arena_, seconds); }

    Arena arena_ = makeLevelArena(4);
    Controls controls_{defaultBindings()};
};

TEST_F(Keys, LettersAndArrowsBothSteer) {
    press(Key::A);
    press(Key::Up);
    EXPECT_EQ(read(), (Input{.turn = -fullTurn, .throttle = 1}));
    press(Key::Right);
    press(Key::S);
    EXPECT_EQ(read(), Input{});
}

TEST_F(Keys, AnActionHoldsWhileEitherOfItsKeysDoes) {
    press(Key::D);
    tap(Key::Right);
    read();
    EXPECT_EQ(read().turn, fullTurn);
}

TEST_F(Keys, ATapBetweenTwoFramesLastsOneTick) {
    tap(Key::Space);
    tap(Key::Left);
    EXPECT_EQ(read(1), (Input{.turn = -fullTurn, .fire = true}));
    EXPECT_EQ(read(0.02F).turn, -fullTurn);
    EXPECT_EQ(read(0.02F), Input{});
}

TEST_F(Keys, LosingFocusReleasesThem) {
    press(Key::Space);
    press(Key::W);
    read();
    send(Event::LostFocus);
    EXPECT_EQ(read(), Input{});
}

TEST_F(Keys, TheChosenHeightStaysWithinWhatAShipCanHold) {
    tap(Key::E);
    EXPECT_EQ(read(10).heightM, maxShipHeightM);
    EXPECT_EQ(read().heightM, maxShipHeightM);
    press(Key::Q);
    EXPECT_EQ(read(10).heightM, minShipHeightM);
}

TEST_F(Keys, ADigitWithoutAWeaponChangesNothing) {
    tap(Key::Num4);
    EXPECT_EQ(read().weapon, 3);
    tap(Key::Num5);
    EXPECT_EQ(read().weapon, 3);
}

TEST_F(Keys, EachPressForTheNextTargetCountsOnce) {
    tap(Key::T);
    press(Key::T);
    press(Key::T);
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
