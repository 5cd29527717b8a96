#pragma once

#include "server/match/match.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// Which map comes next, and when.
class Rotation {
public:
    using Arenas = std::vector<std::shared_ptr<const Arena>>;

    /// With no arenas, the current one is played again. If it is the first of them, the second comes next.
    Rotation(Arenas arenas, const std::shared_ptr<const Arena>& current);

    /// Starts from the top, unless they are the same maps as before.
    void setArenas(Arenas arenas, const std::shared_ptr<const Arena>& current);
    /// Call it before each step. Once the match has been over for the intermission, it gives the next arena
    /// and moves on; until then, null.
    [[nodiscard]] std::shared_ptr<const Arena> takeArenaIfDue(const Match& match,
                                                              const std::shared_ptr<const Arena>& current,
                                                              Time intermission);
    void onMatchStarted() { next_.reset(); }

    /// Set during the intermission.
    [[nodiscard]] const std::optional<NextMatch>& next() const { return next_; }

private:
    [[nodiscard]] std::shared_ptr<const Arena> arenaAfter(const std::shared_ptr<const Arena>& current) const;

    Arenas arenas_;
    std::size_t index_;
    std::optional<NextMatch> next_;
};

}  // namespace seeker
