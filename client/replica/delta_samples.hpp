#pragma once

#include <optional>

#include "shared/protocol/delta_code.hpp"
#include "shared/protocol/wire.hpp"
#include "shared/sim/id_map.hpp"

namespace seeker {

/// For the `delta` scheme: the positions received lately, on any of which the server may build.
class DeltaSamples {
public:
    /// Empty if a baseline is not here.
    [[nodiscard]] std::optional<GridPoint> decode(ProjectileId id, Tick tick, const DeltaCode& code) const;
    /// Returns the mean step per tick since the position before it, in metres; zero if there is none.
    Vec3 store(ProjectileId id, Tick tick, const GridPoint& position);
    /// Frees the projectiles of which nothing has come for too long to be a baseline.
    void forgetStale(Tick newestTick);
    void clear();
    [[nodiscard]] std::size_t size() const { return indexes_.size(); }

private:
    struct Sample {
        /// The low bits are enough: a history is forgotten long before they repeat.
        std::uint32_t tick = 0;
        GridPoint position{};
    };
    struct History {
        Tick newestTick = noTick;
        std::array<Sample, keptSamples> samples{};
    };

    IdMap<std::uint32_t> indexes_;
    std::vector<History> histories_;
    std::vector<std::uint32_t> freeIndexes_;
};

}  // namespace seeker
