#include "shared/content/maps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

#include "shared/content/built_in_maps.hpp"
#include "shared/content/heightmap.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"

namespace seeker {
namespace {

struct BuiltInMap {
    std::string_view name;
    Terrain (*make)();
};

constexpr auto builtInMaps =
    std::to_array<BuiltInMap>({{"hills", makeHills}, {"canyon", makeCanyon}, {"flat", makeFlat}});

struct MapFormat {
    std::string_view extension;
    Heightmap (*decode)(std::string_view bytes);
    /// The most that a file takes per sample, headers included.
    std::size_t maxBytesPerSample;
};

constexpr auto mapFormats = std::to_array<MapFormat>({{".png", decodePng, 9},
                                                      {".pgm", decodePgm, 8},
                                                      {".r16", decodeR16, 2},
                                                      {".raw", decodeRaw, 2},
                                                      {".ter", decodeTer, 4}});

const BuiltInMap* findBuiltIn(std::string_view name) {
    const auto* const found = std::ranges::find(builtInMaps, lowerCase(name), &BuiltInMap::name);
    return found == builtInMaps.end() ? nullptr : found;
}

const MapFormat* findFormat(std::string_view extension) {
    const auto* const found = std::ranges::find(mapFormats, lowerCase(extension), &MapFormat::extension);
    return found == mapFormats.end() ? nullptr : found;
}

[[noreturn]] void refuseUnknownMap(std::string_view name) {
    std::array<std::string_view, mapFormats.size()> extensions;
    std::ranges::transform(mapFormats, extensions.begin(), &MapFormat::extension);
    throw InputError({std::string{name}},
                     fmt::format("is neither a built-in map ({}) nor a heightmap file ({})",
                                 fmt::join(builtInMapNames(), ", "), fmt::join(extensions, ", ")));
}

std::string readMapFile(const std::filesystem::path& file, const MapFormat& format) {
    const std::size_t maxBytes = format.maxBytesPerSample * maxMapSide * maxMapSide;
    std::error_code unknownSize;
    if (std::filesystem::file_size(file, unknownSize) > maxBytes && !unknownSize) {
        throw InputError({file.string()},
                         fmt::format("too large for the limit of {} samples a side", maxMapSide));
    }
    return readBinaryFile(file, maxBytes);
}

Terrain decodeAs(const MapFormat& format, std::string_view bytes, const MapChoice& choice) {
    try {
        Heightmap heightmap = format.decode(bytes);
        const TerrainShape shape{.columns = heightmap.columns,
                                 .rows = heightmap.rows,
                                 .cellM = choice.cellM.value_or(heightmap.usualCellM),
                                 .metresPerLevel = heightmap.metresPerLevel.value_or(
                                     choice.heightM / std::numeric_limits<std::uint16_t>::max())};
        if (!isValid(shape)) {
            throw InputError(fmt::format("samples must be {} to {} m apart, and at most {} m high",
                                         minMapCellM, maxMapCellM, maxMapHeightM));
        }
        return {shape, std::move(heightmap.samples)};
    } catch (const InputError& error) {
        throw InputError({choice.nameOrFile}, error.what());
    }
}

}  // namespace

std::span<const std::string_view> builtInMapNames() {
    static constexpr auto names = [] {
        std::array<std::string_view, builtInMaps.size()> result;
        std::ranges::transform(builtInMaps, result.begin(), &BuiltInMap::name);
        return result;
    }();
    return names;
}

bool namesMap(std::string_view nameOrFile) {
    return findBuiltIn(nameOrFile) != nullptr || findFormat(lowerCaseExtension(nameOrFile)) != nullptr;
}

Terrain loadMap(const MapChoice& choice) {
    if (const BuiltInMap* builtIn = findBuiltIn(choice.nameOrFile)) return builtIn->make();
    const MapFormat* format = findFormat(lowerCaseExtension(choice.nameOrFile));
    if (format == nullptr) refuseUnknownMap(choice.nameOrFile);
    try {
        return decodeAs(*format, readMapFile(choice.nameOrFile, *format), choice);
    } catch (const std::bad_alloc&) {
        throw InputError({choice.nameOrFile},
                         "there is not enough memory to read it; 16-bit grey needs the least");
    }
}

Terrain decodeMap(std::span<const std::uint8_t> bytes, std::string_view extension, const MapChoice& choice) {
    const MapFormat* format = findFormat(extension);
    if (format == nullptr) refuseUnknownMap(choice.nameOrFile);
    return decodeAs(*format, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}, choice);
}

std::string mapTitle(const MapChoice& choice) {
    if (const BuiltInMap* builtIn = findBuiltIn(choice.nameOrFile)) return std::string(builtIn->name);
    return std::filesystem::path(choice.nameOrFile).stem().string();
}

}  // namespace seeker
