#include "shared/recording/recorder.hpp"

#include <spdlog/spdlog.h>

namespace seeker {

void Recorder::beginMatch(std::filesystem::path folder, RecordingFacts facts, std::string stem) {
    endMatch();
    folder_ = std::move(folder);
    stem_ = std::move(stem);
    facts_ = std::move(facts);
}

void Recorder::record(const TickView& view, const TickNotes& notes) {
    if (encoder_ && disk_->hasFailed()) endMatch();
    if (!facts_) return;
    if (view.tick - firstTick_ >= longestRecording / view.arena.tickLength()) endFile();
    if (!encoder_) {
        if (!disk_) disk_ = std::make_unique<DiskWriter>();
        const RecordingHeader header = headerFor(*facts_, view.arena, notes.unixTime);
        disk_->begin(folder_, stem_.empty() ? fileStemFor(header) : stem_, header, view.arena.terrain);
        encoder_.emplace(chunkLength_, [this](Chunk chunk) { disk_->add(std::move(chunk)); });
        firstTick_ = view.tick;
    }
    encoder_->add(view, notes);
}

void Recorder::flush() {
    if (encoder_) encoder_->flush();
}

void Recorder::endMatch() {
    endFile();
    facts_.reset();
}

void Recorder::endFile() {
    if (!encoder_) return;
    encoder_->flush();
    encoder_.reset();
    disk_->end();
}

std::vector<RecordingNotice> Recorder::logNotices() {
    if (!disk_) return {};
    std::vector<RecordingNotice> notices = disk_->takeNotices();
    for (const RecordingNotice& notice : notices)
        spdlog::log(notice.isFailure ? spdlog::level::warn : spdlog::level::info, "{}", notice.text);
    return notices;
}

}  // namespace seeker
