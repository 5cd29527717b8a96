#pragma once

#include <map>
#include <string>
#include <utility>

#include "client/lab/measure/tally.hpp"
#include "shared/program/csv.hpp"
#include "shared/sim/tick_view.hpp"

namespace seeker {

inline constexpr auto fightEventColumns =
    std::to_array<std::string_view>({"tick", "kind", "actor", "target", "weapon", "projectile", "damage"});

struct FightEvent {
    /// A cell for each of fightEventColumns.
    [[nodiscard]] CsvRow addTo(CsvRow row) const;

    Tick tick = 0;
    /// "launch", "hit", "kill", "pickup", "capture" or "wave".
    std::string_view kind;
    /// A client's number, another pilot's name, "turret" or "flare". Empty for nobody, as for the actor of a
    /// ship's harm to itself.
    std::string actor;
    std::string target;
    std::string weapon;
    std::optional<ProjectileId> projectile;
    /// Only of a hit.
    std::optional<int> damage;
};

/// Who shot, hit and killed whom, as the server saw it. It is not for a swarm, which is no fight.
class FightLog {
public:
    /// The clients are numbered from 1, in this order.
    explicit FightLog(const std::vector<std::string>& clientNames);

    /// Call it after each measured step.
    void record(const TickView& match);

    /// Only the counts of the fight are filled in.
    [[nodiscard]] const Tally& outcomesOf(std::size_t client) const { return outcomes_[client]; }
    [[nodiscard]] std::vector<FightEvent> takeEvents() { return std::exchange(events_, {}); }
    /// One that was already over at the start counts too.
    [[nodiscard]] int matchesEnded() const { return matchesEnded_; }

private:
    /// A projectile that was launched in the measured time, and still flies.
    struct Shot {
        /// Both are null for others than clients.
        Tally* shooter = nullptr;
        Tally* chased = nullptr;
        Target target;
        bool hasHitAnyone = false;
        bool hasHitTarget = false;
    };

    void learnRoster(const TickView& match);
    void recordLaunch(const TickView& match, ProjectileId id, const Launch& launch);
    void recordHit(const TickView& match, const Hit& hit);
    void recordKill(const TickView& match, const Kill& kill);
    void recordFeat(const TickView& match, const Feat& feat);
    void endShot(const TickView& match, ProjectileId id);
    [[nodiscard]] Tally* clientIn(Slot slot);
    [[nodiscard]] std::string nameIn(const TickView& match, Slot slot) const;

    std::map<std::string, std::size_t> clientsByName_;
    /// Of the ships in the match, as of the last step.
    std::map<Slot, std::size_t> clientsBySlot_;
    std::map<Slot, std::string> othersBySlot_;
    std::map<ProjectileId, Shot> shots_;
    std::vector<Tally> outcomes_;
    std::vector<FightEvent> events_;
    int matchesEnded_ = 0;
    bool wasOver_ = false;
};

}  // namespace seeker
