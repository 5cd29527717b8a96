// Seeking in recordings of a fight of 16 ships, and of a swarm. The argument is the length in minutes.
#include <malloc.h>

#include <fstream>

#include "client/recording/playback.hpp"
#include "server/modes/modes.hpp"
#include "shared/content/weapons.hpp"
#include "shared/recording/encoder.hpp"
#include "tests/bench/loads.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

/// Returns the bytes after the map.
std::size_t recordMatch(const std::string& file, const MatchRules& rules, std::chrono::minutes length) {
    const auto arena = std::make_shared<const Arena>("hills", loadMap({}), builtInWeapons(), defaultTickMs);
    std::ofstream stream{file, std::ios::binary};
    const auto write = [&stream](const Bytes& bytes) {
        stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        return bytes.size();
    };
    write(packOpening(headerFor({}, *arena, {}), arena->terrain));
    std::size_t byteCount = 0;
    Encoder encoder{std::chrono::milliseconds{800},
                    [&](const Chunk& chunk) { byteCount += write(packChunk(chunk)); }};
    for (Match match{arena, rules, makeMode}; match.tick() * arena->tickLength() < length;) {
        match.step();
        encoder.add(match.view(), {match.tick() * arena->tickLength()});
    }
    encoder.flush();
    return byteCount;
}

double heapKiB() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1024;
}

void seek(benchmark::State& state, const MatchRules& rules) {
    const TemporaryFolder folder;
    const std::size_t byteCount =
        recordMatch(folder.file("match"), rules, std::chrono::minutes{state.range(0)});
    using Clock = std::chrono::steady_clock;
    const auto msSince = [](Clock::time_point start) {
        return std::chrono::duration<double, std::milli>{Clock::now() - start}.count();
    };

    const double heapBeforeKiB = heapKiB();
    const Clock::time_point openedAt = Clock::now();
    const Recording recording{folder.file("match")};
    state.counters["open_ms"] = msSince(openedAt);
    Playback playback{recording};
    Random random{1};
    double slowestMs = 0;
    while (state.KeepRunning()) {
        const Clock::time_point start = Clock::now();
        playback.seekToSecond(
            recording.secondsIn(random.below(static_cast<std::uint32_t>(recording.survey().tickCount))));
        slowestMs = std::max(slowestMs, msSince(start));
    }
    state.counters["slowest_ms"] = slowestMs;
    state.counters["heap_KiB"] = heapKiB() - heapBeforeKiB;
    state.counters["kB_a_minute"] =
        static_cast<double>(byteCount) / 1000 / static_cast<double>(state.range(0));
}

void overLengths(benchmark::internal::Benchmark* run) {
    run->Arg(5)->Arg(60)->Iterations(300)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(seek, fight, MatchRules{.bots = 16})->Apply(overLengths)->Arg(600);
BENCHMARK_CAPTURE(seek, crowd, MatchRules{.bots = 255})->Apply(overLengths);
BENCHMARK_CAPTURE(seek, swarm, MatchRules{.bots = 16, .hasTurrets = false, .swarm = 10'000})
    ->Apply(overLengths);

}  // namespace
}  // namespace seeker
