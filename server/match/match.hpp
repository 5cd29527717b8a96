#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/match/match_rules.hpp"
#include "shared/sim/tick_view.hpp"

namespace seeker {

struct Blast;
class ContactFinder;
class Mode;
struct World;

/// Makes the mode that the world's standing names.
using ModeMaker = std::unique_ptr<Mode> (*)(World& world);

/// The true world. It knows nothing of networks or clocks: the same rules and calls give the same match.
///
/// A step moves the bodies and records them as frame(); steps and collides the projectiles; lets flares
/// lure them; launches from that frame; then applies damage, pickups and the mode. So a death, join or leave
/// shows in the next step's frame.
class Match {
public:
    Match(const std::shared_ptr<const Arena>& arena, const MatchRules& rules, ModeMaker makeMode);
    /// A finder takes long to make for a large map, so it can be made beforehand, for the same terrain.
    Match(std::shared_ptr<const Arena> arena, const MatchRules& rules, ModeMaker makeMode,
          const ContactFinder& finder);
    ~Match();

    /// Empty when maxShips are in. In a team match, a bot may be replaced to even the sides.
    [[nodiscard]] std::optional<Slot> addPlayer(std::string name);
    /// The same for one who may have been in this match before, and keeps that record's team, score and
    /// deaths.
    [[nodiscard]] std::optional<Slot> restorePlayer(PlayerRecord record);
    void removePlayer(Slot slot);
    /// Where there are two teams. The ship starts anew, and bots even the sides.
    void movePlayer(Slot slot, Team team);
    /// Takes those of the rules, counted from the start of this match.
    void setLimits(const MatchRules& rules);
    /// Adds or removes bots until there are that many, or the match is full.
    void setBotCount(int count);
    /// Holds until set again. Any values are safe.
    void setInput(Slot slot, const Input& input);

    /// Has a body fire in the next step, whatever its reload and lock: for tests and benchmarks.
    /// The launch's tick is ignored.
    void orderLaunch(const Launch& launch);

    /// From now on each step only takes over what this gives, which must be the next tick, on the same arena.
    void follow(std::function<TickView()> script);

    void step();

    [[nodiscard]] TickView view() const;
    [[nodiscard]] const Arena& arena() const;
    [[nodiscard]] const MatchRules& rules() const;
    [[nodiscard]] Tick tick() const;
    /// The bodies as the last step's projectiles saw them. It never gets shorter.
    [[nodiscard]] const Frame& frame() const;
    /// By slot: what each ship in frame() flew with to get there.
    [[nodiscard]] std::span<const Input> inputs() const;
    [[nodiscard]] const ProjectilePool& projectiles() const;
    /// Those of the last step.
    [[nodiscard]] const TickEvents& events() const;
    [[nodiscard]] ProjectileId nextProjectileId() const;
    /// Its lock is the one that a shot in the next step uses.
    [[nodiscard]] PilotStatus status(Slot slot) const;
    /// Players and bots, by slot.
    [[nodiscard]] const std::vector<PlayerRecord>& roster() const;
    /// Rises whenever roster() changes.
    [[nodiscard]] std::uint64_t rosterVersion() const;
    [[nodiscard]] const Standing& standing() const;
    [[nodiscard]] const Props& props() const;
    /// Whether a swarm is still growing to its size.
    [[nodiscard]] bool isRamping() const;

private:
    struct Parts;

    void copy(const TickView& view);
    void applyDamage(const Blast& blast);
    void destroy(const Kill& kill);

    std::unique_ptr<Parts> parts_;
};

}  // namespace seeker
