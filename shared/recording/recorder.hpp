#pragma once

#include "shared/recording/disk_writer.hpp"
#include "shared/recording/encoder.hpp"

namespace seeker {

/// Records matches, one after another, each to a file of its own. It never waits for the disk.
class Recorder {
public:
    /// See Encoder.
    explicit Recorder(Time chunkLength) : chunkLength_(chunkLength) {}
    ~Recorder() { endMatch(); }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// Ends any other. The file is made with the first tick. Without a stem, it is named by the time and the
    /// map.
    void beginMatch(std::filesystem::path folder, RecordingFacts facts, std::string stem = "");
    /// Outside a match, and once its file has failed, this does nothing.
    void record(const TickView& view, const TickNotes& notes);
    /// For when no tick will come for a while.
    void flush();
    void endMatch();

    [[nodiscard]] bool isRecording() const { return encoder_.has_value(); }
    /// Logs what has happened to files since the last call, and returns it.
    std::vector<RecordingNotice> logNotices();
    /// Returns whether the disk has taken all.
    bool finishWithin(Time longest) { return !disk_ || disk_->finishWithin(longest); }

private:
    void endFile();

    Time chunkLength_;
    std::filesystem::path folder_;
    std::string stem_;
    std::optional<RecordingFacts> facts_;
    /// Made when it is first needed, since it has a thread.
    std::unique_ptr<DiskWriter> disk_;
    /// Set while a file is open.
    std::optional<Encoder> encoder_;
    Tick firstTick_ = 0;
};

}  // namespace seeker
