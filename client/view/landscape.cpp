#include "client/view/landscape.hpp"

#include <array>

namespace seeker::landscape {
namespace {

/// A map with less relief than this uses only the lower colours.
constexpr float leastColourRangeM = 120;
constexpr std::array heightColours{rgb(0x2A5548), rgb(0x3A6A45), rgb(0x5A7C47), rgb(0x78804E),
                                   rgb(0x887554), rgb(0x80746A), rgb(0x97979A)};
constexpr Colour rock = rgb(0x86705E);

Colour colourOfHeight(float share) {
    const float place = std::clamp(share, 0.F, 0.999F) * (heightColours.size() - 1);
    return mix(heightColours[floorOf(place)], heightColours[floorOf(place) + 1], fractionOf(place));
}

}  // namespace

Soil soilAt(const Terrain& terrain, Vec3 place, float slope) {
    const float rangeM = std::max(terrain.maxHeightM() - terrain.minHeightM(), leastColourRangeM);
    const float altitude = (place.z - terrain.minHeightM()) / rangeM;
    const float patches = noise((place.x + place.y * 0.5F) / 90, (place.y - place.x * 0.5F) / 90);
    const float mottle = noise((place.x - place.y * 0.7F) / 17, (place.y + place.x * 0.7F) / 17);
    const Colour turf = colourOfHeight(altitude * 0.9F + patches * 0.1F + mottle * 0.04F);
    return {mix(turf, rock.lit(0.9F + 0.2F * noise(place.z / 3, 0)), 0.85F * saturate(slope * 1.6F - 0.8F)),
            altitude, (0.56F - patches) * 1.6F + mottle * 0.4F - altitude * 0.8F - slope * 0.4F};
}

}  // namespace seeker::landscape
