// Runs the real programs. Every wait is bounded, and no child outlives its test.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/temporary_folder.hpp"

namespace seeker {

/// Long enough for a busy machine; a wait ends as soon as it can.
inline constexpr std::chrono::milliseconds defaultPatience = std::chrono::seconds{30};

/// Where the build put "seeker", "seeker-server" or "seeker-lab".
[[nodiscard]] std::string programPath(std::string_view name);

/// A program whose standard input is empty and whose output is captured. Killed when this goes.
class ChildProcess {
public:
    /// `command` starts with a path, or a name to find in PATH.
    /// In `environment`, "NAME=value" sets a variable and "NAME" removes it; the rest is inherited.
    explicit ChildProcess(std::vector<std::string> command, const std::vector<std::string>& environment = {});
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    [[nodiscard]] pid_t pid() const { return pid_; }
    /// Standard output so far.
    [[nodiscard]] std::string output() const;
    /// Standard error so far.
    [[nodiscard]] std::string log() const;
    [[nodiscard]] bool isRunning();

    /// Waits for a whole line of standard error in which a POSIX extended regular expression is found
    /// (write [0-9], not \d). Gives the first group, or else the match; nothing if it exits or time runs out.
    [[nodiscard]] std::optional<std::string> waitForLog(const std::string& pattern,
                                                        std::chrono::milliseconds patience = defaultPatience);
    /// The same, for standard output.
    [[nodiscard]] std::optional<std::string> waitForOutput(
        const std::string& pattern, std::chrono::milliseconds patience = defaultPatience);
    /// The exit code, or 128 plus the signal that ended it; nothing if it is still running.
    [[nodiscard]] std::optional<int> waitForExit(std::chrono::milliseconds patience = defaultPatience);

    void signal(int number);

private:
    std::optional<std::string> waitForLine(std::string_view capture, const std::string& pattern,
                                           std::chrono::milliseconds patience);

    TemporaryFolder captures_;
    pid_t pid_ = -1;
    std::optional<int> exitCode_;
};

struct Outcome {
    int exitCode = 0;
    std::string output;
    std::string log;
};

/// Runs a command to its end. Throws if it takes longer than `patience`.
[[nodiscard]] Outcome runToEnd(std::vector<std::string> command,
                               const std::vector<std::string>& environment = {},
                               std::chrono::milliseconds patience = defaultPatience);

}  // namespace seeker
