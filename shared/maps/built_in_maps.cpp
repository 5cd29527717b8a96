#include "shared/maps/built_in_maps.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/sim/random.hpp"

namespace seeker {
namespace {

constexpr TerrainShape builtInShape{.columns = 257, .rows = 257, .cellM = 8};

float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

/// 0 up to `low`, 1 from `high` on, and a smooth step between.
float ramp(float low, float high, float value) {
    const float share = std::clamp((value - low) / (high - low), 0.F, 1.F);
    return share * share * (3 - 2 * share);
}

/// To the nearest multiple of `spacingM`.
float distanceToGridM(float positionM, float spacingM) {
    return std::abs(positionM - spacingM * std::floor(positionM / spacingM + 0.5F));
}

/// Gradient noise: smooth, mostly within ±0.5, with hills and hollows about `spacingM` apart.
class Noise {
public:
    Noise(Random& random, float spacingM) : cellsPerM_(1 / spacingM) {
        for (Slope& slope : slopes_) slope = {random.between(-1.F, 1.F), random.between(-1.F, 1.F)};
    }

    [[nodiscard]] float at(float xM, float yM) const {
        // The lattice is turned, so that its lines do not show along the map's axes.
        const float x = (0.8F * xM + 0.6F * yM) * cellsPerM_ + originCells;
        const float y = (0.8F * yM - 0.6F * xM) * cellsPerM_ + originCells;
        const int column = static_cast<int>(x);
        const int row = static_cast<int>(y);
        const float east = x - static_cast<float>(column);
        const float north = y - static_cast<float>(row);
        const float eastShare = ease(east);
        return mix(mix(rise(column, row, east, north), rise(column + 1, row, east - 1, north), eastShare),
                   mix(rise(column, row + 1, east, north - 1), rise(column + 1, row + 1, east - 1, north - 1),
                       eastShare),
                   ease(north));
    }

private:
    struct Slope {
        float x;
        float y;
    };

    static constexpr std::size_t side = 32;
    /// Keeps lattice coordinates positive.
    static constexpr float originCells = 128.37F;

    static float ease(float share) { return share * share * share * (share * (share * 6 - 15) + 10); }

    [[nodiscard]] float rise(std::size_t column, std::size_t row, float east, float north) const {
        const Slope& slope = slopes_[row % side * side + column % side];
        return slope.x * east + slope.y * north;
    }

    float cellsPerM_;
    std::array<Slope, side * side> slopes_{};
};

template <class HeightAt>
Terrain sampleMap(const HeightAt& heightAtM, const TerrainShape& shape = builtInShape) {
    std::vector<std::uint16_t> samples;
    samples.reserve(static_cast<std::size_t>(shape.columns) * shape.rows);
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            const float heightM =
                heightAtM(static_cast<float>(column) * shape.cellM, static_cast<float>(row) * shape.cellM);
            samples.push_back(static_cast<std::uint16_t>(std::max(heightM, 0.F) / shape.metresPerLevel));
        }
    }
    return {shape, std::move(samples)};
}

}  // namespace

Terrain makeHills() {
    Random random(7);
    const Noise swell(random, 520);
    const Noise crests(random, 640);
    const Noise passes(random, 420);
    const Noise knolls(random, 190);
    const Noise roughness(random, 64);
    return sampleMap([&](float x, float y) {
        const float knoll = knolls.at(x, y);
        // A ridge runs wherever this noise crosses zero. The root rounds its crest.
        const float offCrest = crests.at(x, y) + 0.08F * knoll;
        const float flank = std::max(0.F, 1 - std::sqrt(offCrest * offCrest + 0.0006F) / 0.3F);
        const float ridge = flank * flank * ramp(-0.4F, 0.25F, passes.at(x, y));
        return 32 + 44 * swell.at(x, y) + 26 * knoll + 104 * ridge + (3 + 9 * ridge) * roughness.at(x, y);
    });
}

Terrain makeCanyon() {
    Random random(3);
    const Noise eastwardBends(random, 520);
    const Noise northwardBends(random, 520);
    const Noise bays(random, 210);
    const Noise mesas(random, 340);
    const Noise roughness(random, 56);
    return sampleMap([&](float x, float y) {
        const float bay = bays.at(x, y);
        const float rough = roughness.at(x, y);
        // Canyons follow a grid that noise has bent, so they all join up and none is too narrow.
        const float offRiverM =
            std::min(distanceToGridM(x + 0.25F * y + 300 * eastwardBends.at(x, y) + 50 * bay + 200, 760),
                     distanceToGridM(y - 0.2F * x + 300 * northwardBends.at(x, y) - 50 * bay + 400, 820));
        const float wall = 0.55F * ramp(34, 76, offRiverM + 12 * rough) +
                           0.45F * ramp(84, 128, offRiverM + 40 * bay + 18 * rough);
        const float plateauM = 102 + 16 * ramp(0.06F, 0.22F, mesas.at(x, y)) + 10 * bay;
        return mix(8 + 8 * bay, plateauM, wall) + 2 * rough;
    });
}

Terrain makeSpires() {
    constexpr float spacingM = 190;
    constexpr int perSide = 12;
    struct Spire {
        float x;
        float y;
        float radiusM;
        float heightM;
    };
    Random random(11);
    const Noise swell(random, 600);
    const Noise roughness(random, 48);
    std::vector<Spire> spires;
    for (int index = 0; index < perSide * perSide; ++index) {
        // Every other row is shifted, so that no lane runs clear across.
        const int row = index / perSide;
        const float x = static_cast<float>(index % perSide) + (row % 2 == 0 ? 0 : 0.5F);
        spires.push_back({(x + random.between(-0.2F, 0.2F)) * spacingM,
                          (static_cast<float>(row) + random.between(-0.2F, 0.2F)) * spacingM,
                          random.between(50, 76), random.between(90, 170)});
    }
    return sampleMap([&](float x, float y) {
        const float rough = roughness.at(x, y);
        float rockM = 0;
        for (const Spire& spire : spires) {
            if (std::abs(x - spire.x) > spacingM || std::abs(y - spire.y) > spacingM) continue;
            const float offM = length({x - spire.x, y - spire.y, 0}) + 14 * rough;
            rockM = std::max(rockM, spire.heightM * (1 - ramp(0.25F * spire.radiusM, spire.radiusM, offM)));
        }
        return 14 + 16 * swell.at(x, y) + 2 * rough + rockM;
    });
}

Terrain makeCrater() {
    constexpr TerrainShape shape{.columns = 177, .rows = 177, .cellM = 8};
    constexpr float middleM = 704;
    Random random(5);
    const Noise wobble(random, 300);
    const Noise gullies(random, 110);
    const Noise roughness(random, 52);
    return sampleMap(
        [&](float x, float y) {
            const float outM = length({x - middleM, y - middleM, 0}) + 50 * wobble.at(x, y);
            const float rim = ramp(330, 520, outM) - 0.55F * ramp(540, 760, outM);
            const float peak = 1 - ramp(15, 125, outM);
            return 10 + (150 + 40 * gullies.at(x, y)) * rim + 105 * peak + (3 + 8 * rim) * roughness.at(x, y);
        },
        shape);
}

Terrain makeDivide() {
    constexpr float middleM = 1024;
    Random random(13);
    const Noise bends(random, 480);
    const Noise meadows(random, 330);
    const Noise crags(random, 120);
    const Noise roughness(random, 56);
    const auto eastM = [&](float x, float y) {
        const float offPassM = distanceToGridM(y - middleM, 560) + 30 * crags.at(x, y);
        const float wall =
            (1 - ramp(30, 230, std::abs(x - middleM + 150 * bends.at(x, y)))) * ramp(35, 150, offPassM);
        return 24 + 40 * meadows.at(x, y) + (185 + 60 * crags.at(x, y)) * wall +
               (3 + 8 * wall) * roughness.at(x, y);
    };
    // The west is the east turned half round, so neither side has the better ground.
    return sampleMap([&](float x, float y) {
        return mix(eastM(2 * middleM - x, 2 * middleM - y), eastM(x, y), ramp(middleM - 90, middleM + 90, x));
    });
}

Terrain makeFlat() {
    return sampleMap([](float /*x*/, float /*y*/) { return 0.F; });
}

}  // namespace seeker
