#pragma once

#include <functional>
#include <memory>

#include "shared/recording/survey.hpp"

namespace seeker {

/// A recording that has been opened and surveyed, as it was then: what is written to the file later is left
/// out. Threads may share it, each with a Playhead of its own.
class Recording {
public:
    /// Gives the same bytes each time. It may throw InputError.
    using Opener = std::function<std::unique_ptr<std::istream>()>;

    /// Both throw InputError, which names the file.
    explicit Recording(const std::filesystem::path& file);
    Recording(std::string name, Opener open);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const RecordingHeader& header() const { return header_; }
    [[nodiscard]] const std::shared_ptr<const Arena>& arena() const { return arena_; }
    [[nodiscard]] const Survey& survey() const { return survey_; }
    [[nodiscard]] double secondsIn(double ticks) const { return ticks * header_.tickMs / 1000; }
    /// What it lacks, in words that follow its name. Empty if it is complete.
    [[nodiscard]] std::string flaw() const;
    /// Throws InputError if it ends before its first tick.
    void requireTicks() const;

    [[nodiscard]] std::unique_ptr<std::istream> open() const { return open_(); }
    /// From the first tick. The stream must outlive the reader.
    [[nodiscard]] RecordReader recordsIn(std::istream& stream) const;

private:
    std::string name_;
    Opener open_;
    std::uint64_t size_ = 0;
    std::uint64_t ticksOffset_ = 0;
    RecordingHeader header_;
    std::shared_ptr<const Arena> arena_;
    Survey survey_;
};

/// By its ending, or else by its first bytes.
[[nodiscard]] bool isRecordingFile(const std::filesystem::path& file);

/// What a list of recordings shows.
struct RecordingGlance {
    RecordingHeader header;
    Time length{};
    bool hasEnd = false;
};

/// Reads neither the map nor the ticks, and so finds no damage in them. Throws InputError.
[[nodiscard]] RecordingGlance glanceAt(const std::filesystem::path& file);

}  // namespace seeker
