// A whole tick on each side of the wire, and the server's encoding for one more client.
#include "client/session/session.hpp"
#include "server/host/host.hpp"
#include "server/modes/modes.hpp"
#include "shared/link/memory_network.hpp"
#include "tests/bench/loads.hpp"

namespace seeker {
namespace {

constexpr int timedTicks = 100;
constexpr Time tickLength = std::chrono::milliseconds{defaultTickMs};

template <class Work>
double secondsFor(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

enum class Side : std::uint8_t { Server, Client };

/// One host and one client that replays everything. Only one side's time is counted.
void tick(benchmark::State& state, Side side) {
    MemoryNetwork network{1};
    Host host{swarmOptions(state.range(0)), hillsWith(guidedFollower()), network.server()};
    const auto transport = network.connect({});
    Time now{};
    Session session{{.hasAutopilot = true}, *transport, now};
    const auto runTick = [&] {
        now += tickLength;
        const double serverS = secondsFor([&] {
            host.receive(now);
            host.tick(now);
        });
        const double clientS = secondsFor([&] { session.update(now); });
        return side == Side::Server ? serverS : clientS;
    };
    while (host.match().isRamping()) runTick();
    while (state.KeepRunning()) state.SetIterationTime(runTick());

    const NetStats stats = session.stats();
    if (stats.checks == 0 || stats.desyncs > 0) state.SkipWithError("the client did not stay exact");
    reportPerProjectile(state);
}

/// What a client adds to a tick: marking, encoding, sealing, handing over datagrams, and taking their acks.
void encodeForOneClient(benchmark::State& state) {
    MemoryNetwork network{1};
    Match match{hillsWith(guidedFollower()), swarmOptions(state.range(0)).match, makeMode};
    Journal journal{match};
    // No such peer is connected, so the datagrams go nowhere.
    SealedTransport transport{network.server()};
    transport.seal(1, {}, {});
    ClientFeed feed{{.ownSlot = 0}, journal, transport, 1};
    InputPacket ack{.epoch = 0, .acks = {{}}};
    const auto runTick = [&] {
        ack.trackTick = match.tick();
        ack.acks[0].last = feed.deliveries().nextSequence() - 1;
        match.step();
        journal.record();
        return secondsFor([&] {
            const Time now = match.tick() * tickLength;
            if (!feed.acknowledge(ack, now)) state.SkipWithError("the ack was refused");
            feed.send(now, {});
        });
    };
    while (match.isRamping()) runTick();
    while (state.KeepRunning()) state.SetIterationTime(runTick());
    reportPerProjectile(state);
}

void timeTicks(benchmark::internal::Benchmark* run) {
    overLoads(run->UseManualTime()->Iterations(timedTicks));
}

// The Time column is the one side's. The CPU column includes the other.
BENCHMARK_CAPTURE(tick, server, Side::Server)->Apply(timeTicks);
BENCHMARK_CAPTURE(tick, client, Side::Client)->Apply(timeTicks);
BENCHMARK(encodeForOneClient)->Apply(timeTicks);

}  // namespace
}  // namespace seeker
