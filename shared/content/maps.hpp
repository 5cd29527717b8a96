#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/sim/terrain.hpp"

namespace seeker {

/// A map as the user names it.
struct MapChoice {
    /// A built-in map's name, or a file.
    std::string nameOrFile = "hills";
    /// Metres between a file's samples; unless set, the format's usual spacing.
    std::optional<float> cellM;
    /// The height of a file's largest possible sample.
    float heightM = 256;

    friend bool operator==(const MapChoice&, const MapChoice&) = default;
};

[[nodiscard]] std::span<const std::string_view> builtInMapNames();

/// Whether it is a built-in map, or has the extension of a heightmap file.
[[nodiscard]] bool namesMap(std::string_view nameOrFile);

/// Throws InputError.
[[nodiscard]] Terrain loadMap(const MapChoice& choice);

/// A heightmap file's bytes, in the format of `extension`, such as ".png". Throws InputError.
[[nodiscard]] Terrain decodeMap(std::span<const std::uint8_t> bytes, std::string_view extension,
                                const MapChoice& choice);

/// What players see the map called: a file's name without its folder and extension.
[[nodiscard]] std::string mapTitle(const MapChoice& choice);

}  // namespace seeker
