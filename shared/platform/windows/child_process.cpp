#include "shared/platform/child_process.hpp"

#include <array>
#include <stdexcept>

#include "shared/platform/windows/win32.hpp"

namespace seeker {
namespace {

/// A child inherits it, and it goes when it is closed.
OwnedHandle scratchFileOf(std::string_view bytes, const std::string& program) {
    std::array<wchar_t, MAX_PATH> path{};
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    OwnedHandle file;
    if (GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"skr", 0, path.data()) != 0) {
        file = own(CreateFileW(path.data(), GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                               FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    }
    DWORD written = 0;
    if (!file ||
        WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) == 0)
        throw std::runtime_error("cannot write a temporary file for " + program);
    SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
    return file;
}

std::string contentsOf(const OwnedHandle& file) {
    std::string bytes(GetFileSize(file.get(), nullptr), '\0');
    SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
    DWORD count = 0;
    ReadFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr);
    bytes.resize(count);
    return bytes;
}

/// Windows hands a program one line, which it splits itself. Backslashes count only before a quote.
std::string quotedArgument(const std::string& argument) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"') quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + "\" ";
}

}  // namespace

std::optional<ChildResult> runChild(std::vector<std::string> command, std::string_view input,
                                    const std::filesystem::path& folder) {
    // Files, unlike pipes, never fill up while we wait.
    const std::string& program = command.front();
    const std::array streams{scratchFileOf(input, program), scratchFileOf("", program),
                             scratchFileOf("", program)};
    std::wstring line;
    for (const std::string& argument : command) line += toWide(quotedArgument(argument));
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = streams[0].get(),
                       .hStdOutput = streams[1].get(),
                       .hStdError = streams[2].get()};
    PROCESS_INFORMATION child{};
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, absolute(folder).c_str(),
                       &start, &child) == 0)
        return std::nullopt;

    const OwnedHandle process{child.hProcess};
    const OwnedHandle thread{child.hThread};
    WaitForSingleObject(process.get(), INFINITE);
    DWORD exitCode = 1;
    GetExitCodeProcess(process.get(), &exitCode);
    return ChildResult{exitCode == 0, contentsOf(streams[1]), contentsOf(streams[2])};
}

}  // namespace seeker
