#include "client/lab/experiment/result_files.hpp"

#include <fmt/core.h>

#include <functional>

#include "shared/content/input_error.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

const fs::path& withFolderMade(const fs::path& file) {
    std::error_code error;
    if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
    if (error)
        throw InputError(fmt::format("cannot make {}: {}", file.parent_path().string(), error.message()));
    return file;
}

void writeThroughDraft(const fs::path& file, const std::function<void(OutputFile&)>& fill) {
    const fs::path draft = file.string() + ".part";
    OutputFile output(withFolderMade(draft));
    fill(output);
    output.close();
    fs::rename(draft, file);
}

}  // namespace

void refuseToReplace(const fs::path& folder, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (std::error_code unreadable; fs::exists(folder / name, unreadable))
            throw InputError(
                fmt::format("--out: {} exists; choose another folder, or replace it with --force",
                            (folder / name).string()));
    }
}

void writeWholeFile(const fs::path& file, std::string_view bytes) {
    writeThroughDraft(file, [bytes](OutputFile& output) { output.write(bytes); });
}

RunOrderedFile::RunOrderedFile(const fs::path& file, std::string_view header)
    : path_(file), file_(withFolderMade(file)) {
    add(0, header);
}

void RunOrderedFile::add(std::size_t run, std::string_view lines) {
    file_.write(lines);
    pieces_[run] = {writtenBytes_, lines.size()};
    writtenBytes_ += lines.size();
}

void RunOrderedFile::finish() {
    file_.close();
    writeThroughDraft(path_, [this](OutputFile& output) {
        std::ifstream unordered(path_, std::ios::binary);
        for (const auto& [run, piece] : pieces_) {
            std::string lines(piece.bytes, '\0');
            unordered.seekg(static_cast<std::streamoff>(piece.firstByte))
                .read(lines.data(), std::ssize(lines));
            if (!unordered) throw std::runtime_error(fmt::format("cannot read {} back", path_.string()));
            output.write(lines);
        }
    });
}

}  // namespace seeker
