// The projectile step and the search for contacts, for each family of weapon on each path.
#include "server/modes/modes.hpp"
#include "shared/sim/contact_finder.hpp"
#include "shared/sim/kernels.hpp"
#include "tests/bench/loads.hpp"

namespace seeker {
namespace {

/// The standard load, a lifetime in, when projectiles of every age are about.
struct Snapshot {
    Snapshot(const Weapon& weapon, std::int64_t projectiles)
        : match(hillsWith(weapon), swarmOptions(projectiles).match, makeMode) {
        while (match.isRamping()) match.step();
    }

    Match match;
};

/// `target` indexes vectorTargets().
void step(benchmark::State& state, const Weapon& weapon, StepPath path, std::size_t target) {
    constexpr int stepsPerCopy = 10;
    const Snapshot snapshot{weapon, state.range(0)};
    chooseVectorTarget(target);
    // Nothing expires, so that the count holds and only the step is timed.
    Weapon lasting = weapon;
    lasting.lifetimeMs = 100'000;
    const auto arena = hillsWith(lasting);
    ProjectilePool start{*arena};
    const ProjectileGroup& group = snapshot.match.projectiles().groups()[0];
    for (std::size_t row = 0; row < group.size(); ++row) start.put(group[row], group.previous[row]);

    ProjectilePool pool = start;
    std::vector<ProjectileId> expired;
    while (state.KeepRunningBatch(stepsPerCopy)) {
        state.PauseTiming();
        pool = start;
        state.ResumeTiming();
        for (int count = 0; count < stepsPerCopy; ++count) pool.step(snapshot.match.frame(), expired, path);
    }
    reportPerProjectile(state);
    chooseVectorTarget(0);
}

/// With two ships, the whole swarm is one dense cloud.
void contacts(benchmark::State& state, StepPath path, int ships) {
    MatchRules rules = swarmOptions(state.range(0)).match;
    rules.bots = ships;
    Match match{hillsWith(guidedFollower()), rules, makeMode};
    while (match.isRamping()) match.step();
    std::vector<Obstacle> obstacles;
    for (const Body& body : match.frame())
        obstacles.push_back({static_cast<Slot>(obstacles.size()), body.position()});
    ContactFinder finder{match.arena()};
    std::vector<Touch> touches;
    while (state.KeepRunning()) {
        touches.clear();
        finder.find(match.projectiles(), obstacles, touches, path);
    }
    reportPerProjectile(state);
}

std::vector<Weapon> families() {
    const Weapon plain{.muzzleVelocity = 120, .velInheritFactor = 0, .lifetimeMs = 5000};
    std::vector<Weapon> weapons(4, plain);
    weapons[0].name = "ballistic";
    weapons[0].isBallistic = true;
    weapons[0].elevationDeg = 30;
    weapons[1].name = "guided";
    weapons[1].isGuided = true;
    weapons[1].precision = 5;
    weapons[2].name = "heat_seeking";
    weapons[2].isHeatSeeking = true;
    weapons[3].name = "following";
    weapons[3].isTerrainFollowing = true;
    weapons.push_back(guidedFollower());
    weapons[4].name = "guided_following";
    return weapons;
}

const bool isRegistered = [] {
    // A fixed count, since the library would otherwise build each load again while it searches for one.
    constexpr int iterations = 100;
    const auto add = [&](const std::string& name, auto... arguments) {
        return benchmark::RegisterBenchmark(name.c_str(), arguments...)->Iterations(iterations);
    };
    for (const Weapon& weapon : families()) {
        add("step/" + weapon.name + "/scalar", step, weapon, StepPath::Scalar, 0)->Apply(overLoads);
        add("step/" + weapon.name + "/vector", step, weapon, StepPath::Vector, 0)->Apply(overLoads);
    }
    const std::vector<std::string> targets = vectorTargets();
    for (std::size_t index = 0; index < targets.size(); ++index) {
        add("target/" + targets[index], step, guidedFollower(), StepPath::Vector, index)
            ->Arg(100'000)
            ->Unit(benchmark::kMicrosecond);
    }
    add("contacts/scalar", contacts, StepPath::Scalar, 64)->Apply(overLoads);
    add("contacts/vector", contacts, StepPath::Vector, 64)->Apply(overLoads);
    add("contacts/dense_cloud", contacts, StepPath::Vector, 2)->Apply(overLoads);
    return true;
}();

}  // namespace
}  // namespace seeker
