#include "shared/protocol/tracks.hpp"

namespace seeker {
namespace {

std::int16_t wrappedSum(int a, int b) {
    return static_cast<std::int16_t>(a + b);
}

template <class Stream, class BodyValue>
void codeCondition(Stream& stream, BodyValue& body) {
    stream.bits(body.health, 7);
    stream.require(body.health <= fullHealth);
    stream.flag(body.isShielded);
}

template <class Stream, class BodyValue>
void codeWholeBody(Stream& stream, BodyValue& body) {
    stream.bits(body.kind, 2);
    stream.bits(body.team, 2);
    stream.require(body.team <= Team::Orange);
    stream.bits(body.life, 16);
    stream.bits(body.x, 32);
    stream.bits(body.y, 32);
    stream.bits(body.z, 32);
    stream.bits(body.heading, 16);
    stream.bits(body.turn, 16);
    stream.bits(body.speed, 16);
    stream.bits(body.climb, 16);
    codeCondition(stream, body);
}

/// A prefix code, shortest for what is commonest: 0 coasting; 10 a change of climb alone, as when
/// following hills; 11 and the mask for the rest.
template <class Stream, class Mask>
void codeMask(Stream& stream, Mask& mask) {
    bool hasChanged = mask != 0;
    stream.flag(hasChanged);
    bool isUnusual = hasChanged && mask != BodyChange::Climb;
    if (hasChanged) stream.flag(isUnusual);
    if (isUnusual) {
        stream.bits(mask, 5);
    } else if constexpr (Stream::isReading) {
        mask = hasChanged ? BodyChange::Climb : 0;
    }
}

template <class Stream, class Change>
void codeChange(Stream& stream, Change& change) {
    codeMask(stream, change.mask);
    if (change.mask & BodyChange::Whole) {
        codeWholeBody(stream, change.fields);
        return;
    }
    if (change.mask & BodyChange::Turn) stream.signedGolomb(change.fields.turn, 8);
    if (change.mask & BodyChange::Speed) stream.signedGolomb(change.fields.speed, 3);
    if (change.mask & BodyChange::Climb) stream.signedGolomb(change.fields.climb, 2);
    if (change.mask & BodyChange::Condition) codeCondition(stream, change.fields);
}

template <class Stream, class Block>
void codeBlock(Stream& stream, Block& block) {
    stream.flag(block.isLast);
    std::size_t unused = slotsPerBlock - block.count;
    stream.golomb(unused);
    stream.require(unused <= slotsPerBlock && (block.isLast || unused == 0));
    if constexpr (Stream::isReading) {
        block.count = static_cast<std::uint8_t>(slotsPerBlock - std::min(unused, slotsPerBlock));
    }
    for (std::size_t index = 0; index < block.count; ++index) codeChange(stream, block.changes[index]);
}

}  // namespace

BodyChange diffBody(const Body& before, const Body& after, int tickMs) {
    BodyChange change{.fields = after};
    change.fields.turn = wrappedSum(after.turn, -before.turn);
    change.fields.speed = wrappedSum(after.speed, -before.speed);
    change.fields.climb = wrappedSum(after.climb, -before.climb);
    if (change.fields.turn != 0) change.mask |= BodyChange::Turn;
    if (change.fields.speed != 0) change.mask |= BodyChange::Speed;
    if (change.fields.climb != 0) change.mask |= BodyChange::Climb;
    if (after.health != before.health || after.isShielded != before.isShielded) {
        change.mask |= BodyChange::Condition;
    }
    // Spawns, deaths and anything else that coasting cannot explain go whole.
    if (applyChange(before, change, tickMs) != after) return {BodyChange::Whole, after};
    return change;
}

Body applyChange(const Body& before, const BodyChange& change, int tickMs) {
    if (change.mask & BodyChange::Whole) return change.fields;
    Body body = before;
    if (change.mask & BodyChange::Turn) body.turn = wrappedSum(body.turn, change.fields.turn);
    if (change.mask & BodyChange::Speed) body.speed = wrappedSum(body.speed, change.fields.speed);
    if (change.mask & BodyChange::Climb) body.climb = wrappedSum(body.climb, change.fields.climb);
    if (change.mask & BodyChange::Condition) {
        body.health = change.fields.health;
        body.isShielded = change.fields.isShielded;
    }
    return coast(body, tickMs);
}

std::size_t blockCount(const Frame& frame) {
    return std::max<std::size_t>(1, (frame.size() + slotsPerBlock - 1) / slotsPerBlock);
}

TrackBlock diffBlock(const Frame& before, const Frame& after, std::size_t block, int tickMs) {
    TrackBlock result{.isLast = block + 1 == blockCount(after)};
    const std::size_t first = block * slotsPerBlock;
    for (std::size_t slot = first; slot < std::min(first + slotsPerBlock, after.size()); ++slot) {
        result.changes[result.count++] =
            diffBody(slot < before.size() ? before[slot] : Body{}, after[slot], tickMs);
    }
    return result;
}

void writeBlock(BitWriter& writer, const TrackBlock& block) {
    codeBlock(writer, block);
}

void readBlock(BitReader& reader, TrackBlock& block) {
    codeBlock(reader, block);
}

}  // namespace seeker
