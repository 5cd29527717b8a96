#pragma once

#include "shared/recording/moment.hpp"
#include "shared/recording/recording.hpp"
#include "shared/sim/tick_view.hpp"

namespace seeker {

/// One place in a recording, with the match as it was there. It flies the projectiles by the game's own
/// rules.
class Playhead {
public:
    /// It starts before the first tick. The recording must outlive it.
    explicit Playhead(const Recording& recording);

    /// To the next tick that was recorded. At the end it stays, and returns false.
    bool step();
    /// To that tick; if it was not recorded, to the next that was, or else the last.
    void seek(Tick tick);
    /// The same, but to the last that was recorded before a gap, not the first after it.
    void seekBack(Tick tick);
    /// A tick that is not in the recording, in which everything goes on as it was.
    void coast();

    [[nodiscard]] TickView view() const;
    [[nodiscard]] const Moment& moment() const { return moment_; }
    /// Whether the projectiles did not come from those of the tick before.
    [[nodiscard]] bool hasJumped() const { return hasJumped_; }
    /// So many ticks, ending with this one, may have had other projectiles on the server: the recorder lacked
    /// news, or their launches were lost to damage, or they have played differently.
    [[nodiscard]] Tick doubtedTicks() const { return doubtedTicks_; }
    /// The first tick that it has found to play otherwise than it was recorded.
    [[nodiscard]] std::optional<Tick> firstDifference() const { return firstDifference_; }

private:
    /// Returns whether it has brought back projectiles that were missing.
    bool takeRepeatedKey();
    void load(const TickRecord& key, Tick tick);
    void apply(const TickRecord& record, Tick tick);
    void endFlights(const TickRecord& record);
    void launch(const TickRecord& record);
    void redirect(const TickRecord& record);
    void verify(const TickRecord& record);

    const Recording& recording_;
    const Arena& arena_;
    std::unique_ptr<std::istream> stream_;
    RecordReader records_;

    bool isPlaced_ = false;
    bool hasJumped_ = true;
    Moment moment_;
    ProjectilePool projectiles_;
    TickEvents events_;
    /// Projectiles that were launched up to this tick may be missing.
    std::optional<Tick> partialSince_;
    Tick checkedTick_ = 0;
    Tick doubtedTicks_ = 0;
    std::optional<Tick> firstDifference_;
};

}  // namespace seeker
