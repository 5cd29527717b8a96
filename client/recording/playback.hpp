#pragma once

#include "client/replica/board.hpp"
#include "client/replica/scene_builder.hpp"
#include "shared/recording/playhead.hpp"

namespace seeker {

/// A recording as a replica's feed, with the controls of a video player.
class Playback {
public:
    static constexpr auto speeds = std::to_array({0.125F, 0.25F, 0.5F, 1.F, 2.F, 4.F, 8.F});

    /// It starts at the first tick, playing. The recording must have one, and outlive it.
    explicit Playback(const Recording& recording);

    /// Call it once a frame. It pauses at the end.
    void advance(float realSeconds);
    /// At the end, playing starts over.
    void setPaused(bool isPaused);
    /// By so many places among the speeds.
    void changeSpeed(int steps);
    /// Pauses, and moves by whole ticks.
    void stepTicks(int count);
    /// From the start of the recording. Any number is safe.
    void seekToSecond(double second);

    [[nodiscard]] bool isPaused() const { return isPaused_; }
    [[nodiscard]] bool isAtEnd() const { return time_ >= static_cast<double>(span_.last); }
    [[nodiscard]] float speed() const { return speeds.at(speedIndex_); }
    [[nodiscard]] double second() const { return secondOf(time_); }
    [[nodiscard]] double lengthS() const { return secondOf(static_cast<double>(span_.last)); }
    [[nodiscard]] double secondOf(double tick) const;
    /// Scores, flags and chat, at the tick that is shown or being moved to.
    [[nodiscard]] const Moment& moment() const { return playhead_.moment(); }
    [[nodiscard]] std::optional<Tick> firstDifference() const { return playhead_.firstDifference(); }

    /// What has happened since the last call.
    struct Passage {
        /// Of the match's time.
        float seconds = 0;
        /// Then the picture does not follow from the one before, and only what came after is listed.
        bool hasJumped = false;
        std::vector<PostedKill> kills;
        std::vector<Feat> feats;
        std::vector<ChatLine> chat;
    };
    [[nodiscard]] Passage takePassage() { return std::exchange(passage_, {}); }
    [[nodiscard]] const Scene& buildScene(const SceneRequest& request);

private:
    void playTo(double time);
    void seek(Tick tick);
    void feedAfresh();
    void feedStep();
    void feed(std::span<const NumberedLaunch> launches);
    void noteEvents();
    /// Drops all that would be seen or heard of the way here.
    void cut();

    const Recording& recording_;
    TickSpan span_;
    Playhead playhead_;
    Replica replica_;
    SceneBuilder scenes_;
    std::vector<ProjectileUpdate> updates_;

    /// In ticks: at most the playhead's, and above the one before.
    double time_ = 0;
    /// What smoothing runs on. Like the match, it stands still in a pause.
    Time shownFor_{};
    bool isPaused_ = false;
    std::size_t speedIndex_ = 3;
    Passage passage_;
};

}  // namespace seeker
