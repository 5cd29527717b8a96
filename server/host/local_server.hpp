#pragma once

#include <cstdint>
#include <memory>

#include "server/host/settings.hpp"

namespace seeker {

/// A server on a thread of its own, which only this machine can join: it listens on 127.0.0.1, on a free
/// port. Of the settings it uses those of the match.
class LocalServer {
public:
    /// Ready to be joined when this returns. Throws InputError.
    explicit LocalServer(const ServerSettings& settings);
    /// Tells the players, and stops within about half a second; at once if they have left.
    ~LocalServer();

    [[nodiscard]] Endpoint endpoint() const;
    [[nodiscard]] std::uint16_t port() const { return endpoint().port; }

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace seeker
