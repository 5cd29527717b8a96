#include "client/lab/gnuplot.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

namespace seeker {
namespace {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using ScratchFile = std::unique_ptr<std::FILE, FileCloser>;

ScratchFile scratchFileOf(std::string_view bytes) {
    ScratchFile file{std::tmpfile()};
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        throw GnuplotError("cannot write a temporary file for gnuplot");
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

std::string gnuplotText(std::string_view text) {
    std::string expression = "'";
    for (const char letter : text) {
        switch (letter) {
            case '\'':
            case '`':
                expression += "’";
                break;
            case '"':
                expression += "”";
                break;
            case '<':
                expression += "‹";
                break;
            case '>':
                expression += "›";
                break;
            case '&':
                expression += "＆";
                break;
            case '\\':
                expression += "∖";
                break;
            case '\n':
                expression += R"('."\n".')";
                break;
            default:
                expression += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return expression + "'";
}

std::string gnuplotPreamble(int widthPx, int heightPx) {
    return fmt::format(R"(set encoding utf8
set terminal svg size {},{} dynamic noenhanced font 'sans-serif,13' background 'white'
set border 3 linecolor '#666666'
set tics nomirror out scale 0.5 textcolor '#333333'
set grid linetype 1 linecolor '#e6e6e6'
)",
                       widthPx, heightPx);
}

std::string runGnuplot(std::string_view script, const std::filesystem::path& folder) {
    const std::array streams{scratchFileOf(script), scratchFileOf(""), scratchFileOf("")};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < std::ssize(streams); ++stream) {
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].get()), stream);
    }
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    std::string program = "gnuplot";
    std::string withoutStartupFiles = "--default-settings";
    const std::array<char*, 3> arguments{program.data(), withoutStartupFiles.data(), nullptr};
    pid_t child = 0;
    const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw GnuplotError("gnuplot could not be started; on Debian, install gnuplot-nox");

    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (status != 0) throw GnuplotError("gnuplot failed: " + contentsOf(streams[STDERR_FILENO]));
    return contentsOf(streams[STDOUT_FILENO]);
}

}  // namespace seeker
