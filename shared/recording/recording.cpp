#include "shared/recording/recording.hpp"

#include <fmt/core.h>

#include "shared/content/input_error.hpp"

namespace seeker {
namespace {

std::unique_ptr<std::istream> openSeekable(const std::filesystem::path& file) {
    if (std::error_code unknown; is_other(file, unknown))
        throw InputError({file.string()}, "is not an ordinary file; save the recording as one first");
    return std::make_unique<std::ifstream>(openInputFile(file));
}

std::uint64_t sizeOf(std::istream& stream) {
    return static_cast<std::uint64_t>(std::max<std::streamoff>(stream.seekg(0, std::ios::end).tellg(), 0));
}

auto namingFile(const std::string& name, const auto& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError({name}, error.reason());
    }
}

}  // namespace

Recording::Recording(const std::filesystem::path& file)
    : Recording(file.string(), [file] { return openSeekable(file); }) {}

Recording::Recording(std::string name, Opener open) : name_(std::move(name)), open_(std::move(open)) {
    const std::unique_ptr<std::istream> stream = open_();
    size_ = sizeOf(*stream);
    ChunkReader chunks{*stream, size_};
    namingFile(name_, [&] {
        header_ = readHeader(chunks);
        arena_ = std::make_shared<const Arena>(readArena(chunks, header_));
    });
    ticksOffset_ = chunks.offset();
    RecordReader records = recordsIn(*stream);
    survey_ = surveyOf(records);
}

RecordReader Recording::recordsIn(std::istream& stream) const {
    RecordReader records{stream, size_, header_};
    records.moveTo(ticksOffset_);
    return records;
}

std::string Recording::flaw() const {
    const double seconds = secondsIn(static_cast<double>(survey_.tickCount));
    if (survey_.hasDamage) return fmt::format("is damaged in places; {:.1f} s of it are whole", seconds);
    if (!survey_.hasEnd) return fmt::format("is cut off, or still being written; it has {:.1f} s", seconds);
    return "";
}

void Recording::requireTicks() const {
    if (survey_.tickCount == 0) throw InputError({name_}, "ends before its first whole tick");
}

bool isRecordingFile(const std::filesystem::path& file) {
    if (lowerCaseExtension(file) == recordingExtension) return true;
    if (std::error_code absent; !is_regular_file(file, absent)) return false;
    std::ifstream stream{file, std::ios::binary};
    return ChunkReader{stream, sizeOf(stream)}.readSignature().has_value();
}

RecordingGlance glanceAt(const std::filesystem::path& file) {
    const std::unique_ptr<std::istream> stream = openSeekable(file);
    ChunkReader chunks{*stream, sizeOf(*stream)};
    RecordingGlance glance{namingFile(file.string(), [&chunks] { return readHeader(chunks); })};
    std::optional<Tick> firstTick;
    while (const std::optional<ChunkReader::Place> place = chunks.findNext()) {
        const ChunkLabel& label = place->label;
        glance.hasEnd = label.kind == ChunkKind::End;
        if (label.tickCount == 0) continue;
        if (!firstTick) firstTick = label.firstTick;
        glance.length = std::chrono::milliseconds{glance.header.tickMs} *
                        (label.firstTick + label.tickCount - *firstTick);
    }
    return glance;
}

}  // namespace seeker
