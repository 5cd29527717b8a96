#pragma once

#include <filesystem>
#include <optional>

#include "client/feed/net_stats.hpp"
#include "shared/program/output_file.hpp"
#include "shared/sim/units.hpp"

namespace seeker {

/// A connection's figures as CSV, a row a second. Each row is flushed, so the file can be watched.
class NetLog {
public:
    /// Throws InputError if the file cannot be created.
    explicit NetLog(const std::filesystem::path& file);

    /// Call it often; the first call starts the clock. It may be handed one session after another.
    void update(Time now, const NetStats& stats);
    /// Throws std::runtime_error unless every row was written.
    void close() { file_.close(); }

private:
    OutputFile file_;
    std::optional<Time> start_;
    Time lastRowAge_{};
    NetStats atLastRow_;
    std::uint64_t latestBytesUp_ = 0;
};

}  // namespace seeker
