#include "shared/sim/terrain.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

namespace seeker {
namespace {

/// One cell's surface, in metres: base + east·u + north·v + twist·u·v, for u and v from 0 to 1.
struct Patch {
    double base;
    double east;
    double north;
    double twist;
};

/// Cells −1 and `side − 1` are all that lies beyond each edge. Their two sides are the same samples.
Patch patchAt(const Terrain& terrain, int column, int row) {
    const TerrainShape& shape = terrain.shape();
    const auto height = [&](int atColumn, int atRow) {
        const int index =
            std::clamp(atRow, 0, shape.rows - 1) * shape.columns + std::clamp(atColumn, 0, shape.columns - 1);
        return terrain.samples()[index] * double{shape.metresPerLevel} + shape.baseM;
    };
    const double base = height(column, row);
    const double east = height(column + 1, row) - base;
    const double northWest = height(column, row + 1);
    return {base, east, northWest - base, (height(column + 1, row + 1) - northWest) - east};
}

/// The cell that holds a coordinate given in cells, as patchAt() numbers them.
int cellOf(double at, int side) {
    return at >= 0 ? static_cast<int>(std::min(at, side - 1.0)) : -1;
}

/// A segment's way through the cells along one axis.
class AxisWalk {
public:
    AxisWalk(float fromM, float toM, float cellM, int side)
        : start_(double{fromM} / cellM),
          span_(double{toM} / cellM - start_),
          cell_(cellOf(start_, side)),
          lastCell_(cellOf(double{toM} / cellM, side)) {}

    [[nodiscard]] int cell() const { return cell_; }
    [[nodiscard]] double span() const { return span_; }
    [[nodiscard]] bool isDone() const { return cell_ == lastCell_; }
    [[nodiscard]] double withinCell(double share) const { return start_ + span_ * share - cell_; }

    /// The share of the segment at which it leaves this cell; infinite in the last.
    [[nodiscard]] double exitShare() const {
        if (isDone()) return std::numeric_limits<double>::infinity();
        return ((lastCell_ > cell_ ? cell_ + 1 : cell_) - start_) / span_;
    }
    void advance() { cell_ += lastCell_ > cell_ ? 1 : -1; }

private:
    double start_;
    double span_;
    int cell_;
    int lastCell_;
};

/// The least s ≥ 0 at which gap + slope·s + bend·s² comes down to zero.
std::optional<double> firstRoot(double gap, double slope, double bend) {
    if (gap < 0 || (gap == 0 && slope <= 0)) return 0;
    if (slope >= 0 && bend >= 0) return std::nullopt;
    const double discriminant = slope * slope - 4 * bend * gap;
    if (discriminant < 0) return std::nullopt;
    // Of the two forms of the root, each is used where it subtracts no nearly equal numbers.
    const double root = std::sqrt(discriminant);
    return slope < 0 ? 2 * gap / (root - slope) : (slope + root) / (-2 * bend);
}

}  // namespace

bool isValid(const TerrainShape& shape) {
    const auto isSide = [](int samples) { return samples >= minMapSide && samples <= maxMapSide; };
    return isSide(shape.columns) && isSide(shape.rows) && shape.cellM >= minMapCellM &&
           shape.cellM <= maxMapCellM && shape.metresPerLevel >= 0 &&
           shape.metresPerLevel <= maxMetresPerLevel && std::abs(shape.baseM) <= maxGroundHeightM;
}

Terrain::Terrain(TerrainShape shape, std::vector<std::uint16_t> samples)
    : shape_(shape),
      storage_(std::make_shared<const std::vector<std::uint16_t>>(std::move(samples))),
      samples_(*storage_),
      cellsPerMetre_(1 / shape.cellM) {
    assert(isValid(shape_) && samples_.size() == static_cast<std::size_t>(shape_.columns) * shape_.rows);
    const auto [lowest, highest] = std::ranges::minmax(samples_);
    minHeightM_ = shape_.metresAt(lowest);
    maxHeightM_ = shape_.metresAt(highest);
}

Vec3 Terrain::normalAt(float x, float y) const {
    const double eastCells = double{x} / shape_.cellM;
    const double northCells = double{y} / shape_.cellM;
    const int column = cellOf(eastCells, shape_.columns);
    const int row = cellOf(northCells, shape_.rows);
    const Patch patch = patchAt(*this, column, row);
    const double u = std::max(0.0, std::min(1.0, eastCells - column));
    const double v = std::max(0.0, std::min(1.0, northCells - row));
    const Vec3 upward{static_cast<float>(0 - (patch.east + patch.twist * v)),
                      static_cast<float>(0 - (patch.north + patch.twist * u)), shape_.cellM};
    return upward / length(upward);
}

std::optional<float> Terrain::firstContact(Vec3 from, Vec3 to) const {
    if (std::min(from.z, to.z) > maxHeightM_ || !isFinite(from) || !isFinite(to)) return std::nullopt;

    AxisWalk east(from.x, to.x, shape_.cellM, shape_.columns);
    AxisWalk north(from.y, to.y, shape_.cellM, shape_.rows);
    const double rise = double{to.z} - from.z;
    // Each pass brings one axis a cell nearer its last, so there are at most columns + rows + 1.
    for (double entry = 0;;) {
        const double eastExit = east.exitShare();
        const double northExit = north.exitShare();
        const double exit = std::min({eastExit, northExit, 1.0});

        // Along a straight line a bilinear patch is a parabola, and so is the gap above it.
        const Patch patch = patchAt(*this, east.cell(), north.cell());
        const double u = east.withinCell(entry);
        const double v = north.withinCell(entry);
        const double eastSlope = patch.east + patch.twist * v;
        const double northSlope = patch.north + patch.twist * u;
        const std::optional<double> root =
            firstRoot(from.z + rise * entry - (patch.base + patch.north * v + eastSlope * u),
                      rise - (eastSlope * east.span() + northSlope * north.span()),
                      -patch.twist * east.span() * north.span());
        if (root && entry + *root <= exit) return static_cast<float>(entry + *root);

        if (east.isDone() && north.isDone()) return std::nullopt;
        (eastExit <= northExit ? east : north).advance();
        entry = exit;
    }
}

}  // namespace seeker
