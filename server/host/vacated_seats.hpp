#pragma once

#include <deque>

#include "server/host/guest.hpp"
#include "shared/protocol/secrets.hpp"
#include "shared/sim/events.hpp"
#include "shared/sim/standing.hpp"

namespace seeker {

/// What is kept of a player who has gone without saying goodbye, or was sent away. It holds no place.
struct VacatedSeat {
    SeatToken token{};
    std::string address;
    /// Until the match ends.
    std::optional<PlayerRecord> record;
    /// Set if the game may not come back by itself.
    std::optional<std::string> refusal;
    Guest guest;
};

class VacatedSeats {
public:
    /// The oldest goes first.
    static constexpr std::size_t capacity = 1024;

    void add(VacatedSeat seat) {
        if (seats_.size() == capacity) seats_.pop_front();
        seats_.push_back(std::move(seat));
    }

    [[nodiscard]] const VacatedSeat* find(const SeatToken& token) const {
        const auto found = std::ranges::find_if(
            seats_, [&](const VacatedSeat& seat) { return isSameToken(seat.token, token); });
        return found != seats_.end() ? &*found : nullptr;
    }

    void remove(const SeatToken& token) {
        std::erase_if(seats_, [&](const VacatedSeat& seat) { return isSameToken(seat.token, token); });
    }

    void onMatchStarted() {
        for (VacatedSeat& seat : seats_) {
            seat.record.reset();
            seat.guest.isReady = false;
            seat.guest.vote = {};
        }
    }

private:
    std::deque<VacatedSeat> seats_;
};

}  // namespace seeker
