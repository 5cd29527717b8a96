#include "shared/program/trace_file.hpp"

#include <fmt/compile.h>

#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

/// 128 MiB. A disk that falls this far behind holds the caller up, since a trace with holes would mislead.
constexpr std::size_t maxQueuedRows = std::size_t{8} << 20;
constexpr std::size_t bytesPerWrite = std::size_t{256} << 10;

}  // namespace

std::vector<Setting> traceSettings(TraceSettings& settings) {
    return {
        {"trace", pathField(settings.file), "Write the projectiles' positions, as CSV: time_ms,tick,id,x,y,z",
         OnReload::NeedsRestart},
        {"trace-every", integerField(settings.everyTicks, 1, 1'000'000), "Trace only ticks divisible by this",
         OnReload::NeedsRestart},
    };
}

TraceFile::TraceFile(const TraceSettings& settings) : file_(settings.file), everyTicks_(settings.everyTicks) {
    file_.write("time_ms,tick,id,x,y,z\n");
    writer_ = std::thread{[this] {
        while (const std::optional<Batch> batch = awaitBatch()) write(*batch);
    }};
}

TraceFile::~TraceFile() {
    finishWriting();
}

void TraceFile::close() {
    finishWriting();
    file_.close();
}

void TraceFile::enqueue(Batch batch) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [this] { return queuedRows_ < maxQueuedRows; });
    queuedRows_ += batch.rows.size();
    queue_.push_back(std::move(batch));
    changed_.notify_all();
}

std::optional<TraceFile::Batch> TraceFile::awaitBatch() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [this] { return isClosing_ || !queue_.empty(); });
    if (queue_.empty()) return std::nullopt;
    Batch batch = std::move(queue_.front());
    queue_.pop_front();
    queuedRows_ -= batch.rows.size();
    changed_.notify_all();
    return batch;
}

void TraceFile::write(const Batch& batch) {
    const std::string stamp = fmt::format("{:.3f},{}", toMs(batch.unixTime), batch.tick);
    fmt::memory_buffer text;
    for (const Row& row : batch.rows) {
        // fmt prints the fewest digits that read back as the same float.
        fmt::format_to(fmt::appender{text}, FMT_COMPILE("{},{},{},{},{}\n"), stamp, row.id, row.position.x,
                       row.position.y, row.position.z);
        if (text.size() >= bytesPerWrite || &row == &batch.rows.back()) {
            file_.write({text.data(), text.size()});
            text.clear();
        }
    }
}

void TraceFile::finishWriting() {
    if (!writer_.joinable()) return;
    {
        const std::lock_guard lock{mutex_};
        isClosing_ = true;
    }
    changed_.notify_all();
    writer_.join();
}

}  // namespace seeker
