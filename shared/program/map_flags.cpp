#include "shared/program/map_flags.hpp"

#include <fmt/format.h>

#include "shared/content/input_error.hpp"
#include "shared/content/values.hpp"

namespace seeker {

std::vector<Flag> mapFlags(MapChoice& choice) {
    std::vector<Flag> flags = mapScaleFlags(choice);
    flags.insert(flags.begin(), {.name = "map",
                                 .valueName = "NAME|FILE",
                                 .help = fmt::format("{}, or a heightmap file (default {})",
                                                     fmt::join(builtInMapNames(), ", "), choice.nameOrFile),
                                 .set = [&choice](const std::string& text) {
                                     if (text.empty()) throw InputError("expected a map's name or a file");
                                     choice.nameOrFile = text;
                                 }});
    return flags;
}

std::vector<Flag> mapScaleFlags(MapChoice& choice) {
    const auto setCell = [&choice](const std::string& text) {
        choice.cellM = static_cast<float>(parseNumber(text, minMapCellM, maxMapCellM));
    };
    const auto setHeight = [&choice](const std::string& text) {
        choice.heightM = static_cast<float>(parseNumber(text, 0, maxMapHeightM));
    };
    return {
        {"map-cell", "M", "Metres between a heightmap's samples (default 8; 1 for a version 7 .ter)",
         setCell},
        {"map-height", "M",
         fmt::format("Height of a heightmap's largest possible sample (default {})", choice.heightM),
         setHeight},
    };
}

}  // namespace seeker
