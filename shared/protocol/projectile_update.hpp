// One projectile's news: its id, its dirty mask, and only the masked fields.
#pragma once

#include "shared/protocol/bit_stream.hpp"
#include "shared/protocol/byte_breakdown.hpp"
#include "shared/protocol/delta_code.hpp"
#include "shared/sim/collision.hpp"

namespace seeker {

using DirtyMask = std::uint8_t;

/// The bits are independent: none hides another.
namespace dirty {
inline constexpr DirtyMask launch = 1;
inline constexpr DirtyMask guide = 2;
inline constexpr DirtyMask bounce = 4;
inline constexpr DirtyMask explosion = 8;
}  // namespace dirty

/// How the state behind a Guide or a Bounce is coded.
enum class StateForm : std::uint8_t {
    /// All of it, for a client that may know nothing of the projectile.
    Whole,
    /// Position and velocity.
    Floats,
    /// The position, as a DeltaCode.
    Residual,
};

struct ExplosionNews {
    static constexpr int shareBits = 3;
    static constexpr float shareSteps = (1 << shareBits) - 1;

    Tick tick = 0;
    Impact impact = Impact::Ground;
    Slot victim = noSlot;
    /// How far along that tick's segment, of shareSteps. The client knows the segment.
    std::uint8_t share = 0;

    friend bool operator==(const ExplosionNews&, const ExplosionNews&) = default;
};

struct ProjectileUpdate {
    ProjectileId id = 0;
    DirtyMask mask = 0;
    StateForm form = StateForm::Whole;
    Launch launch;
    /// At the tick of the update that carries it.
    Projectile state;
    DeltaCode delta;
    ExplosionNews explosion;

    [[nodiscard]] bool hasState() const { return (mask & (dirty::guide | dirty::bounce)) != 0; }
    /// What its bytes are counted as.
    [[nodiscard]] ByteKind kind() const {
        if (hasState()) return ByteKind::Guides;
        return (mask & dirty::launch) != 0 ? ByteKind::Launches : ByteKind::Explosions;
    }
};

/// Codes a list of updates, each against the one before. Rising ids and equal masks cost least.
class ProjectileListCoder {
public:
    explicit ProjectileListCoder(Tick tick) : tick_(tick) {}

    void write(BitWriter& writer, ProjectileUpdate update);
    static void writeEnd(BitWriter& writer) { writer.bits(0, endBits); }
    /// Returns false at the end of the list.
    [[nodiscard]] bool read(BitReader& reader, ProjectileUpdate& update);

    static constexpr int endBits = 2;

private:
    /// Picks the Golomb order that would have suited the last few values.
    class Scale {
    public:
        explicit Scale(std::uint32_t typical) : sum_(std::uint64_t{typical} * memory) {}
        [[nodiscard]] int order() const { return static_cast<int>(std::bit_width(sum_ / (2 * memory))); }
        void learn(std::uint64_t size) { sum_ += std::min(size, 8 * sum_ / memory + 8) - sum_ / memory; }

    private:
        static constexpr std::uint64_t memory = 8;
        std::uint64_t sum_;
    };

    struct Shape {
        DirtyMask mask = 0;
        StateForm form = StateForm::Whole;
        BaselineAges baselines;

        friend bool operator==(const Shape&, const Shape&) = default;
    };

    template <class Stream>
    bool code(Stream& stream, ProjectileUpdate& update);
    template <class Stream>
    bool codeShape(Stream& stream, ProjectileUpdate& update);
    template <class Stream>
    void codeId(Stream& stream, ProjectileId& id);
    template <class Stream>
    void codeResidual(Stream& stream, DeltaCode& delta);

    Tick tick_;
    std::optional<ProjectileId> lastId_;
    Shape lastShape_;
    Scale idGaps_{16};
    Scale levelResiduals_{32};
    Scale verticalResiduals_{16};
};

}  // namespace seeker
