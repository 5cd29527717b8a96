// The parsers as a fuzzer drives them: any bytes in, no sockets, and no files but temporary ones.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace seeker::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
    std::string_view name;
    /// Returns whether the input was taken as valid. An exception or a sanitizer's report is a fault.
    bool (*run)(std::string_view input);
    /// Valid inputs, from which the search starts.
    Seeds (*makeSeeds)();
};

extern const Target serverTarget;
extern const Target clientTarget;
extern const Target tracksTarget;
extern const Target statusTarget;
extern const Target commandsTarget;
extern const Target bansTarget;
extern const Target linkTarget;
extern const Target weaponsTarget;
extern const Target torqueTarget;
extern const Target terrainTarget;
extern const Target ascTarget;
extern const Target bmpTarget;
extern const Target tiffTarget;
extern const Target recordingTarget;

inline std::vector<Target> allTargets() {
    return {serverTarget, clientTarget, tracksTarget,  statusTarget,   commandsTarget,
            bansTarget,   linkTarget,   weaponsTarget, torqueTarget,   terrainTarget,
            ascTarget,    bmpTarget,    tiffTarget,    recordingTarget};
}

/// States what must hold whatever the input.
inline void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(std::string{"broken promise: "} + promise);
}

}  // namespace seeker::fuzz
