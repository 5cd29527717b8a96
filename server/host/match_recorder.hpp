#pragma once

#include "server/host/host.hpp"
#include "shared/recording/recorder.hpp"

namespace seeker {

/// Records each match of a host, for as long as its options name a folder. Lobbies and team chat are left
/// out.
class MatchRecorder {
public:
    /// What a crash loses.
    static constexpr Time chunkLength = std::chrono::milliseconds{800};

    /// The host must outlive it. `fileStem` is as for Recorder::beginMatch().
    explicit MatchRecorder(Host& host, std::string fileStem = "");
    ~MatchRecorder() { host_.setChatListener({}); }
    MatchRecorder(const MatchRecorder&) = delete;
    MatchRecorder& operator=(const MatchRecorder&) = delete;

    /// Call it after each of the host's ticks, and now and then while it sleeps.
    void update(Time unixTime);
    [[nodiscard]] Recorder& recorder() { return recorder_; }

private:
    void begin();

    Host& host_;
    std::string fileStem_;
    Recorder recorder_{chunkLength};
    std::optional<std::uint16_t> matchSerial_;
    std::filesystem::path folder_;
    Tick tick_;
    /// Since the last step.
    std::vector<ChatLine> chat_;
};

}  // namespace seeker
