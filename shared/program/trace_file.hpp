#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "shared/program/output_file.hpp"
#include "shared/program/setting.hpp"
#include "shared/sim/projectile_pool.hpp"

namespace seeker {

struct TraceSettings {
    /// Empty for no trace.
    std::filesystem::path file;
    /// Only ticks divisible by this are written.
    int everyTicks = 1;
};

/// --trace and --trace-every. `settings` must outlive them.
[[nodiscard]] std::vector<Setting> traceSettings(TraceSettings& settings);

/// CSV `time_ms,tick,id,x,y,z`, a row per projectile. The caller only copies positions; a thread of the
/// file's own prints and writes them.
class TraceFile {
public:
    /// Throws InputError if the file cannot be created.
    explicit TraceFile(const TraceSettings& settings);
    ~TraceFile();

    /// `positionOf(group, row)` says where each of the pool's projectiles is.
    template <class PositionOf>
    void record(Time unixTime, Tick tick, const ProjectilePool& pool, PositionOf positionOf) {
        if (tick % everyTicks_ != 0) return;
        Batch batch{.unixTime = unixTime, .tick = tick};
        batch.rows.reserve(pool.size());
        for (const ProjectileGroup& group : pool.groups()) {
            for (std::size_t row = 0; row < group.size(); ++row) {
                batch.rows.push_back({group.id[row], positionOf(group, row)});
            }
        }
        if (!batch.rows.empty()) enqueue(std::move(batch));
    }

    /// Waits for the writing. Throws std::runtime_error unless the file is whole.
    void close();

private:
    struct Row {
        ProjectileId id = 0;
        Vec3 position;
    };
    struct Batch {
        Time unixTime{};
        Tick tick = 0;
        std::vector<Row> rows;
    };

    void enqueue(Batch batch);
    [[nodiscard]] std::optional<Batch> awaitBatch();
    void write(const Batch& batch);
    void finishWriting();

    OutputFile file_;
    int everyTicks_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Batch> queue_;
    std::size_t queuedRows_ = 0;
    bool isClosing_ = false;
    std::thread writer_;
};

}  // namespace seeker
