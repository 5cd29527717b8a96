#pragma once

#include <map>

#include "server/host/host.hpp"
#include "server/host/interpreter.hpp"
#include "server/host/settings.hpp"

namespace seeker {

/// By key: the settings that commands have changed, as they were typed.
using CommandedSettings = std::map<std::string, std::string>;

/// The verbs that run a match. A dedicated server and a game that a player hosts both have these.
class MatchCommands {
public:
    /// Adds them. All four must outlive it, and it the use of the first two. `loaded` is what the host was
    /// made from, or last reloaded.
    MatchCommands(Interpreter& interpreter, Host& host, const ServerSettings& loaded,
                  CommandedSettings& commanded);
    MatchCommands(const MatchCommands&) = delete;
    MatchCommands& operator=(const MatchCommands&) = delete;
    ~MatchCommands() = default;

private:
    using Request = Interpreter::Request;

    /// Sets a row of the table that is one of the host's options.
    void change(const std::string& key, std::string_view text);

    std::string kick(Request request);
    std::string move(Request request);
    std::string say(Request request);
    std::string changeMap(Request request);
    std::string changeMode(Request request);
    std::string setBots(Request request);
    std::string set(Request request);
    std::string setScheme(Request request);
    std::string start(Request request);
    std::string restart(Request request);
    std::string gather(Request request);
    std::string pause(Request request);
    std::string resume(Request request);

    Interpreter& interpreter_;
    Host& host_;
    const ServerSettings& loaded_;
    CommandedSettings& commanded_;
};

}  // namespace seeker
