// The pilot with the most kills wins.
#include "server/match/crew.hpp"
#include "server/match/referee.hpp"
#include "server/modes/modes.hpp"

namespace seeker {
namespace {

class FreeForAll final : public Mode {
public:
    using Mode::Mode;

    void judge(Crew& crew) override {
        Lead lead;
        for (const PlayerRecord& record : crew.roster().records()) {
            if (record.score == lead.score) lead.pilot = noSlot;
            if (record.score > lead.score) lead = {.score = record.score, .pilot = record.slot};
        }
        enforceLimits(world().standing, lead, world().tick);
    }
};

}  // namespace

std::unique_ptr<Mode> makeFreeForAll(World& world) {
    return std::make_unique<FreeForAll>(world);
}

}  // namespace seeker
