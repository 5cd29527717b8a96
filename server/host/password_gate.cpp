#include "server/host/password_gate.hpp"

#include <fmt/format.h>

namespace seeker {

void PasswordGate::setPassword(const std::string& password) {
    key_.reset();
    if (password.empty()) return;
    salt_ = randomSalt();
    key_ = stretchPassword(password, salt_);
}

std::optional<std::string> PasswordGate::judge(const Challenge& challenge, const Answer& answer,
                                               const std::string& address, Time now) {
    if (!key_) return std::nullopt;
    const Time wait = std::max(allGuesses_.wait(now), guesses_.wait(address, now));
    if (wait > Time{}) {
        return fmt::format("Too many wrong passwords. Try again in {} s.",
                           std::chrono::ceil<std::chrono::seconds>(wait).count());
    }
    if (isProofRight(answer.proof, *key_, challenge.nonce)) return std::nullopt;
    guesses_.spend(address, now);
    allGuesses_.spend(now);
    return "Wrong password.";
}

}  // namespace seeker
