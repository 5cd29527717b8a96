#include "shared/protocol/projectile_update.hpp"

#include "shared/protocol/launch_run.hpp"
#include "shared/protocol/wire.hpp"

namespace seeker {
namespace {

/// Beyond any real flight, and small enough that squares and sums of it stay finite.
constexpr float largestCoordinate = 1e12F;
constexpr std::int32_t largestAgeTicks = 1 << 20;

template <class Stream>
void codeVector(Stream& stream, Vec3& vector) {
    for (float* part : {&vector.x, &vector.y, &vector.z}) {
        stream.real(*part);
        stream.require(std::abs(*part) < largestCoordinate);
    }
}

template <class Stream>
void codePastTick(Stream& stream, Tick& tick, Tick now) {
    auto ticksAgo = static_cast<std::uint32_t>(now - tick);
    stream.golomb(ticksAgo);
    tick = now - ticksAgo;
}

template <class Stream>
void codeLaunch(Stream& stream, Launch& launch, Tick now) {
    codePastTick(stream, launch.tick, now);
    stream.golomb(launch.weapon);
    stream.golomb(launch.shooter, 4);
    codeOptionalSlot(stream, launch.target);
    if (codePresence(stream, launch.aim)) codeAim(stream, *launch.aim);
}

template <class Stream>
void codeIdentity(Stream& stream, Projectile& state) {
    stream.golomb(state.weapon);
    codeOptionalSlot(stream, state.shooter);
    codeOptionalSlot(stream, state.target.slot);
    stream.golomb(state.target.life, 1);
    stream.golomb(state.ageTicks, 6);
    bool hasLock = state.lockAgeTicks != 0;
    stream.flag(hasLock);
    if (hasLock) {
        stream.golomb(state.lockAgeTicks, 6);
        codeVector(stream, state.wanted);
    }
    stream.require(state.ageTicks < largestAgeTicks && state.lockAgeTicks <= state.ageTicks);
}

template <class Stream>
void codeExplosion(Stream& stream, ExplosionNews& explosion, Tick now) {
    codePastTick(stream, explosion.tick, now);
    stream.bits(explosion.impact, 2);
    stream.require(explosion.impact != Impact::Bounce);
    if (explosion.impact != Impact::Ground) codeOptionalSlot(stream, explosion.victim);
    stream.bits(explosion.share, ExplosionNews::shareBits);
}

template <class Stream>
void codeBaselines(Stream& stream, BaselineAges& baselines) {
    stream.bits(baselines.count, 2);
    int younger = 0;
    for (std::size_t index = 0; index < baselines.count; ++index) {
        auto gap = static_cast<std::uint8_t>(baselines.ticks[index] - younger - 1);
        stream.golomb(gap, index == 0 ? 2 : 0);
        younger += gap + 1;
        stream.require(younger <= oldestBaseline);
        baselines.ticks[index] = static_cast<std::uint8_t>(younger);
    }
}

}  // namespace

template <class Stream>
bool ProjectileListCoder::codeShape(Stream& stream, ProjectileUpdate& update) {
    Shape shape{update.mask, update.form, update.delta.baselines};
    bool isAlike = lastId_ && shape == lastShape_;
    stream.flag(isAlike);
    if (isAlike) {
        shape = lastShape_;
    } else {
        bool isAnother = true;
        stream.flag(isAnother);
        if (!isAnother) return false;
        stream.bits(shape.mask, 4);
        stream.bits(shape.form, 2);
        stream.require(shape.form <= StateForm::Residual);
        stream.require((shape.mask & dirty::bounce) == 0 || shape.form == StateForm::Whole);
        if (shape.form == StateForm::Residual) codeBaselines(stream, shape.baselines);
    }
    stream.require(shape.mask != 0);
    update.mask = shape.mask;
    update.form = shape.form;
    update.delta.baselines = shape.baselines;
    lastShape_ = shape;
    return true;
}

template <class Stream>
void ProjectileListCoder::codeId(Stream& stream, ProjectileId& id) {
    if (lastId_) {
        ProjectileId skipped = id - *lastId_ - 1;
        stream.golomb(skipped, idGaps_.order());
        idGaps_.learn(skipped);
        id = *lastId_ + skipped + 1;
    } else {
        stream.bits(id, 32);
    }
    lastId_ = id;
}

template <class Stream>
void ProjectileListCoder::codeResidual(Stream& stream, DeltaCode& delta) {
    // Only a parabola's errors are alike from one projectile to the next.
    constexpr std::array<int, maxBaselines> fixedOrders{16, 11, 7};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::int32_t& part = delta.residual[axis];
        if (delta.baselines.count < maxBaselines) {
            stream.signedGolomb(part, fixedOrders[delta.baselines.count]);
            continue;
        }
        Scale& scale = axis < 2 ? levelResiduals_ : verticalResiduals_;
        stream.signedGolomb(part, scale.order());
        scale.learn(static_cast<std::uint64_t>(2 * std::abs(std::int64_t{part})));
    }
}

template <class Stream>
bool ProjectileListCoder::code(Stream& stream, ProjectileUpdate& update) {
    if (!codeShape(stream, update)) return false;
    codeId(stream, update.id);
    if (update.mask & dirty::launch) codeLaunch(stream, update.launch, tick_);
    if (update.hasState() && update.form == StateForm::Residual) {
        codeResidual(stream, update.delta);
    } else if (update.hasState()) {
        if (update.form == StateForm::Whole) codeIdentity(stream, update.state);
        codeVector(stream, update.state.position);
        codeVector(stream, update.state.velocity);
    }
    if (update.mask & dirty::explosion) codeExplosion(stream, update.explosion, tick_);
    return true;
}

void ProjectileListCoder::write(BitWriter& writer, ProjectileUpdate update) {
    code(writer, update);
}

bool ProjectileListCoder::read(BitReader& reader, ProjectileUpdate& update) {
    update = {};
    const bool isAnother = code(reader, update);
    update.state.id = update.id;
    return isAnother && !reader.hasFailed();
}

}  // namespace seeker
