#include "shared/link/capacity_trace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/content/input_error.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"
#include "shared/content/values.hpp"

namespace seeker {
namespace {

constexpr std::chrono::milliseconds longestTrace = std::chrono::days{7};

/// Without any comment, or the quotes that a spreadsheet adds.
std::string_view valueOnLine(std::string_view line) {
    line = trimmed(line.substr(0, line.find('#')));
    const bool isQuoted = line.size() > 2 && line.front() == '"' && line.back() == '"';
    return isQuoted ? line.substr(1, line.size() - 2) : line;
}

}  // namespace

CapacityTrace::CapacityTrace(const std::filesystem::path& file) {
    const std::string text = readTextFile(file);
    std::string_view rest = text;
    for (int number = 1; !rest.empty(); ++number) {
        const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
        const std::string_view line = valueOnLine(rest.substr(0, length));
        rest.remove_prefix(length);
        if (line.empty()) continue;
        try {
            const std::chrono::milliseconds time{parseInteger(line, 0, longestTrace.count())};
            if (!times_.empty() && time < times_.back()) throw InputError("times must not decrease");
            times_.emplace_back(time);
        } catch (const InputError& error) {
            throw InputError({file.string(), static_cast<int>(number)}, error.what());
        }
    }
    if (times_.empty()) throw InputError({file.string()}, "there are no times in it");
    if (times_.back() == Time{0}) throw InputError({file.string()}, "the last time must be above 0");
}

Time CapacityTrace::timeOf(std::int64_t slot) const {
    return slot / std::ssize(times_) * times_.back() + times_[slot % std::ssize(times_)];
}

std::int64_t CapacityTrace::firstSlotFrom(Time time) const {
    // The moment at which a lap ends still has that lap's last slots.
    const std::int64_t lap = std::max(time - Time{1}, Time{0}) / times_.back();
    const auto found = std::ranges::lower_bound(times_, time - lap * times_.back());
    return lap * std::ssize(times_) + (found - times_.begin());
}

}  // namespace seeker
