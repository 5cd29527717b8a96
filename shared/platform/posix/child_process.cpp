#include "shared/platform/child_process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>

namespace seeker {
namespace {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using ScratchFile = std::unique_ptr<std::FILE, FileCloser>;

ScratchFile scratchFileOf(std::string_view bytes, const std::string& program) {
    ScratchFile file{std::tmpfile()};
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        throw std::runtime_error("cannot write a temporary file for " + program);
    }
    std::rewind(file.get());
    return file;
}

std::string contentsOf(const ScratchFile& file) {
    std::rewind(file.get());
    std::string bytes;
    for (int byte = 0; (byte = std::fgetc(file.get())) != EOF;) bytes += static_cast<char>(byte);
    return bytes;
}

}  // namespace

std::optional<ChildResult> runChild(std::vector<std::string> command, std::string_view input,
                                    const std::filesystem::path& folder) {
    // Files, unlike pipes, never fill up while we wait.
    const std::string& program = command.front();
    const std::array streams{scratchFileOf(input, program), scratchFileOf("", program),
                             scratchFileOf("", program)};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < std::ssize(streams); ++stream) {
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].get()), stream);
    }
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t index = 0; index < command.size(); ++index) arguments[index] = command[index].data();
    pid_t child = 0;
    const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return std::nullopt;

    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return ChildResult{status == 0, contentsOf(streams[STDOUT_FILENO]), contentsOf(streams[STDERR_FILENO])};
}

}  // namespace seeker
