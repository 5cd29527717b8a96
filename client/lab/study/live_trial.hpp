#pragma once

#include "client/lab/experiment/trial.hpp"
#include "client/lab/measure/client_meter.hpp"
#include "server/host/match_recorder.hpp"

namespace seeker {

/// What a participant got in one trial.
struct TrialOutcome {
    RunStatus status = RunStatus::Ok;
    Tally tally;
    Figure roundTripMs;
    Figure framesPerS;
    Figure longestFrameMs;
    std::uint64_t seed = 0;
    /// Within the folder that was given; empty unless it was written whole.
    std::string recordingName;
};

/// One round of a study: the lab's match in virtual time, kept in step with a window's frames. So a person is
/// measured just as a bot is, the link is exact however busy the machine, and no socket is opened.
class LiveTrial {
public:
    struct Options {
        std::uint64_t seed = 1;
        Time length{};
        bool hasAutopilot = false;
        /// Empty for no recording.
        std::filesystem::path recordFolder;
        /// A number is added if a file has that name.
        std::string recordStem;
    };

    /// Joins and warms up at once, since a wait would tell how slow the link is.
    LiveTrial(const RunPlan& condition, Options options);

    /// Runs the server and the link for as long as a frame has taken. Then update the session at now().
    void advance(Time frameLength);

    [[nodiscard]] Session& session() const { return *client_.session; }
    [[nodiscard]] Time now() const { return match_.now(); }
    [[nodiscard]] Time timeLeft() const { return endAt_ - dueAt_; }
    /// A lost storm or a lost connection ends it early.
    [[nodiscard]] bool isOver();
    /// Waits for the recording to reach the disk. Call it once.
    [[nodiscard]] TrialOutcome finish();

private:
    void playUnseenFrame();
    void warmUp();
    void onTick();

    Options options_;
    VirtualMatch match_;
    VirtualClient& client_;
    MatchRecorder recorder_;
    FightLog fight_;
    /// Set while it measures.
    std::optional<ClientMeter> meter_;
    Distribution roundTripMs_;
    /// Where the match's clock should be, which moves in whole steps.
    Time dueAt_{};
    Time endAt_{};
    int frames_ = 0;
    Time frameTime_{};
    Time longestFrame_{};
};

}  // namespace seeker
