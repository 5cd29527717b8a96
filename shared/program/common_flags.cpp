#include "shared/program/common_flags.hpp"

#include <fmt/core.h>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

constexpr double secondsPerYear = 365.0 * 24 * 60 * 60;

}  // namespace

Flag fileFlag(std::string name, std::string help, std::filesystem::path& file) {
    return {std::move(name), "FILE", std::move(help), [&file](const std::string& text) {
                if (text.empty()) throw InputError("expected a file's name");
                file = text;
            }};
}

Flag nameFlag(const std::string& help, std::string& name) {
    return {"name", "TEXT", fmt::format("{} (default {})", help, name), [&name](const std::string& text) {
                const std::string clean = cleanText(text, maxNameCharacters);
                if (clean.empty() || clean != trimmed(text)) {
                    throw InputError(
                        fmt::format("expected 1 to {} printable characters of UTF-8", maxNameCharacters));
                }
                name = clean;
            }};
}

Flag secondsFlag(std::string help, std::optional<Time>& duration) {
    return {"seconds", "S", std::move(help), [&duration](const std::string& text) {
                duration = fromMs(1000 * parseNumber(text, 0.001, secondsPerYear));
            }};
}

void appendFlags(std::vector<Flag>& flags, const std::vector<Flag>& more) {
    flags.insert(flags.end(), more.begin(), more.end());
}

}  // namespace seeker
