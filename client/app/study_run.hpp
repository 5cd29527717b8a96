// `seeker --study`, from its flags to its exit.
#pragma once

#include <set>

#include "client/app/play.hpp"

namespace seeker {

struct StudyRequest {
    std::filesystem::path file;
    std::string participant;
    std::filesystem::path folder;
};

/// Throws InputError unless a study's three flags come together, and with none that would spoil it.
void checkStudyFlags(const std::set<std::string>& givenFlags);

/// A bad file or folder is refused before the window opens. In the end it prints how far the participant has
/// got, and returns the exit code.
[[nodiscard]] int runStudy(const StudyRequest& request, std::optional<View> view, const PlayOptions& options);

}  // namespace seeker
