// Highway's vectors dressed as plain numbers, so that the rules read the same for many lanes as for one.
// Each operation gives exactly the bits of its scalar twin; none is fused or approximate.
//
// It is included once for each instruction set, inside that one's namespace, so it has no include guard.

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Ints = hn::Vec<IntTag>;
inline constexpr std::size_t laneCount = hn::MaxLanes(FloatTag{});

struct Real {
    HWY_INLINE Real(hn::Vec<FloatTag> values) : lanes(values) {}
    HWY_INLINE Real(float value) : lanes(hn::Set(FloatTag{}, value)) {}

    hn::Vec<FloatTag> lanes;
};

struct Mask {
    hn::Mask<FloatTag> lanes;
};

struct Vector {
    Real x;
    Real y;
    Real z;
};

// clang-format off
HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.lanes); }
HWY_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator<=(Real a, Real b) { return {hn::Le(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator>=(Real a, Real b) { return b <= a; }

HWY_INLINE Mask operator&&(Mask a, Mask b) { return {hn::And(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator||(Mask a, Mask b) { return {hn::Or(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.lanes)}; }
HWY_INLINE bool all(Mask mask) { return hn::AllTrue(FloatTag{}, mask.lanes); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag{}, mask.lanes); }
HWY_INLINE Real select(Mask mask, Real yes, Real no) { return hn::IfThenElse(mask.lanes, yes.lanes, no.lanes); }

// As std::min and std::max have it. The instructions of that name treat -0 and NaN each in their own way.
HWY_INLINE Real min(Real a, Real b) { return select(b < a, b, a); }
HWY_INLINE Real max(Real a, Real b) { return select(a < b, b, a); }
HWY_INLINE Real magnitude(Real a) { return hn::Abs(a.lanes); }

HWY_INLINE Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vector operator*(Vector a, Real scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
HWY_INLINE Real dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Real length(Vector a) { return hn::Sqrt(dot(a, a).lanes); }

HWY_INLINE Ints ints(std::int32_t value) { return hn::Set(IntTag{}, value); }
HWY_INLINE Ints truncated(Real a) { return hn::ConvertTo(IntTag{}, a.lanes); }
HWY_INLINE Real toReal(Ints a) { return hn::ConvertTo(FloatTag{}, a); }
HWY_INLINE Mask isLess(Ints a, Ints b) { return {hn::RebindMask(FloatTag{}, hn::Lt(a, b))}; }
HWY_INLINE Mask isEqual(Ints a, Ints b) { return {hn::RebindMask(FloatTag{}, hn::Eq(a, b))}; }
HWY_INLINE Ints select(Mask mask, Ints yes, Ints no) { return hn::IfThenElse(hn::RebindMask(IntTag{}, mask.lanes), yes, no); }
// clang-format on

/// Rows are taken a block at a time, one stage after another. Each stage is then a short loop whose
/// rounds the processor can overlap, and a block's scratch arrays stay in its nearest cache.
inline constexpr std::size_t blockRows = 256;

/// A number for each row of a block.
struct Scratch {
    alignas(64) std::array<std::int32_t, blockRows> values;
};

HWY_INLINE Ints load(const Scratch& scratch, std::size_t row) {
    return hn::LoadU(IntTag{}, &scratch.values[row]);
}

HWY_INLINE void store(Ints values, Scratch& scratch, std::size_t row) {
    hn::StoreU(values, IntTag{}, &scratch.values[row]);
}

/// Reads the four bytes at each index. Plain loads beat the gather instructions on the processor measured.
template <class Item>
HWY_INLINE void lookUp(const Item* table, const Scratch& indexes, std::size_t count, Scratch& found) {
    for (std::size_t row = 0; row < count; ++row)
        std::memcpy(&found.values[row], table + indexes.values[row], 4);
}

HWY_INLINE Real asReal(Ints bits) {
    return hn::BitCast(FloatTag{}, bits);
}

HWY_INLINE Ints asInts(Real real) {
    return hn::BitCast(IntTag{}, real.lanes);
}

HWY_INLINE Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Vector select(Mask mask, Vector yes, Vector no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

/// A Vec3Columns' arrays from a block's first row on.
template <class Float>
struct Axes {
    Float* x;
    Float* y;
    Float* z;
};

template <class Columns>
HWY_INLINE auto axesOf(Columns& columns, std::size_t first) {
    using Float = std::remove_pointer_t<decltype(columns.x.data())>;
    return Axes<Float>{&columns.x[first], &columns.y[first], &columns.z[first]};
}

template <class Float>
HWY_INLINE Vector load(Axes<Float> axes, std::size_t row) {
    const FloatTag tag;
    return {hn::LoadU(tag, axes.x + row), hn::LoadU(tag, axes.y + row), hn::LoadU(tag, axes.z + row)};
}

HWY_INLINE void store(Vector vector, Axes<float> axes, std::size_t row) {
    const FloatTag tag;
    hn::StoreU(vector.x.lanes, tag, axes.x + row);
    hn::StoreU(vector.y.lanes, tag, axes.y + row);
    hn::StoreU(vector.z.lanes, tag, axes.z + row);
}

/// A bit for each lane that is set, the first lane lowest.
HWY_INLINE std::uint64_t bitsOf(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatTag{}, mask.lanes, bytes.data());
    return std::bit_cast<std::uint64_t>(bytes);
}
