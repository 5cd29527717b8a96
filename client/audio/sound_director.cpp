#include "client/audio/sound_director.hpp"

#include <algorithm>
#include <functional>

#include "client/view/sprites.hpp"
#include "shared/sim/random.hpp"

namespace seeker {
namespace {

constexpr float halfGainM = 200;
/// A sound this far to one side is as far that way as any: never wholly in one ear.
constexpr float widestPanM = 300;
constexpr float widestPan = 0.85F;
/// So that a volley does not sound like one recording repeated.
constexpr float pitchSpread = 0.06F;

/// Above any gain, even when half over.
constexpr float cockpitImportance = 8;
/// Cutting a sound short can click, so only a much louder one may.
constexpr float stealingRatio = 2;
/// Sounds join a din more softly, or a barrage would overload the mix and drown the warnings.
constexpr float dinDamping = 0.5F;

constexpr int lockProgressPerStep = 3;
constexpr float fastestWarningS = 0.11F;
constexpr float slowestWarningS = 0.7F;
constexpr float warningSPerM = 0.0015F;
constexpr float engineEaseS = 0.15F;

Cue launchCueOf(const Weapon& weapon) {
    switch (spriteOf(weapon)) {
        case Sprite::Guided:
            return Cue::LaunchGuided;
        case Sprite::Skimmer:
            return Cue::LaunchSkimmer;
        case Sprite::HeatSeeker:
            return Cue::LaunchHeatSeeker;
        case Sprite::Shell:
            return Cue::LaunchShell;
        default:
            return Cue::LaunchBolt;
    }
}

Cue cueOf(const SceneEffect& effect, const Arena& arena) {
    using Kind = SceneEffect::Kind;
    if (effect.kind == Kind::Launch) return launchCueOf(arena.rules.at(effect.weapon).weapon);
    if (effect.kind == Kind::BodyDestroyed) return Cue::Destruction;
    return effect.kind == Kind::Explosion ? Cue::Explosion : Cue::Bounce;
}

}  // namespace

std::span<const Play> SoundDirector::direct(const Scene& scene, const Arena& arena, Vec3 listener,
                                            float seconds) {
    for (Voice& voice : voices_) voice.leftS = std::max(voice.leftS - seconds, 0.F);
    hearHits(scene);
    hearLock(scene.status);
    hearIncoming(scene, seconds);
    hearEngine(scene, seconds);
    hearEffects(scene, arena, listener);
    hearFlares(scene, listener);

    started_.clear();
    for (const Play& play : asked_) start(play, cockpitImportance);
    const auto nearestEnd =
        inWorld_.begin() + static_cast<std::ptrdiff_t>(std::min(inWorld_.size(), maxWorldStartsPerFrame));
    std::ranges::partial_sort(inWorld_, nearestEnd, std::greater{}, &Play::gain);
    std::for_each(inWorld_.begin(), nearestEnd, [this](const Play& play) { startInWorld(play); });
    asked_.clear();
    inWorld_.clear();
    return started_;
}

void SoundDirector::startInWorld(Play play) {
    float din = 0;
    for (const Voice& voice : voices_) {
        if (voice.importance < cockpitImportance) din += voice.importanceNow();
    }
    const float importance = play.gain;
    play.gain /= 1 + dinDamping * din;
    start(play, importance);
}

void SoundDirector::start(Play play, float importance) {
    Voice& voice = *std::ranges::min_element(voices_, {}, &Voice::importanceNow);
    if (voice.importanceNow() * stealingRatio > importance) return;
    const float lengthS = durationS(play.cue) / play.pitch;
    voice = {.importance = importance, .lengthS = lengthS, .leftS = lengthS};
    play.voice = static_cast<std::size_t>(&voice - voices_.data());
    started_.push_back(play);
}

void SoundDirector::hearHits(const Scene& scene) {
    const auto isHitGiven = [&](const SceneEffect& effect) {
        return effect.kind == SceneEffect::Kind::Explosion && effect.shooter == scene.ownSlot &&
               effect.victim != noSlot && effect.victim != scene.ownSlot &&
               std::ranges::find(flaresBefore_, effect.victim, &Target::slot) == flaresBefore_.end();
    };
    if (scene.ownSlot != noSlot && std::ranges::any_of(scene.effects, isHitGiven)) cue(Cue::HitGiven);

    // By health, so that a blast counts and a hit on a shield does not.
    const std::optional<SceneBody>& ship = scene.ownShip;
    if (ship && shipBefore_ && ship->life == shipBefore_->life && ship->health < shipBefore_->health)
        cue(Cue::HitTaken);
    shipBefore_ = ship;
}

void SoundDirector::hearLock(const PilotStatus& status) {
    const int progressBefore = status.lock == statusBefore_.lock ? statusBefore_.lockProgress : 0;
    statusBefore_ = status;
    if (status.lock == noSlot || status.lockProgress <= progressBefore) return;
    if (status.isLocked()) {
        cue(Cue::Locked);
    } else if (status.lockProgress / lockProgressPerStep > progressBefore / lockProgressPerStep) {
        asked_.push_back(
            {.cue = Cue::LockStep, .pitch = 1 + 0.5F * static_cast<float>(status.lockProgress) / fullLock});
    }
}

void SoundDirector::hearIncoming(const Scene& scene, float seconds) {
    std::optional<Vec3> nearest;
    for (const SceneProjectile& projectile : scene.projectiles) {
        if (!projectile.chasesOwnShip || !scene.ownShip) continue;
        const Vec3 offset = projectile.position - scene.ownShip->position;
        if (!nearest || dot(offset, offset) < dot(*nearest, *nearest)) nearest = offset;
    }
    if (!nearest) {
        sinceWarningS_.reset();
        return;
    }
    const float rangeM = length(*nearest);
    sinceWarningS_ = sinceWarningS_.value_or(slowestWarningS) + seconds;
    if (*sinceWarningS_ < std::clamp(rangeM * warningSPerM, fastestWarningS, slowestWarningS)) return;
    sinceWarningS_ = 0;
    // By bearing alone: which side matters most when it is close.
    asked_.push_back(
        {.cue = Cue::Incoming, .pan = widestPan * dot(*nearest, right_) / std::max(rangeM, 1.F)});
}

void SoundDirector::hearEngine(const Scene& scene, float seconds) {
    const float share = std::min(seconds / engineEaseS, 1.F);
    float wantedGain = 0;
    if (scene.ownShip) {
        const float speedMps = std::min(length(scene.ownShip->velocity), shipBoostMps);
        wantedGain = speedMps / shipBoostMps;
        engine_.pitch = std::lerp(engine_.pitch, 0.4F + 0.6F * speedMps / shipCruiseMps, share);
    }
    engine_.gain = std::lerp(engine_.gain, wantedGain, share);
}

void SoundDirector::hearEffects(const Scene& scene, const Arena& arena, Vec3 listener) {
    for (const SceneEffect& effect : scene.effects) hearAt(cueOf(effect, arena), effect.position - listener);
}

void SoundDirector::hearFlares(const Scene& scene, Vec3 listener) {
    std::vector<Target> flares;
    for (const SceneBody& body : scene.bodies) {
        if (body.kind != BodyKind::Flare) continue;
        flares.push_back({body.slot, body.life});
        if (std::ranges::find(flaresBefore_, flares.back()) == flaresBefore_.end())
            hearAt(Cue::Flare, body.position - listener);
    }
    flaresBefore_ = std::move(flares);
}

void SoundDirector::hearAt(Cue cue, Vec3 offset) {
    // Height is no distance, so that both views sound alike.
    const float rangeM = length(Vec3{offset.x, offset.y, 0});
    if (!(rangeM < earshotM)) return;
    const float edgeShare = rangeM / earshotM;
    inWorld_.push_back({.cue = cue,
                        .gain = halfGainM / (halfGainM + rangeM) * (1 - edgeShare * edgeShare),
                        .pan = widestPan * std::clamp(dot(offset, right_) / widestPanM, -1.F, 1.F),
                        .pitch = 1 + Random{++worldSoundCount_}.between(-pitchSpread, pitchSpread)});
}

}  // namespace seeker
