// Files of results, written so that no stop loses what has finished.
#pragma once

#include <map>
#include <string>

#include "shared/program/output_file.hpp"

namespace seeker {

/// Throws InputError if the folder has any of them.
void refuseToReplace(const std::filesystem::path& folder, std::initializer_list<const char*> names);

/// Makes its folder if need be, and replaces the file in one step, so that it is never seen half written.
void writeWholeFile(const std::filesystem::path& file, std::string_view bytes);

/// Takes each run's lines as it finishes, so that even a kill keeps them, and sorts them by run at the end.
class RunOrderedFile {
public:
    RunOrderedFile(const std::filesystem::path& file, std::string_view header);

    /// Runs are numbered from 1.
    void add(std::size_t run, std::string_view lines);
    void finish();

private:
    struct Piece {
        std::size_t firstByte = 0;
        std::size_t bytes = 0;
    };

    std::filesystem::path path_;
    OutputFile file_;
    /// By run. The header is run 0.
    std::map<std::size_t, Piece> pieces_;
    std::size_t writtenBytes_ = 0;
};

}  // namespace seeker
