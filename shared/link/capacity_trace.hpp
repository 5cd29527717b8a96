#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "shared/sim/units.hpp"

namespace seeker {

/// A Mahimahi trace: the moments at which a link can carry 1,500 bytes. It repeats for ever, and its slots
/// are numbered on through the repeats.
class CapacityTrace {
public:
    static constexpr std::size_t slotBytes = 1500;

    /// Throws InputError, naming the file and line.
    explicit CapacityTrace(const std::filesystem::path& file);

    [[nodiscard]] Time timeOf(std::int64_t slot) const;
    /// The first slot that is not before `time`.
    [[nodiscard]] std::int64_t firstSlotFrom(Time time) const;

private:
    std::vector<Time> times_;
};

}  // namespace seeker
