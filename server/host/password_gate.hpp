#pragma once

#include <string>

#include "server/host/allowance.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// Sets challenges, judges the answers, and limits wrong guesses.
class PasswordGate {
public:
    /// Empty for none.
    void setPassword(const std::string& password);
    [[nodiscard]] bool isLocked() const { return key_.has_value(); }

    [[nodiscard]] Challenge challenge() const { return {salt_, randomNonce()}; }
    /// The reason for refusing, if there is one. While guesses are used up even the right answer is
    /// refused, or the refusal would still tell a guesser what they want to know.
    [[nodiscard]] std::optional<std::string> judge(const Challenge& challenge, const Answer& answer,
                                                   const std::string& address, Time now);

private:
    PasswordSalt salt_{};
    std::optional<PasswordKey> key_;
    AddressAllowances guesses_{{5, std::chrono::seconds{10}}};
    /// This also bounds how many addresses are remembered.
    Allowance allGuesses_{200, std::chrono::milliseconds{200}};
};

}  // namespace seeker
