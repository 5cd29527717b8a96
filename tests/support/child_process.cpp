#include "tests/support/child_process.hpp"

#include <fcntl.h>
#include <regex.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>

namespace seeker {
namespace {

constexpr std::string_view outputName = "stdout";
constexpr std::string_view logName = "stderr";

std::vector<std::string> changedEnvironment(const std::vector<std::string>& changes) {
    std::vector<std::string> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
    for (const std::string& change : changes) {
        const std::string prefix = change.substr(0, change.find('=')) + '=';
        std::erase_if(variables,
                      [&prefix](const std::string& variable) { return variable.starts_with(prefix); });
        if (change.starts_with(prefix)) variables.push_back(change);
    }
    return variables;
}

std::vector<char*> nullTerminated(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// POSIX's expressions, because <regex> takes many seconds to compile.
std::optional<std::string> findInWholeLines(const std::string& text, const std::string& pattern) {
    regex_t expression;
    if (regcomp(&expression, pattern.c_str(), REG_EXTENDED | REG_NEWLINE) != 0) {
        throw std::invalid_argument("not a regular expression: " + pattern);
    }
    const std::string lines = text.substr(0, text.rfind('\n') + 1);
    std::array<regmatch_t, 2> matches{};
    const bool isFound = regexec(&expression, lines.c_str(), matches.size(), matches.data(), 0) == 0;
    regfree(&expression);
    if (!isFound) return std::nullopt;
    const regmatch_t match = matches[1].rm_so >= 0 ? matches[1] : matches[0];
    return lines.substr(match.rm_so, match.rm_eo - match.rm_so);
}

void pollUntil(std::chrono::milliseconds patience, const auto& isDone) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!isDone() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
}

}  // namespace

std::string programPath(std::string_view name) {
    return (std::filesystem::path(SEEKER_PROGRAM_FOLDER) / name).string();
}

ChildProcess::ChildProcess(std::vector<std::string> command, const std::vector<std::string>& environment) {
    const std::string outputFile = captures_.write(outputName, "");
    const std::string logFile = captures_.write(logName, "");
    std::vector<std::string> variables = changedEnvironment(environment);
    const std::vector<char*> arguments = nullTerminated(command);
    const std::vector<char*> variablePointers = nullTerminated(variables);

    pid_ = fork();
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (pid_ > 0) return;

    // A test that crashes runs no destructor.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open(outputFile.c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(logFile.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    execvpe(arguments.front(), arguments.data(), variablePointers.data());
    std::perror(arguments.front());
    constexpr int commandNotFound = 127;
    _exit(commandNotFound);
}

ChildProcess::~ChildProcess() {
    if (!isRunning()) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
}

std::string ChildProcess::output() const {
    return captures_.read(outputName);
}

std::string ChildProcess::log() const {
    return captures_.read(logName);
}

bool ChildProcess::isRunning() {
    int status = 0;
    if (!exitCode_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        exitCode_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !exitCode_;
}

std::optional<std::string> ChildProcess::waitForLog(const std::string& pattern,
                                                    std::chrono::milliseconds patience) {
    return waitForLine(logName, pattern, patience);
}

std::optional<std::string> ChildProcess::waitForOutput(const std::string& pattern,
                                                       std::chrono::milliseconds patience) {
    return waitForLine(outputName, pattern, patience);
}

std::optional<std::string> ChildProcess::waitForLine(std::string_view capture, const std::string& pattern,
                                                     std::chrono::milliseconds patience) {
    std::optional<std::string> found;
    pollUntil(patience, [&] {
        // Asked first, so that its last words are still read.
        const bool hasExited = !isRunning();
        found = findInWholeLines(captures_.read(capture), pattern);
        return found || hasExited;
    });
    return found;
}

std::optional<int> ChildProcess::waitForExit(std::chrono::milliseconds patience) {
    pollUntil(patience, [this] { return !isRunning(); });
    return exitCode_;
}

void ChildProcess::signal(int number) {
    // Once it has been waited for, its id may be another process's.
    if (isRunning()) kill(pid_, number);
}

Outcome runToEnd(std::vector<std::string> command, const std::vector<std::string>& environment,
                 std::chrono::milliseconds patience) {
    const std::string name = command.front();
    ChildProcess child(std::move(command), environment);
    const std::optional<int> exitCode = child.waitForExit(patience);
    if (!exitCode) throw std::runtime_error(name + " did not end in time. Its log:\n" + child.log());
    return {*exitCode, child.output(), child.log()};
}

}  // namespace seeker
