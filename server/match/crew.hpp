#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/match/roster.hpp"
#include "server/match/world.hpp"

namespace seeker {

inline constexpr int respawnMs = 3000;

/// Everyone who flies a ship. Players and bots differ only in where their inputs come from.
class Crew {
public:
    /// The world must outlive the crew.
    explicit Crew(World& world) : world_(world) {}

    [[nodiscard]] std::optional<Slot> addPlayer(std::string name);
    /// These two ignore a slot that holds no player.
    void removePlayer(Slot slot);
    void setInput(Slot slot, const Input& input);
    [[nodiscard]] PilotStatus status(Slot slot) const;
    void setBotCount(int count);

    /// Respawns those who are due, asks the bots for inputs, and moves every ship.
    void move();
    /// Checks each lock against the new frame, and launches the shots that are asked for and reloaded.
    void fire();
    void noteKill(const Kill& kill);

    /// Whether the slot has had one owner, a pilot or a turret, ever since that tick.
    [[nodiscard]] bool hasKeptOwner(Slot slot, Tick sinceTick) const;
    [[nodiscard]] const Roster& roster() const { return roster_; }

private:
    struct Member {
        /// Null for a player.
        std::unique_ptr<Pilot> bot;
        Input input;
        Slot lock = noSlot;
        Tick nextShotTick = 0;
        Tick respawnTick = 0;
        /// Gathered for bots only.
        std::vector<Threat> threats;
    };

    [[nodiscard]] static PilotStatus statusAt(const Member& member, Tick tick);
    Slot add(std::string name, std::unique_ptr<Pilot> bot);
    void addBot();
    void remove(Slot slot);
    [[nodiscard]] bool isFull() const { return members_.size() >= maxShips; }
    [[nodiscard]] bool isPlayer(Slot slot) const;
    [[nodiscard]] Body spawn();
    void respawn();
    void gatherThreats();
    void askBots();

    World& world_;
    /// Ordered, so that every machine draws random numbers and launches in the same order.
    std::map<Slot, Member> members_;
    /// The tick after which each slot was last given up.
    std::map<Slot, Tick> leftAfterTick_;
    Roster roster_;
};

}  // namespace seeker
