#pragma once

#include "shared/schemes/scheme.hpp"
#include "shared/sim/id_map.hpp"

namespace seeker {
namespace delta {

/// A position in steps of 1/64 m.
using GridPoint = std::array<std::int32_t, 3>;

inline constexpr float gridStepsPerMetre = 64;
/// A client keeps this many ticks of each projectile's positions.
inline constexpr Tick keptSamples = 32;
/// The oldest that the server builds on. The rest is room for updates that arrive out of order.
inline constexpr Tick oldestBaseline = 27;
inline constexpr std::size_t maxBaselines = 3;

/// Which earlier positions a prediction uses. It travels as the code's style.
struct BaselineAges {
    std::uint8_t count = 0;
    /// Ticks before the update, rising.
    std::array<std::uint8_t, maxBaselines> ticks{};
};

[[nodiscard]] inline GridPoint toGrid(Vec3 position) {
    const auto toSteps = [](float metres) {
        constexpr float limit = 2e9F;
        return static_cast<std::int32_t>(
            std::floor(std::clamp(metres * gridStepsPerMetre, -limit, limit) + 0.5F));
    };
    return {toSteps(position.x), toSteps(position.y), toSteps(position.z)};
}

[[nodiscard]] inline Vec3 fromGrid(const GridPoint& point) {
    return Vec3{static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])} *
           (1 / gridStepsPerMetre);
}

/// Carries on the parabola, line or point through the baselines, one for each age; with none, the origin.
[[nodiscard]] inline GridPoint predictPosition(const BaselineAges& ages,
                                               std::span<const GridPoint, maxBaselines> points) {
    // Lagrange's polynomial at age 0. IEEE doubles in a fixed order round alike on both sides.
    std::array<double, 3> sum{};
    for (std::size_t i = 0; i < ages.count; ++i) {
        int numerator = 1;
        int denominator = 1;
        for (std::size_t j = 0; j < ages.count; ++j) {
            if (j == i) continue;
            numerator *= ages.ticks[j];
            denominator *= ages.ticks[j] - ages.ticks[i];
        }
        const double weight = static_cast<double>(numerator) / denominator;
        for (std::size_t axis = 0; axis < 3; ++axis) sum[axis] += weight * points[i][axis];
    }
    GridPoint predicted{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        predicted[axis] = static_cast<std::int32_t>(static_cast<std::int64_t>(std::floor(sum[axis] + 0.5)));
    }
    return predicted;
}

/// `a + sign × b`, wrapping.
[[nodiscard]] inline GridPoint offsetBy(const GridPoint& a, int sign, const GridPoint& b) {
    GridPoint sum{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        sum[axis] = static_cast<std::int32_t>(a[axis] + std::int64_t{sign} * b[axis]);
    }
    return sum;
}

[[nodiscard]] inline GridPoint pointIn(const GuideCode& code) {
    return {code.numbers[0], code.numbers[1], code.numbers[2]};
}

[[nodiscard]] inline GuideCode codeOf(const BaselineAges& ages, const GridPoint& point) {
    return {std::bit_cast<GuideCode::Style>(ages), {point[0], point[1], point[2]}};
}

/// Keeps the newest positions of each projectile that the client has acknowledged.
class Sender {
public:
    static bool isDirty(const WorldTick& /*world*/, const ProjectileGroup& /*group*/, std::size_t /*row*/) {
        return true;
    }

    void describe(Tick tick, ProjectileUpdate& guide) {
        if (!guide.isCoded()) return;
        const Known& known = known_[guide.id];
        BaselineAges ages;
        for (const Tick knownTick : known.ticks) {
            if (tick - knownTick > oldestBaseline) break;
            ages.ticks[ages.count++] = static_cast<std::uint8_t>(tick - knownTick);
        }
        guide.code =
            codeOf(ages, offsetBy(toGrid(guide.state.position), -1, predictPosition(ages, known.points)));
    }

    void onDelivered(const DeliveredGuide& guide) {
        const auto found = known_.find(guide.id);
        if (found == known_.end()) return;
        Known& known = found.value();
        Tick tick = guide.tick;
        GridPoint point = toGrid(guide.position);
        // Acks come in any order: sink the sample to its place.
        for (std::size_t index = 0; index < maxBaselines; ++index) {
            if (tick <= known.ticks[index]) continue;
            std::swap(tick, known.ticks[index]);
            std::swap(point, known.points[index]);
        }
    }

    void forget(ProjectileId id) { known_.erase(id); }
    [[nodiscard]] std::size_t size() const { return known_.size(); }

private:
    /// Newest first.
    struct Known {
        std::array<Tick, maxBaselines> ticks{noTick, noTick, noTick};
        std::array<GridPoint, maxBaselines> points{};
    };

    IdMap<Known> known_;
};

class Coding {
public:
    template <class Stream>
    static void codeStyle(Stream& stream, GuideCode::Style& style) {
        auto ages = std::bit_cast<BaselineAges>(style);
        stream.bits(ages.count, 2);
        int younger = 0;
        for (std::size_t index = 0; index < ages.count; ++index) {
            auto gap = static_cast<std::uint8_t>(ages.ticks[index] - younger - 1);
            stream.golomb(gap, index == 0 ? 2 : 0);
            younger += gap + 1;
            stream.require(younger <= oldestBaseline);
            ages.ticks[index] = static_cast<std::uint8_t>(younger);
        }
        style = std::bit_cast<GuideCode::Style>(ages);
    }

    template <class Stream>
    void codeNumbers(Stream& stream, GuideCode& code) {
        // Only a parabola's errors are alike from one projectile to the next.
        constexpr std::array<int, maxBaselines> fixedOrders{16, 11, 7};
        const std::size_t baselineCount = std::bit_cast<BaselineAges>(code.style).count;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            std::int32_t& residual = code.numbers[axis];
            if (baselineCount < maxBaselines) {
                stream.signedGolomb(residual, fixedOrders[baselineCount]);
                continue;
            }
            GolombScale& scale = axis < 2 ? levelResiduals_ : verticalResiduals_;
            stream.signedGolomb(residual, scale.order());
            scale.learn(static_cast<std::uint64_t>(2 * std::abs(std::int64_t{residual})));
        }
    }

private:
    GolombScale levelResiduals_{32};
    GolombScale verticalResiduals_{16};
};

/// Keeps the positions received lately, on any of which the server may build.
class Receiver {
public:
    /// Leaves the position itself in the code.
    [[nodiscard]] bool decode(Tick tick, ProjectileUpdate& guide) const {
        const auto ages = std::bit_cast<BaselineAges>(guide.code.style);
        std::array<GridPoint, maxBaselines> points{};
        const auto found = indexes_.find(guide.id);
        for (std::size_t index = 0; index < ages.count; ++index) {
            if (found == indexes_.end()) return false;
            const Tick baselineTick = tick - ages.ticks[index];
            const Sample& sample = histories_[found->second].samples[placeOf(baselineTick)];
            if (sample.tick != static_cast<std::uint32_t>(baselineTick)) return false;
            points[index] = sample.position;
        }
        guide.code = codeOf({}, offsetBy(predictPosition(ages, points), 1, pointIn(guide.code)));
        return indexes_.size() < maxProjectiles;
    }

    /// The velocity is the mean since the position before, if there is one.
    void accept(Tick tick, int tickMs, ProjectileUpdate& guide) {
        const GridPoint position = pointIn(guide.code);
        guide.state.position = fromGrid(position);
        History& history = historyOf(guide.id);
        if (history.newestTick - tick >= keptSamples) return;
        if (const Tick gap = tick - history.newestTick; gap > 0 && gap < keptSamples) {
            const GridPoint& before = history.samples[placeOf(history.newestTick)].position;
            const Vec3 step = fromGrid(offsetBy(position, -1, before)) * (1 / static_cast<float>(gap));
            guide.state.velocity = step * (1000.F / static_cast<float>(tickMs));
        }
        history.newestTick = std::max(history.newestTick, tick);
        history.samples[placeOf(tick)] = {static_cast<std::uint32_t>(tick), position};
    }

    /// Frees the projectiles of which nothing has come for too long to be a baseline.
    void tidy(Tick newestTick) {
        if (newestTick - sweptAt_ < keptSamples) return;
        sweptAt_ = newestTick;
        for (auto entry = indexes_.begin(); entry != indexes_.end();) {
            const bool isStale = newestTick - histories_[entry->second].newestTick > 2 * keptSamples;
            if (isStale) freeIndexes_.push_back(entry->second);
            entry = isStale ? indexes_.erase(entry) : std::next(entry);
        }
    }

private:
    /// Each takes half a kilobyte, and this many would need 350 Mbit/s.
    static constexpr std::size_t maxProjectiles = 500'000;

    struct Sample {
        /// The low bits are enough: a history is forgotten long before they repeat.
        std::uint32_t tick = 0;
        GridPoint position{};
    };
    struct History {
        Tick newestTick = noTick;
        std::array<Sample, keptSamples> samples{};
    };

    [[nodiscard]] static std::size_t placeOf(Tick tick) {
        return static_cast<std::size_t>(tick) % keptSamples;
    }

    History& historyOf(ProjectileId id) {
        if (const auto found = indexes_.find(id); found != indexes_.end()) return histories_[found->second];
        if (freeIndexes_.empty()) {
            freeIndexes_.push_back(static_cast<std::uint32_t>(histories_.size()));
            histories_.emplace_back();
        }
        const std::uint32_t index = indexes_[id] = freeIndexes_.back();
        freeIndexes_.pop_back();
        return histories_[index] = {};
    }

    IdMap<std::uint32_t> indexes_;
    std::vector<History> histories_;
    std::vector<std::uint32_t> freeIndexes_;
    Tick sweptAt_ = noTick;
};

}  // namespace delta

/// The position on every tick, less a parabola through three that the client has acknowledged.
struct DeltaScheme {
    static constexpr SchemeFacts facts{.name = "delta",
                                       .summary = "Positions, as differences from those acknowledged.",
                                       .guideForm = StateForm::Coded,
                                       .flight = ClientFlight::Coasts};
    using Sender = delta::Sender;
    using Coding = delta::Coding;
    using Receiver = delta::Receiver;
};

}  // namespace seeker
