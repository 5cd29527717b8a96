#include "shared/recording/encoder.hpp"

#include <cmath>

#include "shared/protocol/roster_change.hpp"

namespace seeker {
namespace {

constexpr Time keyInterval = std::chrono::seconds{3};
/// With more than this a key frame leaves them out, and a seek replays their launches.
constexpr std::size_t mostProjectilesInKey = 256;
constexpr std::size_t fullChunkBytes = 16 * mebibyte;

std::uint32_t reachOf(const ProjectilePool& pool) {
    std::int32_t oldestTicks = 0;
    for (const ProjectileGroup& group : pool.groups()) {
        for (const std::int32_t ageTicks : group.ageTicks) oldestTicks = std::max(oldestTicks, ageTicks);
    }
    return static_cast<std::uint32_t>(oldestTicks) + 1;
}

}  // namespace

void Encoder::add(const TickView& view, const TickNotes& notes) {
    if (!moment_ || view.tick != moment_->tick + 1 || notes.isFreshStart) return addFirstKey(view, notes);

    if (chunk_.label.tickCount++ == 0) chunk_.label = {ChunkKind::Ticks, view.tick, 1};
    const Time tickLength = view.arena.tickLength();
    const bool isFull =
        (chunk_.label.tickCount + 1) * tickLength > chunkLength_ || chunk_.content.size() >= fullChunkBytes;
    describeChanges(*moment_, view, notes.unixTime);
    describeEvents(view, notes);
    if (isFull) record_.check = checkOf(view.frame, view.projectiles);
    ByteWriter writer{chunk_.content};
    writeRecord(writer, record_);
    moment_->apply(record_, view.tick, view.arena.tickMs);
    if (!isFull) return;
    flush();
    if ((view.tick - keyTick_) * tickLength >= keyInterval) addRepeatedKey(view);
}

void Encoder::flush() {
    if (chunk_.label.tickCount > 0) sink_(std::exchange(chunk_, {}));
}

void Encoder::describeChanges(const Moment& before, const TickView& view, Time unixTime) {
    record_.clear();
    record_.lateUs = (unixTime - before.unixTime - view.arena.tickLength()).count();
    for (std::size_t slot = 0; slot < view.frame.size(); ++slot) {
        const SteeredBody was = slot < before.frame.size()
                                    ? SteeredBody{before.frame[slot], before.controls[slot]}
                                    : SteeredBody{};
        const Input controls = slot < view.inputs.size() ? view.inputs[slot] : Input{};
        record_.bodies.push_back(changeBetween(was, {view.frame[slot], controls}, view.arena.tickMs));
    }
    record_.skippedIds = view.events.firstLaunchId - before.nextId;

    roster_ = view.roster;
    for (PlayerRecord& player : roster_) {
        player.pingMs = player.wins = 0;
        player.isReady = false;
    }
    record_.roster = diffRoster(before.roster, roster_);
    if (view.standing != before.standing) record_.standing = view.standing;
    if (view.props != before.props) record_.props = view.props;
}

void Encoder::describeEvents(const TickView& view, const TickNotes& notes) {
    const TickEvents& events = view.events;
    const ProjectileId nextId = events.nextId();
    for (const Explosion& end : events.explosions) {
        const auto share = static_cast<std::uint8_t>(std::lround(end.share * TickRecord::End::shareSteps));
        record_.ends.push_back({nextId - end.id, end.impact, share, end.victim});
    }
    record_.launches = events.launches;
    const auto forEachAlive = [&view](const std::vector<ProjectileId>& ids, const auto& visit) {
        for (const ProjectileId id : ids) {
            if (const std::optional<Projectile> projectile = view.projectiles.find(id)) visit(*projectile);
        }
    };
    forEachAlive(events.retargets, [&](const Projectile& each) {
        record_.lures.push_back({nextId - each.id, each.target.slot});
    });
    forEachAlive(events.bodyBounces, [&](const Projectile& each) {
        record_.states.push_back({nextId - each.id, true, each});
    });
    forEachAlive(events.corrections, [&](const Projectile& each) {
        record_.states.push_back({nextId - each.id, false, each});
    });
    for (const Hit& hit : events.hits) record_.hits.push_back({nextId - hit.id, hit});
    record_.kills = events.kills;
    record_.feats = events.feats;
    for (const ChatLine& line : notes.chat) record_.chat.push_back({0, line});
    record_.doubtedTicks = notes.doubtedTicks;
}

void Encoder::describeProjectiles(const TickView& view) {
    const ProjectileId nextId = view.events.nextId();
    record_.states.clear();
    for (const ProjectileGroup& group : view.projectiles.groups()) {
        for (std::size_t row = 0; row < group.size(); ++row)
            record_.states.push_back({nextId - group.id[row], false, group[row]});
    }
}

void Encoder::addFirstKey(const TickView& view, const TickNotes& notes) {
    flush();
    describeChanges(moment_.emplace(), view, notes.unixTime);
    describeEvents(view, notes);
    // They are among the states, in the order that the pool has them.
    record_.skippedIds = view.events.nextId();
    record_.launches.clear();
    describeProjectiles(view);
    moment_->apply(record_, view.tick, view.arena.tickMs);
    sendKey(view);
    // A swarm's states are many, and are not needed again.
    record_.states = std::vector<TickRecord::State>{};
}

void Encoder::addRepeatedKey(const TickView& view) {
    describeChanges({}, view, moment_->unixTime);
    // Slots without a ship keep their last controls.
    for (std::size_t slot = 0; slot < view.frame.size(); ++slot) {
        constexpr auto all = static_cast<std::uint8_t>(BodyChange::TurnControl | BodyChange::ThrottleControl |
                                                       BodyChange::HeightControl | BodyChange::Whole);
        record_.bodies[slot] = {all, moment_->controls[slot], view.frame[slot]};
    }
    record_.skippedIds = moment_->nextId;
    for (const SpokenLine& spoken : moment_->chat)
        record_.chat.push_back({static_cast<std::uint16_t>(view.tick - spoken.tick), spoken.line});
    if (view.projectiles.size() <= mostProjectilesInKey) {
        describeProjectiles(view);
    } else {
        record_.reachTicks = reachOf(view.projectiles);
    }
    sendKey(view);
}

void Encoder::sendKey(const TickView& view) {
    Chunk key{{ChunkKind::Key, view.tick, 1}};
    ByteWriter writer{key.content};
    writeRecord(writer, record_);
    sink_(std::move(key));
    keyTick_ = view.tick;
}

}  // namespace seeker
