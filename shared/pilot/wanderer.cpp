#include "shared/pilot/pilot.hpp"
#include "shared/sim/random.hpp"

namespace seeker {
namespace {

constexpr int lowestM = 20;
constexpr int highestM = 60;
constexpr int shortestLegMs = 750;
constexpr int longestLegMs = 1250;

class Wanderer final : public Pilot {
public:
    explicit Wanderer(std::uint64_t seed) : random_(seed) {
        input_.heightM = static_cast<std::uint8_t>(pick(lowestM, highestM));
    }

    Input fly(const PilotView& view) override {
        legLeftMs_ -= view.arena.tickMs;
        if (legLeftMs_ <= 0) {
            legLeftMs_ = pick(shortestLegMs, longestLegMs);
            input_.turn = static_cast<std::int8_t>(pick(-fullTurn, fullTurn));
        }
        return input_;
    }

private:
    int pick(int low, int high) { return low + static_cast<int>(random_.below(high - low + 1)); }

    Random random_;
    Input input_;
    int legLeftMs_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> makeWanderer(std::uint64_t seed) {
    return std::make_unique<Wanderer>(seed);
}

}  // namespace seeker
