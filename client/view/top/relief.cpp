#include "client/view/top/relief.hpp"

#include <array>

#include "client/view/landscape.hpp"

namespace seeker {
namespace {

using landscape::floorOf, landscape::fractionOf, landscape::hashOf, landscape::noise, landscape::saturate,
    landscape::shareOf, landscape::contourStepM;

constexpr Colour shade = rgb(0x101C30);

struct Spot {
    float x = 0;
    float y = 0;
    float heightM = 0;
    float riseEast = 0;
    float riseNorth = 0;
};

/// Four samples along one axis and their cubic B-spline weights. Shading the bilinear ground would show its
/// cells.
struct Taps {
    std::array<std::size_t, 4> index{};
    std::array<float, 4> weight{};
};

Taps tapsAt(float cell, int sampleCount) {
    cell = std::clamp(cell, -1.F, static_cast<float>(sampleCount));
    const float t = fractionOf(cell);
    const float u = 1 - t;
    Taps taps{.weight = {u * u * u / 6, 2.F / 3 - t * t * (1 - t / 2), 2.F / 3 - u * u * (1 - u / 2),
                         t * t * t / 6}};
    for (int tap = 0; tap < 4; ++tap)
        taps.index[tap] = std::clamp(floorOf(cell) - 1 + tap, 0, sampleCount - 1);
    return taps;
}

/// Heights on a square grid, row by row from its north-west corner.
std::vector<float> smoothHeights(const Terrain& terrain, float westM, float northM, float stepM, int side) {
    const TerrainShape& shape = terrain.shape();
    const auto samples = terrain.samples();
    std::vector<Taps> columns(side);
    for (int x = 0; x < side; ++x)
        columns[x] = tapsAt((westM + static_cast<float>(x) * stepM) / shape.cellM, shape.columns);
    std::vector<float> heights;
    for (int y = 0; y < side; ++y) {
        const Taps rows = tapsAt((northM - static_cast<float>(y) * stepM) / shape.cellM, shape.rows);
        for (const Taps& column : columns) {
            float level = 0;
            for (int tap = 0; tap < 16; ++tap) {
                const float sample = samples[rows.index[tap / 4] * shape.columns + column.index[tap % 4]];
                level += sample * rows.weight[tap / 4] * column.weight[tap % 4];
            }
            heights.push_back(shape.metresAt(level));
        }
    }
    return heights;
}

/// The light on bumps too small for the map to hold: noise, less the same noise nearer the sun.
float hummocks(const Spot& spot) {
    const auto bumpAt = [](float x, float y) {
        return noise((x + y * 0.6F) / 23, (y - x * 0.6F) / 23) +
               0.3F * noise((x - y * 0.4F) / 6.5F, (y + x * 0.4F) / 6.5F);
    };
    return bumpAt(spot.x, spot.y) - bumpAt(spot.x - 1.5F, spot.y + 1.5F);
}

/// At most one tree stands in each cell of a grid, lit from the north-west.
Colour withTree(Colour ground, const Spot& spot, float density) {
    constexpr float cellM = 8;
    const std::uint64_t bits = hashOf(floorOf(spot.x / cellM), floorOf(spot.y / cellM));
    const float presence = saturate((density - shareOf(bits)) * 8);
    if (presence == 0) return ground;
    const Vec3 offset{fractionOf(spot.x / cellM) * cellM - 2.4F - 2.2F * shareOf(bits >> 8),
                      fractionOf(spot.y / cellM) * cellM - 3.4F - 2.2F * shareOf(bits >> 16), 0};
    const float radiusM = 1.5F + shareOf(bits >> 24);
    ground = mix(ground, shade, 0.4F * presence * saturate(radiusM - distance(offset, {1, -1, 0})));
    const Colour crown = landscape::leaves.lit(1.15F + 0.17F * (offset.y - offset.x));
    return mix(ground, crown, presence * saturate((radiusM - length(offset)) * 2));
}

float contourOpacity(float heightM, float slope, float metresPerPixel) {
    const float metresOff = std::abs(fractionOf(heightM / contourStepM + 0.5F) - 0.5F) * contourStepM;
    const float risePerPixel = std::max(slope * metresPerPixel, 1e-4F);
    // Lines would flood level ground, and crowd together on cliffs.
    const float room = saturate(slope * 30) * saturate(contourStepM / risePerPixel / 5 - 0.6F);
    return saturate(1.1F - metresOff / risePerPixel) * room;
}

Colour paintGround(const Terrain& terrain, const Spot& spot, float metresPerPixel) {
    const float slope = length({spot.riseEast, spot.riseNorth, 0});
    const landscape::Soil soil = landscape::soilAt(terrain, {spot.x, spot.y, spot.heightM}, slope);
    const float grain = noise(spot.x / 1.7F, spot.y / 1.7F);
    Colour colour = soil.colour.lit(0.96F + 0.08F * grain +
                                    (0.25F + 0.3F * soil.altitude + 0.3F * saturate(slope)) * hummocks(spot));
    colour = mix(colour, shade, 0.24F * contourOpacity(spot.heightM, slope, metresPerPixel));
    colour = withTree(colour, spot, soil.treeDensity);

    // Slopes are doubled, as on a printed map, so that gentle hills show too.
    const float sunward = (0.7F + spot.riseEast - spot.riseNorth) / (0.7F * std::sqrt(1 + 4 * slope * slope));
    return sunward >= 1 ? colour.lit(1 + 0.55F * (sunward - 1))
                        : mix(colour, shade, std::min(0.36F * (1 - sunward), 0.7F));
}

/// Beyond the edge the ground is dimmed, behind a striped line.
Colour withEdge(Colour ground, const Terrain& terrain, const Spot& spot) {
    constexpr float stripeWidthM = 3;
    const float outsideM = std::max({-spot.x, -spot.y, spot.x - terrain.widthM(), spot.y - terrain.depthM()});
    if (outsideM <= 0) return ground;
    if (outsideM > stripeWidthM) return mix(ground, palette::night, 0.6F + 0.35F * saturate(outsideM / 90));
    return fractionOf((spot.x + spot.y) / 16) < 0.5F ? palette::lock.lit(0.7F) : palette::night;
}

}  // namespace

Image paintTile(const Terrain& terrain, TileId tile, float metresPerPixel, int sidePx) {
    Image image{sidePx + 2};
    // One more height on every side, for the slopes.
    const int side = image.side + 2;
    const float westM = (static_cast<float>(tile.east * sidePx) - 1.5F) * metresPerPixel;
    const float northM = (static_cast<float>((tile.north + 1) * sidePx) + 1.5F) * metresPerPixel;
    const std::vector<float> heights = smoothHeights(terrain, westM, northM, metresPerPixel, side);
    for (int y = 1; y <= image.side; ++y) {
        for (int x = 1; x <= image.side; ++x) {
            const int at = y * side + x;
            const Spot spot{.x = westM + static_cast<float>(x) * metresPerPixel,
                            .y = northM - static_cast<float>(y) * metresPerPixel,
                            .heightM = heights[at],
                            .riseEast = (heights[at + 1] - heights[at - 1]) / (2 * metresPerPixel),
                            .riseNorth = (heights[at - side] - heights[at + side]) / (2 * metresPerPixel)};
            image.set(x - 1, y - 1, withEdge(paintGround(terrain, spot, metresPerPixel), terrain, spot));
        }
    }
    return image;
}

}  // namespace seeker
