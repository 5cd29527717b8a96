#pragma once

#include <vector>

#include "server/host/command_queue.hpp"
#include "server/host/connection.hpp"

namespace seeker {

/// The operator's language, wherever a line comes from: a console, HTTP, or the panel of a player who hosts.
/// It knows only `help` until verbs are added. Only the host's own thread may use it.
class Interpreter {
public:
    struct Request {
        /// What follows the verb.
        std::string_view words;
        Time now{};
        Time unixTime{};
    };

    struct Verb {
        std::string_view name;
        /// What is in brackets may be left out.
        std::string_view arguments;
        std::string_view help;
        /// Gives the answer, or throws.
        std::function<std::string(Request)> run;
        bool isLogged = true;
    };

    /// What is left of a command once its files are read.
    using Finish = std::function<std::string(Time now)>;

    Interpreter();
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;
    ~Interpreter() = default;

    void add(Verb verb) { verbs_.push_back(std::move(verb)); }
    /// For a verb to return. A large map or a slow disk takes seconds, and the match must go on. The
    /// command's text comes from its Finish.
    std::string readInBackground(std::function<Finish()> read);

    /// A command that fails has changed nothing. Those that change something are logged.
    /// Gives nothing while another thread is at the command's files: call again, with the same line.
    std::optional<CommandResult> attempt(const std::string& line, Time now, Time unixTime);
    [[nodiscard]] bool isReading() const { return finish_.valid(); }
    /// Gives that thread a while to finish, as before an exit.
    void awaitFiles(Time longest) const {
        if (isReading()) finish_.wait_for(longest);
    }

private:
    [[nodiscard]] const Verb& findVerb(std::string_view word) const;
    [[nodiscard]] std::string help() const;

    std::vector<Verb> verbs_;
    std::future<Finish> finish_;
};

/// Removes the first word, or all that is between a first pair of quotes.
std::string takeWord(std::string_view& words);
/// Removes an id or a name. A number is always an id, so that no name can stand in for another player's.
const Connection& takePlayer(const Connections& connections, std::string_view& words);
/// Throws InputError if players could not be shown it whole.
[[nodiscard]] std::string textForPlayers(std::string_view words);

}  // namespace seeker
