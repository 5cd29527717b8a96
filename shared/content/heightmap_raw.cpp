// Formats that are little more than their samples: raw files and Torque's terrain.
#include <algorithm>
#include <cmath>
#include <optional>

#include "shared/content/heightmap_grid.hpp"

namespace seeker {
namespace {

/// Smaller grids are too few samples to judge by their smoothness.
constexpr std::size_t smallestJudgedSide = 16;
/// A reading is evidently wrong if another is this many times as smooth.
constexpr double evidentRatio = 4;

std::size_t wholeRoot(std::size_t number) {
    return static_cast<std::size_t>(std::sqrt(static_cast<double>(number)));
}

/// The mean change of slope, along both axes, over a spread of rows. Ground has little; misread bytes have
/// much.
double roughness(std::size_t side, std::size_t step, const auto& sampleAt) {
    constexpr std::size_t mostRows = 256;
    const auto bend = [&](std::size_t index, std::size_t stride) {
        return std::abs(2.0 * sampleAt(index) - sampleAt(index - stride) - sampleAt(index + stride));
    };
    double sum = 0;
    double count = 0;
    for (std::size_t row = step; row + step < side; row += 1 + side / mostRows) {
        for (std::size_t index = row * side + step; index + step < (row + 1) * side; ++index) {
            sum += bend(index, step) + bend(index, step * side);
            count += 2;
        }
    }
    return sum / count;
}

bool isEvidentlyBigEndian(std::string_view bytes, std::size_t side) {
    if (side < smallestJudgedSide) return false;
    // Heights in coarse steps, such as terraces or 8 bits shifted up, leave the low byte at 0, or at 255 from
    // rounding down. They are smoother when swapped, yet right as they are.
    const auto lowByteRoundedUp = [bytes](std::size_t index) {
        const std::uint32_t low = numberAt<1>(bytes, 2 * index);
        return low == 0xFF ? 0 : low;
    };
    if (roughness(side, 1, lowByteRoundedUp) == 0) return false;
    constexpr double ordinaryRoughness = 256;
    const double asLittle =
        roughness(side, 1, [bytes](std::size_t index) { return numberAt<2>(bytes, 2 * index); });
    const double asBig = roughness(
        side, 1, [bytes](std::size_t index) { return numberAt<2, std::endian::big>(bytes, 2 * index); });
    return asLittle > ordinaryRoughness && asLittle > evidentRatio * asBig;
}

/// An oblong such as 512 x 128 has as many samples as a square, but its rows line up only at its own width.
std::optional<std::size_t> evidentOblongWidth(std::string_view bytes, std::size_t side) {
    if (side < smallestJudgedSide) return std::nullopt;
    const std::size_t count = side * side;
    const auto meanBend = [&](std::size_t stride, std::size_t first, std::size_t spacing) {
        const auto at = [bytes](std::size_t index) { return numberAt<2>(bytes, 2 * index); };
        double sum = 0;
        double terms = 0;
        for (std::size_t index = first; index + stride < count; index += spacing, ++terms)
            sum += std::abs(2.0 * at(index) - at(index - stride) - at(index + stride));
        return sum / terms;
    };
    // A large map is sampled along a diagonal, which visits every column.
    const std::size_t spread = side > 1024 ? side + 1 : 1;
    const auto bendAcross = [&](std::size_t width) { return meanBend(width, width, spread); };
    for (std::size_t factor = 2; factor <= 4; ++factor) {
        if (side % factor != 0) continue;
        if (evidentRatio * bendAcross(side * factor) < bendAcross(side)) return side * factor;
        // Read as a square, a tall one is strips side by side, with a step where they meet.
        const std::size_t narrow = side / factor;
        const bool hasSeam = meanBend(1, narrow, side) > evidentRatio * meanBend(1, narrow / 2, side);
        if (hasSeam && bendAcross(narrow) < bendAcross(side)) return narrow;
    }
    return std::nullopt;
}

/// Half of a 16-bit file has the size of an 8-bit one, but there high and low bytes alternate.
bool isEightBitSquare(std::string_view bytes) {
    const std::size_t side = wholeRoot(bytes.size());
    if (side * side != bytes.size() || side < smallestJudgedSide || !std::has_single_bit(side - 1))
        return false;
    const auto byteAt = [bytes](std::size_t index) { return numberAt<1>(bytes, index); };
    constexpr double ordinaryRoughness = 8;
    const double ofNeighbours = roughness(side, 1, byteAt);
    return ofNeighbours < ordinaryRoughness || ofNeighbours < 1.25 * roughness(side, 2, byteAt);
}

}  // namespace

Heightmap decodeR16(std::string_view bytes) {
    const std::size_t side = wholeRoot(bytes.size() / 2);
    if (side * side * 2 != bytes.size()) {
        throw InputError(fmt::format(
            "its {} bytes are not a square of 16-bit samples: it is truncated, or its sides differ",
            bytes.size()));
    }
    checkMapSize(static_cast<std::int64_t>(side), static_cast<std::int64_t>(side));
    if (isEvidentlyBigEndian(bytes, side)) {
        throw InputError(
            "its samples look big-endian; export it little-endian (in Unity, byte order Windows)");
    }
    if (const auto width = evidentOblongWidth(bytes, side)) {
        throw InputError(
            fmt::format("looks like {} x {} samples, but a raw file must be square; export it as PNG", *width,
                        side * side / *width));
    }
    return fillGrid(side, side, FirstRow::North,
                    [bytes](std::size_t index) { return numberAt<2>(bytes, 2 * index); });
}

Heightmap decodeRaw(std::string_view bytes) {
    if (!isEightBitSquare(bytes)) return decodeR16(bytes);
    const std::size_t side = wholeRoot(bytes.size());
    checkMapSize(static_cast<std::int64_t>(side), static_cast<std::int64_t>(side));
    return fillGrid(side, side, FirstRow::North,
                    [bytes](std::size_t index) { return numberAt<1>(bytes, index) * 0x101; });
}

Heightmap decodeTer(std::string_view bytes) {
    if (bytes.starts_with("TERRAGEN")) {
        throw InputError("is Terragen's terrain, not Torque's; export it as 16-bit raw or PNG");
    }
    checkNotTruncated(bytes, 1);
    const std::uint32_t version = numberAt<1>(bytes, 0);
    if (version != 3 && version != 7) {
        throw InputError(
            fmt::format("is not a Torque terrain of version 3 or 7: its version byte is {}", version));
    }
    const bool statesSide = version == 7;
    const std::size_t headerBytes = statesSide ? 5 : 1;
    checkNotTruncated(bytes, headerBytes);
    const std::uint32_t side = statesSide ? numberAt<4>(bytes, 1) : 256;
    checkMapSize(side, side);
    // A byte of material for each sample follows the heights. We need none, but a part of them shows a cut.
    const std::size_t count = std::size_t{side} * side;
    if (bytes.size() != headerBytes + 2 * count) checkNotTruncated(bytes, headerBytes + 3 * count);

    Heightmap map = fillGrid(side, side, FirstRow::South,
                             [&](std::size_t index) { return numberAt<2>(bytes, headerBytes + 2 * index); });
    map.usualCellM = statesSide ? 1 : 8;
    map.metresPerLevel = 1.F / 32;
    return map;
}

}  // namespace seeker
