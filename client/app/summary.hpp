#pragma once

#include <deque>
#include <span>
#include <string>

#include "client/replica/scene.hpp"
#include "shared/protocol/messages.hpp"

namespace seeker {

/// What the player saw and did, for the line that the game prints on exit.
class Summary {
public:
    void addFrame(const Scene& scene, std::span<const Kill> kills);
    void setRoster(const std::vector<PlayerRecord>& roster) { roster_ = roster; }
    /// The latest hundred lines are kept.
    void addChat(const ChatLine& line);
    void setDesyncs(std::uint64_t count) { desyncs_ = count; }
    void setView(std::string_view name) { view_ = name; }
    /// Of a recording.
    void setWatchedTick(Tick tick) { watchedTick_ = tick; }
    /// One line.
    [[nodiscard]] std::string json() const;

private:
    std::optional<SceneBody> ship_;
    std::vector<PlayerRecord> roster_;
    std::deque<ChatLine> chat_;
    std::string view_;
    std::optional<Tick> watchedTick_;
    std::uint64_t frames_ = 0;
    double metresFlown_ = 0;
    float topSpeedMps_ = 0;
    std::uint64_t shotsSeen_ = 0;
    std::uint64_t shotsFired_ = 0;
    std::uint64_t hitsLanded_ = 0;
    std::uint64_t kills_ = 0;
    std::uint64_t deaths_ = 0;
    std::uint64_t desyncs_ = 0;
};

}  // namespace seeker
