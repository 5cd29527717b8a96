#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace seeker {

/// Picks the Golomb order that would have suited the last few values.
class GolombScale {
public:
    explicit GolombScale(std::uint32_t typical) : sum_(std::uint64_t{typical} * memory) {}
    [[nodiscard]] int order() const { return static_cast<int>(std::bit_width(sum_ / (2 * memory))); }
    void learn(std::uint64_t size) { sum_ += std::min(size, 8 * sum_ / memory + 8) - sum_ / memory; }

private:
    static constexpr std::uint64_t memory = 8;
    std::uint64_t sum_;
};

}  // namespace seeker
