#pragma once

#include <functional>
#include <variant>

#include "server/host/password_gate.hpp"

namespace seeker {

/// Decides who may join. It sends nothing, and knows nothing of the match.
class Admission {
public:
    /// Gives the reason for turning an address away, if there is one.
    using Doorkeeper = std::function<std::optional<std::string>(const std::string& address)>;
    struct Granted {};
    /// A Challenge wants an answer, and a Farewell is the refusal.
    using Verdict = std::variant<Granted, Challenge, Farewell>;

    /// Who asks, when, and how full the server is.
    struct Request {
        const std::string& address;
        Time now;
        int takenPlaces = 0;
        int places = 0;
    };

    /// Empty for none.
    void setPassword(const std::string& password) { passwords_.setPassword(password); }
    void setDoorkeeper(Doorkeeper doorkeeper) { doorkeeper_ = std::move(doorkeeper); }
    /// From now on everyone is refused.
    void close(std::string reason) { closedBecause_ = std::move(reason); }
    [[nodiscard]] bool isClosed() const { return closedBecause_.has_value(); }

    [[nodiscard]] Verdict judge(const Hello& hello, const Request& request);
    [[nodiscard]] Verdict judge(const Challenge& challenge, const Answer& answer, const Request& request);

private:
    [[nodiscard]] Verdict findPlace(const Request& request);

    Doorkeeper doorkeeper_;
    PasswordGate passwords_;
    /// Each join costs a map download. The burst lets a whole match join from one machine.
    AddressAllowances joins_{{maxShips + 50, std::chrono::seconds{1}}};
    std::optional<std::string> closedBecause_;
};

}  // namespace seeker
