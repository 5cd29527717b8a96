#pragma once

#include "server/ops/ban_list.hpp"
#include "server/ops/live_settings.hpp"

namespace seeker {

/// A dedicated server's commands: those of the match, and those for its bans, settings and process.
class Commands : public Interpreter {
public:
    /// The host, the bans and the log must outlive it.
    Commands(Host& host, const Configuration& configuration, BanList& bans, ServerLog& log);

    /// Set once `shutdown` has been given: its reason, which may be empty.
    [[nodiscard]] const std::optional<std::string>& shutdownReason() const { return shutdownReason_; }

private:
    std::string status(Request request);
    std::string ban(Request request);
    std::string unban(Request request);
    std::string listBans(Request request);
    std::string reload(Request request);
    std::string shutDown(Request request);

    Host& host_;
    LiveSettings settings_;
    MatchCommands matchCommands_{*this, host_, settings_.loaded().server, settings_.commanded()};
    BanList& bans_;
    ServerLog& log_;
    std::optional<std::string> shutdownReason_;
};

}  // namespace seeker
