#pragma once

#include "client/recording/hindsight.hpp"
#include "client/replica/board.hpp"
#include "shared/recording/recorder.hpp"

namespace seeker {

/// Records one match from what a client is sent. A lobby is left out.
class Scribe final : public FeedListener {
public:
    /// Time for lost news to come again. With a chunk's length, it is what a crash loses.
    static constexpr Time holdTime = std::chrono::milliseconds{400};
    static constexpr Time chunkLength = std::chrono::milliseconds{520};

    struct Options {
        std::filesystem::path folder;
        /// The mode and the slot are filled in.
        RecordingFacts facts;
        std::function<Time()> unixNow;
    };

    /// It starts from what the replica and the board hold. The replica and the recorder must outlive it.
    Scribe(Options options, Replica& replica, Board board, Recorder& recorder);
    /// Writes what it has held back.
    ~Scribe() override;
    Scribe(const Scribe&) = delete;
    Scribe& operator=(const Scribe&) = delete;

    void beforeStart() override;
    void afterParcel(const FeedParcel& parcel) override;
    /// One that the client has accepted. It is recorded at the newest tick, since it names none.
    void post(const Message& message);

private:
    void writeHeldTicks();
    void write(bool isDoubted);
    void deliver(const Message& message);
    [[nodiscard]] Time stamp();
    [[nodiscard]] Tick newestTick() const { return replica_.tracks().completeTick().value_or(noTick); }

    Options options_;
    Replica& replica_;
    Recorder& recorder_;
    Hindsight hindsight_{replica_};
    Board board_;
    std::deque<std::pair<Tick, Message>> messages_;
    /// Until the server has said how the match stands, it may be a lobby.
    bool knowsStanding_;
    bool hasBegun_ = false;
    bool isFreshStart_ = true;
    Tick writtenTick_ = noTick;
    Time stamp_{};
    TickEvents events_;
};

}  // namespace seeker
