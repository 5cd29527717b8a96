#pragma once

#include "server/match/match.hpp"
#include "shared/program/trace_file.hpp"

namespace seeker {

/// The server's --trace. Players matter more than a pipe's reader, who loses the rows that it is too slow
/// for; the log says how many.
class ServerTrace {
public:
    /// Throws InputError if the file cannot be created.
    explicit ServerTrace(const TraceSettings& settings) : file_(settings, TraceFile::SlowReader::LosesRows) {}

    void record(const Match& match, Time unixTime);
    /// A pipe has until the deadline, and after that for as long as it is read and no signal says to stop.
    /// Throws std::runtime_error if a write failed.
    void close(Time deadline);

    [[nodiscard]] std::uint64_t droppedRows() const { return file_.droppedRows(); }

private:
    void warnOfDrops();

    TraceFile file_;
    std::uint64_t reportedDrops_ = 0;
    Time nextWarningAt_ = Time::min();
};

}  // namespace seeker
