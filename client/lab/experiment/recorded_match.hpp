// A scenario's `recording`: the match comes from a file, and only how it is sent is the scenario's to choose.
#pragma once

#include "client/lab/experiment/scenario.hpp"
#include "client/lab/measure/virtual_match.hpp"
#include "shared/recording/playhead.hpp"

namespace seeker {

/// Logs what it lacks. Throws InputError.
[[nodiscard]] std::shared_ptr<const Recording> loadRecordedMatch(const std::filesystem::path& file);

/// Whether a key of the match's settings is still free.
[[nodiscard]] bool goesWithRecording(std::string_view key);

/// Puts the plan's recording in place of its match, and fits the warm-up and the length to it. Throws
/// SettingError.
void planRecordedMatch(RunPlan& plan);

/// Has a host step through a recording's longest run without a gap. After that, things fly on as they were.
class RecordedMatch {
public:
    /// Both must outlive it, and the host must not step after that.
    RecordedMatch(const Recording& recording, Host& host);

private:
    Playhead playhead_;
};

}  // namespace seeker
