// The team with the most kills wins.
#include "server/match/mode.hpp"
#include "server/match/referee.hpp"
#include "server/modes/modes.hpp"

namespace seeker {
namespace {

class Teams final : public Mode {
public:
    using Mode::Mode;

    void judge(Crew& /*crew*/) override {
        enforceLimits(world().standing, leadAmongTeams(world().standing), world().tick);
    }
};

}  // namespace

std::unique_ptr<Mode> makeTeams(World& world) {
    return std::make_unique<Teams>(world);
}

}  // namespace seeker
