// The client's own work in a frame: all that comes before the first call to OpenGL.
#include <benchmark/benchmark.h>

#include "client/app/match_view.hpp"
#include "client/lab/measure/virtual_match.hpp"
#include "shared/content/weapons.hpp"
#include "shared/maps/maps.hpp"
#include "shared/platform/clock.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t swarm = 10000;
constexpr Time frameLength = 16ms;
constexpr float frameS = std::chrono::duration<float>{frameLength}.count();
constexpr Box window{0, 0, 1920, 1080};

/// A player under the standard load. The session is not one of the match's own, so that only frames update
/// it.
class Player {
public:
    Player(View view, float zoom) : view_(*arena_, {.window = window, .view = view, .zoom = zoom}) {}

    /// Returns how long the client's part took.
    Time playFrame() {
        match_.run(frameLength);
        const Time start = steadyNow();
        session_.update(match_.now());
        const Scene& scene = session_.buildScene(view_.request());
        MatchView::Layers layers =
            view_.build({*arena_, scene, session_.roster(), session_.match(), session_.sentInput()}, frameS);
        benchmark::DoNotOptimize(layers);
        const Time spent = steadyNow() - start;
        inView_ = std::ranges::count_if(scene.projectiles, [this](const SceneProjectile& projectile) {
            return view_.camera().sees(projectile.position, 0);
        });
        return spent;
    }

    [[nodiscard]] double inView() const { return static_cast<double>(inView_); }
    [[nodiscard]] std::size_t alive() const {
        return session_.replica() != nullptr ? session_.replica()->replay().pool().size() : 0;
    }

private:
    std::shared_ptr<const Arena> arena_ = std::make_shared<const Arena>(
        "hills", loadMap({.nameOrFile = "hills"}), builtInWeapons(), defaultTickMs);
    VirtualMatch match_{{.rateKbit = 0, .match = {.bots = 15, .hasTurrets = false, .swarm = swarm}}, arena_};
    std::unique_ptr<Transport> transport_ = match_.network().connect(LinkSpec::bothWays({.delay = 50ms}));
    Session session_{{.hasAutopilot = true}, *transport_, match_.now()};
    MatchView view_;
    std::ptrdiff_t inView_ = 0;
};

void clientFrame(benchmark::State& state, View view, float zoom) {
    Player player{view, zoom};
    for (Time played{}; played < 10s; played += frameLength) player.playFrame();
    if (player.alive() < swarm * 9 / 10) state.SkipWithError("the swarm has not reached the client");

    std::vector<double> framesMs;
    double inView = 0;
    while (state.KeepRunning()) {
        framesMs.push_back(toMs(player.playFrame()));
        state.SetIterationTime(framesMs.back() / 1000);
        inView += player.inView();
    }
    if (framesMs.empty()) return;
    std::ranges::sort(framesMs);
    state.counters["alive"] = static_cast<double>(player.alive());
    state.counters["in_view"] = {inView, benchmark::Counter::kAvgIterations};
    state.counters["p50_ms"] = framesMs[framesMs.size() / 2];
    state.counters["p99_ms"] = framesMs[framesMs.size() * 99 / 100];
}

void timeFrames(benchmark::internal::Benchmark* run) {
    run->UseManualTime()->Iterations(600)->Unit(benchmark::kMillisecond);
}

// The Time column is the client's mean. The CPU column includes the server.
BENCHMARK_CAPTURE(clientFrame, default_zoom, View::Top, 1.F)->Apply(timeFrames);
BENCHMARK_CAPTURE(clientFrame, all_in_view, View::Top, 0.08F)->Apply(timeFrames);
BENCHMARK_CAPTURE(clientFrame, chase, View::Chase, 1.F)->Apply(timeFrames);

}  // namespace
}  // namespace seeker
