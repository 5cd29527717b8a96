#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/match/flares.hpp"
#include "server/match/mode.hpp"
#include "server/match/roster.hpp"
#include "shared/pilot/lock.hpp"

namespace seeker {

/// Shots in a salvo, the first included.
inline constexpr int salvoShots = 5;

struct Shooter {
    /// noSlot for one who has left.
    Slot slot = noSlot;
    Team team = Team::None;
};

/// Everyone who flies a ship. Players and bots differ only in where their inputs come from.
class Crew {
public:
    /// All three must outlive the crew.
    Crew(World& world, Flares& flares, Mode& mode) : world_(world), flares_(flares), mode_(mode) {}

    /// The record's slot is ignored. Without a team, it is dealt one.
    [[nodiscard]] std::optional<Slot> addPlayer(PlayerRecord record);
    /// These three ignore a slot that holds no player.
    void removePlayer(Slot slot);
    /// The ship starts anew on that side. Only where there are two.
    void movePlayer(Slot slot, Team team);
    void setInput(Slot slot, const Input& input);
    [[nodiscard]] PilotStatus status(Slot slot) const;
    void setBotCount(int count);

    /// Respawns those who are due, asks the bots for inputs, moves every ship, and drops flares.
    void move();
    /// Launches the shots that are asked for and reloaded, and then steps each lock against the new frame.
    void fire();
    void noteKill(const Kill& kill);

    /// For modes and pickups. Each takes the slot of a pilot.
    void award(Slot slot, int points) { roster_.award(slot, points); }
    void overfillFlares(Slot slot) { members_.at(slot).flares.overfill(); }
    void loadSalvo(Slot slot) { members_.at(slot).hasSalvo = true; }
    /// Brings back one who is down, at once and as that ship.
    void revive(Slot slot, const Body& ship);

    /// A missile can outlast its shooter's stay, and must not act for the slot's next owner.
    [[nodiscard]] Shooter whoFired(Slot slot, Tick launchTick) const;
    [[nodiscard]] const Roster& roster() const { return roster_; }
    [[nodiscard]] Roster& roster() { return roster_; }

private:
    struct Member {
        /// Null for a player.
        std::unique_ptr<Pilot> bot;
        Input input;
        Team team = Team::None;
        Lock lock;
        FlareRack flares;
        Tick shieldEndTick = 0;
        Tick nextShotTick = 0;
        Tick respawnTick = 0;
        bool hasSalvo = false;
        /// Of a salvo that has begun: what is still to leave, and when the next does.
        Launch salvo;
        int salvoShotsLeft = 0;
        /// Gathered for bots only.
        std::vector<Threat> threats;
    };

    struct Departure {
        Slot slot = noSlot;
        Team team = Team::None;
        /// The last that it took part in.
        Tick tick = 0;
    };

    [[nodiscard]] static PilotStatus statusAt(const Member& member, Tick tick);
    Slot add(PlayerRecord record, std::unique_ptr<Pilot> bot);
    void addBot();
    void remove(Slot slot);
    /// The last bot of the larger team, or failing that of the other.
    [[nodiscard]] std::optional<Slot> spareBot() const;
    void evenTeams();
    [[nodiscard]] bool isFull() const { return members_.size() >= maxShips; }
    [[nodiscard]] bool isPlayer(Slot slot) const;
    [[nodiscard]] Team sideFor(const PlayerRecord& record) const;
    [[nodiscard]] Body spawn(Team team);
    [[nodiscard]] Body fitted(Body ship, Team team) const;
    void noteDeparture(Slot slot);
    void equip(Member& member) const;
    void respawn();
    void gatherThreats();
    void askBots();
    void fly(Slot slot, Member& member);
    void shoot(Slot slot, Member& member);
    void continueSalvo(Member& member);

    World& world_;
    Flares& flares_;
    Mode& mode_;
    /// Ordered, so that every machine draws random numbers and launches in the same order.
    std::map<Slot, Member> members_;
    /// Oldest first, for as long as a shot of theirs may be flying.
    std::vector<Departure> departures_;
    Roster roster_;
};

}  // namespace seeker
