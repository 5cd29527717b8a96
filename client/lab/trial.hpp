// One run of a scenario in virtual time, and what was measured on its first client.
#pragma once

#include <array>
#include <functional>

#include "client/lab/scenario.hpp"
#include "shared/protocol/byte_breakdown.hpp"

namespace seeker {

/// Empty where there was nothing to measure, such as the error of projectiles that were never shown.
using Figure = std::optional<double>;

struct RunResult {
    /// "ok", "dropped" or "never joined". Unless every client is ok, the figures are empty.
    std::string status = "ok";
    Figure downKbitS;
    Figure upKbitS;
    Figure errorP50M;
    Figure errorP99M;
    Figure missingShare;
    Figure ghostShare;
    Figure displayDelayMs;
    Figure inputDelayMs;
    Figure bytesPerTick;
    Figure exactShare;
    Figure desyncs;
    Figure corrections;
    Figure liveProjectiles;
    Figure warmupS;
    Figure missedInputShare;
    /// Per tick, indexed by ByteKind. They add up to bytesPerTick.
    std::array<Figure, byteKindNames.size()> bytesByKind;
};

struct Trial {
    RunResult result;
    /// A row per measured tick.
    std::string seriesCsv;
};

/// The same plan gives the same trial. Gives nothing if `shouldStop` cut it short.
[[nodiscard]] std::optional<Trial> runTrial(const RunPlan& plan, const std::function<bool()>& shouldStop);

}  // namespace seeker
