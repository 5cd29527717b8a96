#pragma once

#include "server/host/connection.hpp"
#include "server/host/rotation.hpp"

namespace seeker {

/// Decides what follows what: a lobby, its match, the result, and the next lobby, by the rotation or a vote.
/// It keeps the tally of wins.
class Director {
public:
    struct Change {
        std::shared_ptr<const Venue> venue;
        GameMode mode = GameMode::FreeForAll;
        /// Whether it ends a lobby.
        bool isStart = false;
    };

    /// All but the stage and the log must outlive it.
    Director(const HostOptions& options, Connections& connections, const Stage& first, Chores& chores,
             Rotation::Log log);

    /// Call it on each tick, paused or not.
    void count();
    /// Call it before each step. Gives what is to replace the stage now, if anything.
    [[nodiscard]] std::optional<Change> advance(const Stage& current);
    /// Call it after each step. True if that has changed anyone's wins.
    bool noteResult(const Match& match);
    void onMatchStarted(const Stage& current);
    /// For the first to come to an empty server.
    void forgetWins() { tally_ = {}; }

    [[nodiscard]] Rotation& rotation() { return rotation_; }
    [[nodiscard]] Evening evening(bool isPaused) const { return {isPaused, lobbyEndTick_, tally_}; }
    /// As of the last count().
    [[nodiscard]] const Ballot& ballot() const { return ballot_; }

private:
    [[nodiscard]] std::optional<Change> advanceLobby(const Stage& current);
    void advanceResult(const Stage& current);
    void countDown(const Match& lobby);
    /// What most players want, and this lobby is not.
    [[nodiscard]] Vote majorityAgainst(const Match& lobby) const;
    void adopt(const Vote& winners, const Stage& current);
    void evenDealtTeams();

    const HostOptions& options_;
    Connections& connections_;
    Rotation rotation_;
    Ballot ballot_;
    WinTally tally_;
    /// The lobby ends then, unless all are ready before.
    std::optional<Tick> mostReadyEndTick_;
    std::optional<Tick> lobbyEndTick_;
    /// Set once it is decided, while the map is made ready.
    std::optional<GameMode> nextMode_;
    bool keepsVenue_ = false;
    bool isResultNoted_ = false;
};

}  // namespace seeker
