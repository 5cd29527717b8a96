// Flags, help and exit codes, the same for every program. CLI11 is slow to compile, so it stays behind this.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace seeker {

struct Flag {
    /// Without dashes.
    std::string name;
    /// Shown in the help, such as "FILE". Empty for a switch, which is handed "true".
    std::string valueName;
    std::string help;
    /// Throws InputError for a bad value; the flag's name is added to its message.
    std::function<void(const std::string&)> set;
    bool isRequired = false;
    bool isPositional = false;
    /// Sentences that the manual page adds to the help.
    std::string details;
    /// A positional one that takes all the words that are left, and is set with each.
    bool isRepeated = false;
};

struct Command {
    std::string name;
    std::string summary;
    /// Shown at the end of the help.
    std::string examples;
    std::vector<Flag> flags;
    std::vector<Command> subcommands;
    /// Runs once the flags are set, and returns the exit code.
    std::function<int()> run;
    /// Optional. Turns the line that says why the program failed into the form of its log.
    std::function<std::string(const std::string&)> formatFailure;
    /// Optional. Hears why the program failed, after standard error has.
    std::function<void(const std::string&)> onFailure;
};

/// Such as "0.2.0".
[[nodiscard]] std::string programVersion();

/// Adds --help, --version and --manual, sends the log to standard error, parses and runs.
/// Returns 2 after a bad flag or an InputError, and 1 after any other exception.
[[nodiscard]] int runProgram(const Command& program, int argc, const char* const* argv);

}  // namespace seeker
