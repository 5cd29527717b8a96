// What a recording says of one tick: all that does not follow from the tick before. A key frame is the same
// record, applied to nothing. docs/formats.md gives the bytes.
#pragma once

#include "shared/protocol/messages.hpp"
#include "shared/recording/body_change.hpp"
#include "shared/recording/byte_stream.hpp"
#include "shared/sim/projectile_pool.hpp"

namespace seeker {

struct TickRecord {
    // A projectile is named by how far its id lies before the next free one, after this tick's launches.
    struct End {
        static constexpr float shareSteps = 15;

        ProjectileId idsBack = 0;
        Impact impact = Impact::Ground;
        std::uint8_t share = 0;
        Slot victim = noSlot;
    };
    struct Lure {
        ProjectileId idsBack = 0;
        Slot target = 0;
    };
    struct State {
        ProjectileId idsBack = 0;
        bool isBounce = false;
        /// But for its id.
        Projectile projectile;
    };
    struct Damage {
        ProjectileId idsBack = 0;
        /// But for its id.
        Hit hit;
    };
    struct Line {
        /// Above 0 only in a key frame.
        std::uint16_t ticksAgo = 0;
        ChatLine line;
    };

    /// Empties it, and keeps its memory.
    void clear();

    /// By the clock, how much more than a tick's length has passed since the tick before.
    std::int64_t lateUs = 0;
    /// One for every slot.
    std::vector<BodyChange> bodies;
    std::vector<End> ends;
    /// Ids that no launch is known for, before those of this tick.
    ProjectileId skippedIds = 0;
    /// But for their ticks.
    std::vector<Launch> launches;
    std::vector<Lure> lures;
    std::vector<State> states;
    std::vector<Damage> hits;
    std::vector<Kill> kills;
    std::vector<Feat> feats;
    RosterChange roster;
    std::optional<Standing> standing;
    std::optional<Props> props;
    std::vector<Line> chat;
    /// So many ticks, ending with this one, may have a projectile too few, too many or out of place.
    std::uint32_t doubtedTicks = 0;
    /// Only in a key frame that leaves the projectiles out: all were launched within so many ticks.
    std::uint32_t reachTicks = 0;
    std::optional<std::uint32_t> check;
};

/// The record is left as it is.
void writeRecord(ByteWriter& writer, TickRecord& record);
/// The reader fails if anything is out of range, or names a slot or a weapon that is not there.
void readRecord(ByteReader& reader, TickRecord& record, std::size_t weaponCount);

/// Of where everything is, in whichever order the pool holds it.
[[nodiscard]] std::uint32_t checkOf(const Frame& frame, const ProjectilePool& projectiles);

}  // namespace seeker
