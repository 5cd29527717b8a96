#pragma once

#include <istream>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/maps/map_layout.hpp"
#include "shared/sim/terrain.hpp"

namespace seeker {

inline constexpr float maxMapHeightM = 10000;
inline constexpr double minMapStretch = 0.0001;
inline constexpr double maxMapStretch = 10000;

/// A map as the user names it.
struct MapChoice {
    /// A built-in map's name, or a file.
    std::string nameOrFile = "hills";
    /// Metres between a file's samples; unless set, what the file states or its format usually has.
    std::optional<float> cellM;
    /// The height of the largest possible sample, in a file that does not hold metres.
    float heightM = 256;
    /// Unless set, it is judged.
    std::optional<MapLayout> layout;
    /// Multiplies a file's heights.
    float stretch = 1;

    friend bool operator==(const MapChoice&, const MapChoice&) = default;
};

struct MapReading {
    Terrain terrain;
    /// How the file holds a sample. Empty for a built-in map.
    std::string layout;
    /// Each begins with the file's name.
    std::vector<std::string> warnings;
};

[[nodiscard]] std::span<const std::string_view> builtInMapNames();
/// A line on how it plays; empty for any other name.
[[nodiscard]] std::string_view describeBuiltInMap(std::string_view name);

/// Whether it is a built-in map, or has the extension of a heightmap file.
[[nodiscard]] bool namesMap(std::string_view nameOrFile);

/// Throws InputError.
[[nodiscard]] MapReading readMap(const MapChoice& choice);

/// As readMap(), with `bytes` in the place of the file.
[[nodiscard]] MapReading decodeMap(std::istream& bytes, const MapChoice& choice);

/// As readMap(), and logs the warnings.
[[nodiscard]] Terrain loadMap(const MapChoice& choice);

/// For a file whose extension is no heightmap's: throws InputError if its start shows what it is.
void refuseIfRecognised(const std::string& file);

/// What players see the map called: a file's name without its folder and extension.
[[nodiscard]] std::string mapTitle(const MapChoice& choice);

}  // namespace seeker
