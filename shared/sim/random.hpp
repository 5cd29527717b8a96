#pragma once

#include <cstdint>

namespace seeker {

/// Spreads a number's bits evenly (the SplitMix64 finaliser).
[[nodiscard]] constexpr std::uint64_t mixBits(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL;
    return value ^ (value >> 31);
}

/// A seeded generator. The standard library's distributions differ between vendors; this does not.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(mixBits(seed)) {}

    constexpr std::uint64_t next() { return mixBits(state_ += 0x9E3779B97F4A7C15ULL); }
    /// In [0, count).
    constexpr std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>(((next() >> 32) * count) >> 32);
    }
    /// In [0, 1).
    constexpr double share() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    constexpr float between(float low, float high) {
        return low + (high - low) * static_cast<float>(share());
    }
    constexpr bool chance(double probability) { return share() < probability; }

private:
    std::uint64_t state_;
};

}  // namespace seeker
