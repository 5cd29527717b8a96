#pragma once

#include "client/replica/replica.hpp"
#include "client/replica/smoother.hpp"

namespace seeker {

/// Turns the replica's ticks into a frame's scene. Nothing here feeds back into the replica.
class SceneBuilder {
public:
    /// While the replica is starting afresh, the last scene stands.
    [[nodiscard]] const Scene& build(Replica& replica, Time now, const SceneRequest& request);

private:
    void addBodies(const Replica& replica);
    void addOwnShip(const Replica& replica);
    void addProjectiles(const Replica& replica);
    /// How far the display is from the tick before the replay's to the replay's own. Above 1, data is late.
    [[nodiscard]] float shareOfStep(const Replica& replica) const;
    [[nodiscard]] Pose smooth(std::uint64_t key, const Pose& pose, bool isRevised, TurnRule turn);
    void noticeDeaths(const Replica& replica);
    [[nodiscard]] SceneBody draw(Slot slot, const Body& from, const Body& to, float share, int tickMs,
                                 bool isRevised);

    SceneRequest request_;
    Scene scene_;
    std::vector<SceneBody> bodiesBefore_;
    Smoother smoother_;
    std::optional<Time> builtAt_;
    bool isRevised_ = false;
    std::uint64_t seenRevisions_ = 0;
    std::uint64_t seenShipRevisions_ = 0;
};

}  // namespace seeker
