#pragma once

#include "server/host/host_options.hpp"
#include "server/host/stage.hpp"
#include "shared/platform/chores.hpp"

namespace seeker {

/// Which map comes next, and when. It has that map read and packed while the match before it is played.
class Rotation {
public:
    using Log = std::function<void(const std::string&)>;

    /// With no maps, the current one is played again. If it is the first of them, the second comes next. The
    /// chores must outlive it.
    Rotation(RotationMaps maps, const Stage& current, Chores& chores, Log log);

    /// Starts from the top, unless they have the same titles as before.
    void setMaps(RotationMaps maps, const Stage& current);
    /// Puts a map before the next one, for one match. Null takes it back.
    void prefer(std::shared_ptr<const RotationMap> map, const Stage& current);
    /// Call it before each step: whether the match has been over for the intermission.
    [[nodiscard]] bool isDue(const Stage& current, Time intermission);
    /// Once the next venue is ready, it gives that and moves on; until then, null. A map that can no longer
    /// be read is passed over.
    [[nodiscard]] std::shared_ptr<const Venue> takeVenue(const Stage& current);
    void onMatchStarted(const Stage& current);
    /// Leaves a reading that is under way to the chores.
    void stop();

    /// Set during the intermission.
    [[nodiscard]] const std::optional<NextMatch>& next() const { return next_; }

private:
    /// Null without a rotation.
    [[nodiscard]] std::shared_ptr<const RotationMap> nextMap() const;
    void prepareNext(const Stage& current);

    RotationMaps maps_;
    Chores& chores_;
    Log log_;
    std::size_t index_;
    std::shared_ptr<const RotationMap> preferred_;
    std::size_t failuresInARow_ = 0;
    std::optional<NextMatch> next_;
    /// The map that was last given out, and its venue.
    std::pair<std::shared_ptr<const RotationMap>, std::weak_ptr<const Venue>> given_;
    std::shared_ptr<const RotationMap> preparedMap_;
    std::future<std::shared_ptr<const Venue>> prepared_;
};

}  // namespace seeker
