#include "shared/recording/body_change.hpp"

namespace seeker {
namespace {

std::int16_t wrappedShort(int value) {
    return static_cast<std::int16_t>(value);
}

/// These numbers are the format's, and stay if the ships' change.
Body expectedOf(Body body, const Input& controls, int tickMs) {
    if (body.kind != BodyKind::Ship) return body;
    body.turn = wrappedShort(controls.turn * (16384 * tickMs / 1000) / 31);
    const int reach = 640 * tickMs / 1000;
    body.speed =
        wrappedShort(body.speed + std::clamp(240 + 100 * controls.throttle - body.speed, -reach, reach));
    return body;
}

}  // namespace

BodyChange changeBetween(const SteeredBody& before, const SteeredBody& after, int tickMs) {
    const Body& body = after.body;
    BodyChange change{.controls = body.kind == BodyKind::Ship ? after.controls : before.controls,
                      .body = body};
    const auto markIf = [&change](bool differs, BodyChange::Part part) {
        if (differs) change.parts |= part;
    };
    markIf(change.controls.turn != before.controls.turn, BodyChange::TurnControl);
    markIf(change.controls.throttle != before.controls.throttle, BodyChange::ThrottleControl);
    markIf(change.controls.heightM != before.controls.heightM, BodyChange::HeightControl);
    const BodyChange whole{static_cast<std::uint8_t>(change.parts | BodyChange::Whole), change.controls,
                           body};

    const Body expected = expectedOf(before.body, change.controls, tickMs);
    change.body.climb = wrappedShort(body.climb - expected.climb);
    change.body.turn = wrappedShort(body.turn - expected.turn);
    change.body.speed = wrappedShort(body.speed - expected.speed);
    markIf(change.body.climb != 0, BodyChange::Climb);
    markIf(change.body.turn != 0, BodyChange::Turn);
    markIf(change.body.speed != 0, BodyChange::Speed);
    markIf(body.health != expected.health || body.isShielded != expected.isShielded ||
               body.isCarrying != expected.isCarrying,
           BodyChange::Condition);
    return changed(before, change, tickMs).body == body ? change : whole;
}

SteeredBody changed(SteeredBody before, const BodyChange& change, int tickMs) {
    const auto has = [&change](BodyChange::Part part) { return (change.parts & part) != 0; };
    Input& controls = before.controls;
    if (has(BodyChange::TurnControl)) controls.turn = change.controls.turn;
    if (has(BodyChange::ThrottleControl)) controls.throttle = change.controls.throttle;
    if (has(BodyChange::HeightControl)) controls.heightM = change.controls.heightM;
    if (has(BodyChange::Whole)) return {change.body, controls};
    if (!before.body.isAlive()) return before;

    Body body = expectedOf(before.body, controls, tickMs);
    if (has(BodyChange::Climb)) body.climb = wrappedShort(body.climb + change.body.climb);
    if (has(BodyChange::Turn)) body.turn = wrappedShort(body.turn + change.body.turn);
    if (has(BodyChange::Speed)) body.speed = wrappedShort(body.speed + change.body.speed);
    if (has(BodyChange::Condition)) {
        body.health = change.body.health;
        body.isShielded = change.body.isShielded;
        body.isCarrying = change.body.isCarrying;
    }
    return {coast(body, tickMs), controls};
}

}  // namespace seeker
