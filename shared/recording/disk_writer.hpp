#pragma once

#include <memory>
#include <thread>

#include "shared/recording/header.hpp"

namespace seeker {

struct RecordingNotice {
    bool isFailure = false;
    /// A sentence for the log or the screen.
    std::string text;
    /// Set for one that has been begun.
    std::filesystem::path file;
};

/// Compresses and writes recordings, one after another, on a thread of its own. No call but finishWithin()
/// waits for the disk. A file that cannot be written ends there, with a notice, and the next is tried anew.
class DiskWriter {
public:
    /// A disk that is this far behind ends the file.
    static constexpr std::size_t maxQueuedBytes = 64 * mebibyte;

    DiskWriter();
    /// Gives the disk a few seconds, and then leaves it.
    ~DiskWriter();
    DiskWriter(const DiskWriter&) = delete;
    DiskWriter& operator=(const DiskWriter&) = delete;

    /// A number is added to the stem if a file has that name. The folder is made if it is missing.
    void begin(std::filesystem::path folder, std::string stem, RecordingHeader header, Terrain terrain);
    void add(Chunk chunk);
    void end();

    /// Whether the file that was begun last has failed.
    [[nodiscard]] bool hasFailed() const;
    [[nodiscard]] std::vector<RecordingNotice> takeNotices();
    /// Waits for all that it has been given, and returns whether that is done.
    bool finishWithin(Time longest);

private:
    class Worker;

    /// Shared with the thread, which may be left behind in a write.
    std::shared_ptr<Worker> worker_;
    std::thread thread_;
};

/// Such as "2026-12-31_20-15-00_canyon_ctf", by the local clock. It is safe on every system, whatever the
/// map.
[[nodiscard]] std::string fileStemFor(const RecordingHeader& header);

}  // namespace seeker
