// The lobby. Ships meet in the middle of the map, bots are only targets, and nobody wins.
#include "server/match/mode.hpp"
#include "server/match/spawns.hpp"
#include "server/modes/modes.hpp"

namespace seeker {
namespace {

constexpr float meetingRadiusM = 220;

class WarmUp final : public Mode {
public:
    using Mode::Mode;

    Body spawn(Team /*team*/) override {
        const Terrain& terrain = world().arena.terrain;
        return spawnAt(terrain, pointAround(middleOf(terrain), meetingRadiusM, world().random),
                       middleOf(terrain));
    }
    std::unique_ptr<Pilot> makeBot(std::uint64_t seed) override { return makeWanderer(seed); }
    std::vector<Body> turrets() override { return {}; }
    void judge(Crew& /*crew*/) override {}
};

}  // namespace

std::unique_ptr<Mode> makeWarmUp(World& world) {
    return std::make_unique<WarmUp>(world);
}

}  // namespace seeker
