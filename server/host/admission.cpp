#include "server/host/admission.hpp"

#include <fmt/format.h>

namespace seeker {

Admission::Verdict Admission::judge(const Hello& hello, const Request& request) {
    if (hello.version != protocolVersion) {
        return Farewell{fmt::format(
            "The server runs protocol version {} and this game version {}. Both need the same release.",
            protocolVersion, hello.version)};
    }
    if (const auto refusal = doorkeeper_ ? doorkeeper_(request.address) : std::nullopt)
        return Farewell{*refusal};
    if (passwords_.isLocked()) return passwords_.challenge();
    return findPlace(request);
}

Admission::Verdict Admission::judge(const Challenge& challenge, const Answer& answer,
                                    const Request& request) {
    if (const auto refusal = passwords_.judge(challenge, answer, request.address, request.now))
        return Farewell{*refusal};
    return findPlace(request);
}

Admission::Verdict Admission::findPlace(const Request& request) {
    if (closedBecause_) return Farewell{*closedBecause_};
    if (request.takenPlaces >= request.places)
        return Farewell{fmt::format("The server is full ({0} of {0} players).", request.places)};
    if (joins_.wait(request.address, request.now) > Time{})
        return Farewell{"Too many joins from your address. Try again in a moment."};
    joins_.spend(request.address, request.now);
    return Granted{};
}

}  // namespace seeker
