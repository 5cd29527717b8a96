#include "client/replica/ship_predictor.hpp"

namespace seeker {

void ShipPredictor::addInput(Tick tick, const Input& input) {
    inputs_[tick] = {tick, input};
    newestInputTick_ = tick;
    predict();
}

std::optional<float> ShipPredictor::confirm(Tick tick, const Body& ship) {
    const Body* predicted = shipAt(tick);
    std::optional<float> errorM;
    if (predicted != nullptr && predicted->isAlive() && predicted->life == ship.life) {
        errorM = distance(predicted->position(), ship.position());
    }
    confirmedTick_ = tick;
    if (predicted == nullptr || *predicted != ship) {
        ships_[tick] = {tick, ship};
        predictedTick_ = tick;
        ++revisionCount_;
    }
    predict();
    return errorM;
}

void ShipPredictor::rewind(Tick tick) {
    for (Stamped<Input>& input : inputs_) {
        if (input.tick > tick) input.tick = noTick;
    }
    newestInputTick_ = tick;
    predictedTick_ = confirmedTick_;
    ++revisionCount_;
    predict();
}

void ShipPredictor::confirmStatus(Tick tick, const PilotStatus& status) {
    if (tick > status_.tick) status_ = {tick, status};
}

void ShipPredictor::predict() {
    if (confirmedTick_ == noTick) return;
    while (predictedTick_ < std::min(newestInputTick_, confirmedTick_ + furthestAhead)) {
        const Body ship = ships_[predictedTick_].value;
        const Tick tick = ++predictedTick_;
        ships_[tick] = {tick,
                        ship.isAlive() ? stepShip(ship, inputAt(tick), arena_.terrain, arena_.tickMs) : ship};
    }
}

Input ShipPredictor::inputAt(Tick tick) const {
    if (inputs_[tick].tick == tick) return inputs_[tick].value;
    Input repeated;
    for (Tick earlier = std::min(tick, newestInputTick_); earlier > tick - keptTicks; --earlier) {
        if (inputs_[earlier].tick != earlier) continue;
        repeated = inputs_[earlier].value;
        break;
    }
    repeated.fire = false;
    repeated.flare = false;
    return repeated;
}

const Body* ShipPredictor::shipAt(Tick tick) const {
    return tick != noTick && tick <= predictedTick_ && ships_[tick].tick == tick ? &ships_[tick].value
                                                                                 : nullptr;
}

bool ShipPredictor::wantsToFire(Tick tick, const Input& input) const {
    const Body* ship = shipAt(std::min(tick, predictedTick_));
    return input.fire && input.weapon < arena_.shipWeaponCount && ship != nullptr && ship->isAlive();
}

Tick ShipPredictor::readyTickAfter(Tick last) const {
    Tick readyTick = status_.tick + status_.value.reloadTicks;
    for (Tick tick = std::max(status_.tick + 1, last - furthestAhead); tick <= last; ++tick) {
        const Input input = inputAt(tick);
        if (tick >= readyTick && wantsToFire(tick, input))
            readyTick = tick + arena_.rules[input.weapon].reloadTicks;
    }
    return readyTick;
}

bool ShipPredictor::firesAt(Tick tick, const Input& input) const {
    return status_.tick != noTick && tick > status_.tick && wantsToFire(tick, input) &&
           tick >= readyTickAfter(tick - 1);
}

bool ShipPredictor::wasRefused(Tick tick, WeaponId weapon) const {
    const Tick readyTick = tick + arena_.rules[weapon].reloadTicks;
    return status_.tick >= tick && status_.tick < readyTick &&
           status_.tick + status_.value.reloadTicks != readyTick;
}

PilotStatus ShipPredictor::status() const {
    PilotStatus status = status_.value;
    if (status_.tick == noTick || newestInputTick_ <= status_.tick) return status;
    const Tick waitTicks = readyTickAfter(newestInputTick_) - newestInputTick_;
    status.reloadTicks = static_cast<std::uint16_t>(std::clamp<Tick>(waitTicks, 0, 0xFFFF));
    return status;
}

}  // namespace seeker
