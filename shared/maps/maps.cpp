#include "shared/maps/maps.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

#include "shared/content/input_error.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"
#include "shared/maps/built_in_maps.hpp"
#include "shared/maps/map_formats.hpp"
#include "shared/maps/scale_advice.hpp"

namespace seeker {
namespace {

struct BuiltInMap {
    std::string_view name;
    Terrain (*make)();
    std::string_view summary;
};

constexpr auto builtInMaps = std::to_array<BuiltInMap>({
    {"hills", makeHills, "Rolling ground, with ridges to duck behind."},
    {"canyon", makeCanyon, "An open plateau, and deep rivers to vanish into."},
    {"flat", makeFlat, "No cover at all: only height, turns and flares."},
    {"spires", makeSpires, "A forest of rock, where few locks last."},
    {"crater", makeCrater, "A small bowl round a peak. Everyone is in range."},
    {"divide", makeDivide, "Two open halves, and a wall with three passes."},
});

const BuiltInMap* findBuiltIn(std::string_view name) {
    const auto* const found = std::ranges::find(builtInMaps, lowerCase(name), &BuiltInMap::name);
    return found == builtInMaps.end() ? nullptr : found;
}

/// Lets `use` read the bytes, and adds the file's name to its refusal.
auto withSource(std::istream& bytes, const MapChoice& choice, const auto& use) {
    try {
        MapSource source(bytes, std::filesystem::path(choice.nameOrFile).filename().string(), choice.layout);
        return use(source);
    } catch (const InputError& error) {
        throw InputError({choice.nameOrFile, error.place().line, error.place().key}, error.reason());
    } catch (const std::bad_alloc&) {
        throw InputError({choice.nameOrFile}, "there is not enough memory to read it");
    }
}

Terrain scaledTerrain(Heightmap& map, const MapChoice& choice) {
    const LevelScale scale = map.scale.value_or(
        LevelScale{.metresPerLevel = choice.heightM / std::numeric_limits<std::uint16_t>::max()});
    const TerrainShape shape{.columns = map.columns,
                             .rows = map.rows,
                             .cellM = choice.cellM.value_or(static_cast<float>(map.usualCellM)),
                             .metresPerLevel = static_cast<float>(scale.metresPerLevel * choice.stretch),
                             .baseM = static_cast<float>(scale.baseM * choice.stretch)};
    const float lowestM = shape.metresAt(std::ranges::min(map.samples));
    const float highestM = shape.metresAt(std::ranges::max(map.samples));
    if (std::max(-lowestM, highestM) > maxGroundHeightM) {
        throw InputError(
            fmt::format("read as {}, its heights run from {:.6g} to {:.6g} m, past the limit of {} m above "
                        "or below 0. If they "
                        "are not metres, give --map-stretch, such as 0.01 for centimetres",
                        map.layout, lowestM, highestM, maxGroundHeightM));
    }
    if (!isValid(shape)) {
        throw InputError(
            fmt::format("samples must be {} to {} m apart, and their heights in steps of at most {} m",
                        minMapCellM, maxMapCellM, maxMetresPerLevel));
    }
    return {shape, std::move(map.samples)};
}

}  // namespace

std::string_view describeBuiltInMap(std::string_view name) {
    const BuiltInMap* builtIn = findBuiltIn(name);
    return builtIn != nullptr ? builtIn->summary : "";
}

std::span<const std::string_view> builtInMapNames() {
    static constexpr auto names = [] {
        std::array<std::string_view, builtInMaps.size()> result;
        std::ranges::transform(builtInMaps, result.begin(), &BuiltInMap::name);
        return result;
    }();
    return names;
}

bool namesMap(std::string_view nameOrFile) {
    return findBuiltIn(nameOrFile) != nullptr || isMapExtension(lowerCaseExtension(nameOrFile));
}

MapReading readMap(const MapChoice& choice) {
    if (const BuiltInMap* builtIn = findBuiltIn(choice.nameOrFile)) return {builtIn->make()};
    if (!namesMap(choice.nameOrFile)) {
        throw InputError({choice.nameOrFile},
                         fmt::format("is neither a built-in map ({}) nor a heightmap file ({})",
                                     fmt::join(builtInMapNames(), ", "), mapExtensionList()));
    }
    std::ifstream file = openInputFile(choice.nameOrFile);
    return decodeMap(file, choice);
}

MapReading decodeMap(std::istream& bytes, const MapChoice& choice) {
    return withSource(bytes, choice, [&choice](MapSource& source) {
        Heightmap map = decodeHeightmap(source);
        MapReading reading{scaledTerrain(map, choice), map.layout, std::move(map.notes)};
        std::vector<std::string>& warnings = reading.warnings;
        if (choice.layout && nameOf(*choice.layout) != map.layout) {
            warnings.push_back(fmt::format("--map-layout {} does not apply to it, so it was read as {}",
                                           nameOf(*choice.layout), map.layout));
        }
        if (map.scale && choice.heightM != MapChoice{}.heightM)
            warnings.emplace_back("holds metres, so --map-height does not apply to it; --map-stretch does");
        if (auto advice = adviseOnScale(reading.terrain, choice.stretch))
            warnings.push_back(std::move(*advice));
        for (std::string& warning : warnings) warning.insert(0, choice.nameOrFile + ": ");
        return reading;
    });
}

Terrain loadMap(const MapChoice& choice) {
    MapReading reading = readMap(choice);
    for (const std::string& warning : reading.warnings) spdlog::warn(warning);
    return std::move(reading.terrain);
}

void refuseIfRecognised(const std::string& file) {
    std::ifstream bytes = openInputFile(file);
    withSource(bytes, {.nameOrFile = file}, refuseIfOtherFormat);
}

std::string mapTitle(const MapChoice& choice) {
    if (const BuiltInMap* builtIn = findBuiltIn(choice.nameOrFile)) return std::string(builtIn->name);
    return std::filesystem::path(choice.nameOrFile).stem().string();
}

}  // namespace seeker
