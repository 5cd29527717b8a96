#pragma once

#include <deque>
#include <vector>

#include "server/match/world.hpp"

namespace seeker {

inline constexpr int flareStock = 3;
inline constexpr int flareRechargeMs = 8000;
/// So that one press of the key spends one flare.
inline constexpr int flareIntervalMs = 700;
inline constexpr int flareBurnMs = 2000;
/// A heat seeker this near a flare leaves the ship that dropped it.
inline constexpr float flareLureM = 250;

/// One ship's flares. It starts full.
class FlareRack {
public:
    void recharge(int elapsedMs);
    [[nodiscard]] std::uint8_t count() const {
        return static_cast<std::uint8_t>(chargeMs_ / flareRechargeMs);
    }
    [[nodiscard]] bool isReady() const { return count() > 0 && waitMs_ == 0; }
    /// It must be ready.
    void take();
    /// To twice its stock. What is above the stock is not regained.
    void overfill() { chargeMs_ = 2 * flareStock * flareRechargeMs; }

private:
    int chargeMs_ = flareStock * flareRechargeMs;
    int waitMs_ = 0;
};

/// The flares that are burning. Each flies straight, so its track costs only a birth and a death.
class Flares {
public:
    /// The world must outlive this.
    explicit Flares(World& world) : world_(world) {}

    /// Puts out those that are spent, and moves the rest.
    void move();
    /// From the living ship in that slot. False if maxFlares are burning.
    bool drop(Slot ship);
    /// Turns heat seekers from ships to their flares, and reports it.
    void lure();

private:
    struct Flare {
        Slot slot = noSlot;
        Target ship;
        Tick outTick = 0;
    };

    void lure(const ProjectileGroup& seekers);

    World& world_;
    /// Oldest first.
    std::deque<Flare> burning_;
    /// By the ship's slot; null without a flare. Valid only within lure().
    std::vector<const Flare*> newestOf_;
};

}  // namespace seeker
