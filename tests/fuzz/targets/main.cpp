// seeker-fuzz --target=NAME [FOLDER | FILE...] [libFuzzer's flags]. A folder is given the target's seeds.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tests/fuzz/targets/target.hpp"

namespace {

using seeker::fuzz::Target;

Target chosen;

void writeSeeds(const std::filesystem::path& folder) {
    int number = 0;
    for (const std::string& seed : chosen.makeSeeds()) {
        std::ofstream{folder / ("seed-" + std::to_string(++number)), std::ios::binary} << seed;
    }
}

[[noreturn]] void listTargetsAndExit(bool wasAsked) {
    if (!wasAsked) std::fputs("expected --list, or --target=NAME with one of these:\n", stderr);
    for (const Target& target : seeker::fuzz::allTargets()) std::puts(std::string{target.name}.c_str());
    std::exit(wasAsked ? 0 : 2);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer looks these up by name.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
    const std::vector<std::string> arguments(*values + 1, *values + *count);
    const std::string first = arguments.empty() ? "" : arguments.front();
    for (const Target& target : seeker::fuzz::allTargets()) {
        if (first == "--target=" + std::string{target.name}) chosen = target;
    }
    if (chosen.run == nullptr) listTargetsAndExit(first == "--list");
    if (arguments.size() > 1 && std::filesystem::is_directory(arguments[1])) writeSeeds(arguments[1]);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
    chosen.run({bytes, count});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
