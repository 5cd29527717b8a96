#pragma once

#include <optional>
#include <vector>

#include "client/input/key_hint.hpp"
#include "client/settings/bindings.hpp"
#include "client/view/geometry.hpp"
#include "shared/sim/arena.hpp"
#include "shared/sim/ship.hpp"

namespace seeker {

/// Turns the events of keyboard, mouse and gamepad into a pilot's input. Events, unlike polling, miss no tap
/// between two frames.
class Controls {
public:
    /// The bindings and the caps, which may be null, must outlive the controls. They may change at any time.
    explicit Controls(const Bindings& bindings, const KeyCaps* caps = nullptr)
        : bindings_(&bindings), caps_(caps) {}
    explicit Controls(Bindings&&) = delete;

    void handle(const Event& event);
    /// For when a menu or the chat line takes over. Losing the focus does this by itself.
    void releaseAll();

    /// Where the player's ship is drawn, and its predicted heading. Steering by mouse needs this before
    /// every read().
    void aimFrom(Point shipPx, float headingDeg);
    /// The same from behind the ship, where the further the pointer is to a side, the harder it turns.
    void aimAlong(Box window);
    /// The input for this frame, but for its lock. Call it on every frame, even while spectating: it keeps
    /// the time. `seconds` have passed since the frame before.
    [[nodiscard]] Input read(const Arena& arena, float seconds);

    [[nodiscard]] bool isHeld(Action action) const;
    /// Presses since the last call. Each notch of the wheel is a press of ZoomIn or ZoomOut. read() takes
    /// those of NextWeapon and PreviousWeapon.
    [[nodiscard]] int takePresses(Action action);
    [[nodiscard]] int takeLockPresses() { return takePresses(Action::NextLock); }
    /// The pointer while the ship follows it.
    [[nodiscard]] std::optional<Point> steeringPointer() const;

    /// The action's first key or mouse button, or a dash.
    [[nodiscard]] std::string keyName(Action action) const;
    /// The last two are for the panels and Esc.
    [[nodiscard]] std::vector<KeyHint> hints() const;
    [[nodiscard]] std::vector<KeyHint> spectatorHints() const;
    /// For a study's participant.
    [[nodiscard]] std::vector<KeyHint> trialHints() const;

private:
    [[nodiscard]] std::vector<KeyHint> flyingHints() const;
    struct ActionState {
        /// Pressed since the last frame.
        bool isFresh = false;
        /// A tap counts for a whole tick, or it could fall between two.
        float tapLeftS = 0;
        int presses = 0;
    };
    struct Pad {
        std::array<bool, padButtonCount> isDown{};
        /// From −1 to 1, as on the screen: right and down.
        Point stick;
    };
    struct Aim {
        Point shipPx;
        float headingDeg = 0;
        /// Set from behind the ship.
        std::optional<float> fullTurnPx;
    };

    void handleMouse(const Event& event);
    void handlePad(const Event& event);
    void press(Button button);
    void pressPad(Pad& pad, unsigned button);
    void trigger(Action action);
    void chooseWeapon(int weaponCount);
    [[nodiscard]] int readTurn(float seconds);
    [[nodiscard]] int turnToPointer(const Aim& aim, float seconds) const;
    [[nodiscard]] int readThrottle() const;
    [[nodiscard]] bool isActive(Action action) const;
    [[nodiscard]] int axis(Action negative, Action positive) const;
    [[nodiscard]] ActionState& stateOf(Action action) { return states_[static_cast<std::size_t>(action)]; }
    [[nodiscard]] std::string keyNames(Action first, Action second) const;
    [[nodiscard]] std::string weaponKeys() const;

    const Bindings* bindings_;
    const KeyCaps* caps_;
    /// Buttons rather than actions, so that rebinding a held key leaves nothing stuck.
    std::vector<Button> heldButtons_;
    std::array<Pad, padCount> pads_{};
    std::array<ActionState, actionCount> states_{};

    std::optional<Point> pointerPx_;
    std::optional<Aim> aim_;
    bool hasClickedToSteer_ = false;
    /// While either of these runs, a click does not start steering.
    float turnedByHandLeftS_ = 0;
    float focusClickLeftS_ = 0;
    float wheelNotches_ = 0;

    float heightM_ = defaultShipHeightM;
    int weapon_ = 0;
    std::optional<int> askedWeapon_;
};

}  // namespace seeker
