#include "shared/recording/disk_writer.hpp"

#include <fmt/chrono.h>

#include <condition_variable>
#include <deque>
#include <mutex>

#include "shared/platform/calendar.hpp"
#include "shared/platform/new_file.hpp"
#include "shared/platform/signals.hpp"

namespace seeker {
namespace {

constexpr Time longestParting = std::chrono::seconds{5};
constexpr int maxNamesakes = 10'000;
constexpr std::size_t maxMapLettersInName = 32;

struct Opening {
    std::filesystem::path folder;
    std::string stem;
    RecordingHeader header;
    Terrain terrain;
};

struct DiskJob {
    /// Files are numbered as they are begun.
    std::uint64_t file = 0;
    /// Null for a chunk.
    std::unique_ptr<const Opening> opening;
    Chunk chunk;
};

}  // namespace

class DiskWriter::Worker {
public:
    void run() {
        leaveSignalsToOtherThreads();
        std::unique_lock lock{mutex_};
        for (;;) {
            changed_.wait(lock, [this] { return isClosing_ || !jobs_.empty(); });
            if (jobs_.empty()) return;
            // Adding to a deque leaves its items where they are.
            const DiskJob& job = jobs_.front();
            lock.unlock();
            attempt(job);
            lock.lock();
            queuedBytes_ -= memoryOf(job);
            jobs_.pop_front();
            changed_.notify_all();
        }
    }

    void enqueue(DiskJob job) {
        const std::lock_guard lock{mutex_};
        job.file = job.opening ? ++newestFile_ : newestFile_;
        if (job.file == failedFile_) return;
        if (queuedBytes_ > maxQueuedBytes) {
            failedFile_ = job.file;
            notices_.push_back(
                {true, fmt::format("The recording has stopped: the disk is more than {} MiB behind.",
                                   maxQueuedBytes / mebibyte)});
            return;
        }
        queuedBytes_ += memoryOf(job);
        jobs_.push_back(std::move(job));
        changed_.notify_all();
    }

    [[nodiscard]] bool hasFailed() const {
        const std::lock_guard lock{mutex_};
        return failedFile_ == newestFile_;
    }

    [[nodiscard]] std::vector<RecordingNotice> takeNotices() {
        const std::lock_guard lock{mutex_};
        return std::exchange(notices_, {});
    }

    bool finishWithin(Time longest) {
        std::unique_lock lock{mutex_};
        return changed_.wait_for(lock, longest, [this] { return jobs_.empty(); });
    }

    void close() {
        const std::lock_guard lock{mutex_};
        isClosing_ = true;
        changed_.notify_all();
    }

private:
    /// An opening keeps its map alive.
    static std::size_t memoryOf(const DiskJob& job) {
        constexpr std::size_t openingBytes = mebibyte;
        return sizeof job + (job.opening ? openingBytes : job.chunk.content.size());
    }

    void attempt(const DiskJob& job) {
        try {
            job.opening ? open(*job.opening) : write(job.chunk);
        } catch (const std::system_error& error) {
            fail(job, error.code().message());
        } catch (const std::exception& error) {
            fail(job, error.what());
        }
    }

    void open(const Opening& opening) {
        file_.reset();
        path_ = opening.folder;
        create_directories(opening.folder);
        const Bytes bytes = packOpening(opening.header, opening.terrain);
        for (int number = 1; !file_; ++number) {
            if (number > maxNamesakes) throw std::system_error{make_error_code(std::errc::file_exists)};
            path_ = opening.folder /
                    (opening.stem + (number > 1 ? fmt::format("-{}", number) : "") + recordingExtension);
            file_ = NewFile::create(path_);
        }
        file_->append(bytes);
        const std::lock_guard lock{mutex_};
        notices_.push_back({false, "Recording to " + path_.string(), path_});
    }

    void write(const Chunk& chunk) {
        if (!file_) return;
        file_->append(packChunk(chunk));
        if (chunk.label.kind == ChunkKind::End) file_.reset();
    }

    void fail(const DiskJob& job, const std::string& reason) {
        // On a full disk, every match would leave one that holds nothing.
        const bool isEmpty = job.opening && file_;
        file_.reset();
        if (std::error_code ignored; isEmpty) remove(path_, ignored);
        const std::lock_guard lock{mutex_};
        failedFile_ = std::max(failedFile_, job.file);
        notices_.push_back(
            {true, fmt::format("The recording has stopped: cannot write {}: {}", path_.string(), reason)});
    }

    /// These two are the thread's own.
    std::unique_ptr<NewFile> file_;
    std::filesystem::path path_;

    /// Guards all below, and is never held during a write.
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    /// The first may be under way.
    std::deque<DiskJob> jobs_;
    std::size_t queuedBytes_ = 0;
    std::uint64_t newestFile_ = 0;
    std::uint64_t failedFile_ = 0;
    std::vector<RecordingNotice> notices_;
    bool isClosing_ = false;
};

DiskWriter::DiskWriter()
    : worker_(std::make_shared<Worker>()), thread_([worker = worker_] { worker->run(); }) {}

DiskWriter::~DiskWriter() {
    worker_->close();
    worker_->finishWithin(longestParting) ? thread_.join() : thread_.detach();
}

void DiskWriter::begin(std::filesystem::path folder, std::string stem, RecordingHeader header,
                       Terrain terrain) {
    worker_->enqueue({.opening = std::make_unique<const Opening>(Opening{
                          std::move(folder), std::move(stem), std::move(header), std::move(terrain)})});
}

void DiskWriter::add(Chunk chunk) {
    worker_->enqueue({.chunk = std::move(chunk)});
}

void DiskWriter::end() {
    add({{ChunkKind::End}});
}

bool DiskWriter::hasFailed() const {
    return worker_->hasFailed();
}

std::vector<RecordingNotice> DiskWriter::takeNotices() {
    return worker_->takeNotices();
}

bool DiskWriter::finishWithin(Time longest) {
    return worker_->finishWithin(longest);
}

std::string fileStemFor(const RecordingHeader& header) {
    std::string map = header.mapName.substr(0, maxMapLettersInName);
    const auto isUnsafe = [](char letter) {
        return (letter < 'a' || letter > 'z') && (letter < 'A' || letter > 'Z') &&
               (letter < '0' || letter > '9');
    };
    std::ranges::replace_if(map, isUnsafe, '-');
    return fmt::format("{:%Y-%m-%d_%H-%M-%S}_{}_{}", localTimeOf(header.startedAt), map,
                       header.facts.isSwarm ? "swarm" : factsOf(header.facts.mode).name);
}

}  // namespace seeker
