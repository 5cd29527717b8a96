#pragma once

#include <string>
#include <vector>

#include "shared/sim/random.hpp"
#include "shared/sim/scoring.hpp"

namespace seeker {

/// The scoreboard: players and bots, in the order of their slots.
class Roster {
public:
    void add(PlayerRecord record);
    void remove(Slot slot);
    void assign(const std::vector<PlayerRecord>& records);
    void score(const Kill& kill, Standing& standing);
    /// These two ignore a slot that is not listed.
    void award(Slot slot, int points);
    void setTeam(Slot slot, Team team);

    /// How many more pilots Blue has than Orange.
    [[nodiscard]] int blueSurplus() const;
    /// The side with fewer players, for a player; otherwise the side with fewer pilots.
    [[nodiscard]] Team teamToJoin(bool isBot) const;

    /// A name for a bot that nobody here has.
    [[nodiscard]] std::string freeCallSign(Random& random) const;

    [[nodiscard]] const std::vector<PlayerRecord>& records() const { return records_; }
    [[nodiscard]] std::uint64_t version() const { return version_; }

private:
    std::vector<PlayerRecord> records_;
    std::uint64_t version_ = 0;
};

}  // namespace seeker
