#pragma once

#include "client/replica/forecast.hpp"
#include "client/replica/smoother.hpp"

namespace seeker {

/// Turns the replica's ticks into a frame's scene. Nothing here feeds back into the replica.
class SceneBuilder {
public:
    /// `pending` is the input that the next tick will take, if it is known.
    /// While the replica is starting afresh, the last scene stands.
    [[nodiscard]] const Scene& build(Replica& replica, Time now, const SceneRequest& request,
                                     const std::optional<Input>& pending);
    [[nodiscard]] const Scene& last() const { return scene_; }

private:
    void addBodies(const Replica& replica);
    void addOwnShip(const Replica& replica);
    void addProjectiles(const Replica& replica);
    /// How far the display is from the tick before the replay's to the replay's own. Above 1, data is late.
    [[nodiscard]] float shareOfStep(const Replica& replica) const;
    [[nodiscard]] Pose smooth(std::uint64_t key, const Pose& pose, bool isRevised, TurnRule turn);
    void addForecast(const Replica& replica, const std::optional<Input>& pending);
    void addProjectile(const SceneProjectile& source, Vec3 step, bool isRevised,
                       std::optional<Tick> ownLaunchTick);
    void noticeDeaths(const Replica& replica);
    [[nodiscard]] SceneBody draw(Slot slot, const Body& from, const Body& to, float share, int tickMs,
                                 bool isRevised);

    SceneRequest request_;
    Scene scene_;
    std::vector<SceneBody> bodiesBefore_;
    Smoother smoother_;
    Forecast forecast_;
    float ticksPerS_ = 0;
    Tick latestShotTick_ = noTick;
    bool isShipRevised_ = false;
    std::optional<Time> builtAt_;
    bool isRevised_ = false;
    std::uint64_t seenRevisions_ = 0;
    std::uint64_t seenShipRevisions_ = 0;
};

}  // namespace seeker
