// A recording. No search finds a checksum, so an input that does not start as a file does is its chunks
// unpacked: each part is a kind, how far its tick lies ahead, a count of ticks, and the content.
#include <sstream>

#include "client/recording/playback.hpp"
#include "server/modes/modes.hpp"
#include "shared/content/input_error.hpp"
#include "shared/protocol/map_packing.hpp"
#include "shared/recording/doubts.hpp"
#include "shared/recording/encoder.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace seeker::fuzz {
namespace {

std::string textOfBytes(const Bytes& bytes) {
    return {bytes.begin(), bytes.end()};
}

std::string fileFromParts(std::string_view input) {
    std::string file = textOfBytes(recordingSignature());
    Tick lastTick = 0;
    for (const std::string_view part : splitParts(input)) {
        if (part.size() < 3) continue;
        const ChunkLabel label{static_cast<ChunkKind>(part[0]), lastTick + static_cast<std::uint8_t>(part[1]),
                               static_cast<std::uint8_t>(part[2])};
        file +=
            textOfBytes(label.kind == ChunkKind::Map ? framePacked(label, packHeights(smallArena()->terrain))
                                                     : packChunk({label, {part.begin() + 3, part.end()}}));
        if (label.tickCount > 0) lastTick = label.firstTick + label.tickCount - 1;
    }
    return file;
}

void playAll(const Recording& recording) {
    Tick count = 0;
    Tick lastTick = -1;
    for (Playhead playhead{recording}; playhead.step(); ++count)
        require(std::exchange(lastTick, playhead.moment().tick) < playhead.moment().tick, "ticks rise");
    require(count == recording.survey().tickCount, "the survey counts what plays");
    require(Doubts{recording}.tickCount() <= count, "only recorded ticks are in doubt");
    if (count == 0) return;
    Playback playback{recording};
    playback.seekToSecond(playback.lengthS() / 2);
    for (int frame = 0; frame < 8; ++frame) {
        playback.advance(0.1F);
        std::ignore = playback.buildScene({});
    }
}

bool runRecording(std::string_view input) {
    const std::string file = input.starts_with("SEEKREC") ? std::string{input} : fileFromParts(input);
    try {
        const Recording recording{"fuzzed", [&file] { return std::make_unique<std::istringstream>(file); }};
        playAll(recording);
        return recording.survey().isComplete();
    } catch (const InputError&) {
        return false;
    }
}

std::string partsOfMatch(GameMode mode) {
    const MatchRules rules{.bots = 4, .mode = mode, .hasPickups = true, .spawnShieldMs = 100};
    Match match{armedFor(rules, smallArena()), rules, makeMode};
    std::string parts;
    Tick lastTick = 0;
    const auto add = [&](const Chunk& chunk) {
        const ChunkLabel& label = chunk.label;
        const Tick ahead = label.tickCount > 0 ? label.firstTick - lastTick : 0;
        parts +=
            {static_cast<char>(label.kind), static_cast<char>(ahead), static_cast<char>(label.tickCount)};
        parts += textOfBytes(chunk.content) + std::string{partMark};
        if (label.tickCount > 0) lastTick = label.firstTick + label.tickCount - 1;
    };
    const std::string opening =
        textOfBytes(packOpening(headerFor({.mode = mode}, match.arena(), {}), match.arena().terrain));
    std::istringstream stream{opening};
    ChunkReader chunks{stream, opening.size()};
    std::ignore = chunks.readSignature();
    add({{ChunkKind::Header}, chunks.readContent(chunks.findNext().value()).value()});
    add({{ChunkKind::Map}});
    Encoder encoder{std::chrono::seconds{1}, add};
    const std::vector<ChatLine> chat{{"Ada", Team::Blue, "hello"}};
    while (match.tick() < 60) {
        match.step();
        encoder.add(match.view(), {.chat = std::span{chat}.first(match.tick() == 9 ? 1 : 0),
                                   .isFreshStart = match.tick() == 50});
    }
    encoder.flush();
    add({{ChunkKind::End}});
    return parts;
}

Seeds makeRecordingSeeds() {
    const std::string flags = partsOfMatch(GameMode::CaptureTheFlag);
    return {flags, partsOfMatch(GameMode::Storm), fileFromParts(flags)};
}

}  // namespace

const Target recordingTarget{"recording", runRecording, makeRecordingSeeds};

}  // namespace seeker::fuzz
