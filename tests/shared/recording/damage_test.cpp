#include <fmt/core.h>
#include <gmock/gmock.h>

#include "shared/content/input_error.hpp"
#include "shared/recording/doubts.hpp"
#include "tests/shared/recording/tape.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;

std::string refusalOf(const std::string& bytes) {
    try {
        std::ignore = recordingOf(bytes);
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

/// Every tick that it does not doubt must be the true one. Returns how many those are.
Tick countTrueTicks(const Recording& recording, const Tape& tape) {
    const Doubts doubts{recording};
    Tick count = 0;
    for (Playhead playhead{recording}; playhead.step();) {
        const Tick tick = playhead.moment().tick;
        if (doubts.cover(tick)) continue;
        EXPECT_EQ(hashOf(playhead.view()), tape.hashes.at(tick)) << "tick " << tick;
        ++count;
    }
    return count;
}

/// The tape, with a change to the text of its header.
std::string withHeaderText(const Tape& tape, const std::string& old, const std::string& replacement) {
    std::istringstream stream{tape.opening};
    ChunkReader chunks{stream, tape.opening.size()};
    EXPECT_TRUE(chunks.readSignature());
    const ChunkReader::Place place = chunks.findNext().value();
    const Bytes content = chunks.readContent(place).value();
    std::string text{content.begin(), content.end()};
    text.replace(text.find(old), old.size(), replacement);
    const Bytes header = packChunk({{ChunkKind::Header}, {text.begin(), text.end()}});
    return tape.bytes().replace(place.offset, chunks.offset() - place.offset, {header.begin(), header.end()});
}

TEST(DamagedRecording, CutOffAnywhereOpensUpToItsLastWholeChunkAndSaysSo) {
    const Tape tape{{.bots = 3}, 110};
    const std::string bytes = tape.bytes();
    std::map<std::size_t, Tick> lastTickByLength{{tape.opening.size(), 0}};
    for (std::size_t chunk = 0; chunk + 1 < tape.chunks.size(); ++chunk) {
        const ChunkLabel& label = tape.chunks[chunk].label;
        const std::size_t length = lastTickByLength.rbegin()->first + tape.bytesOf(chunk).size();
        lastTickByLength[length] = label.firstTick + label.tickCount - 1;
    }

    for (std::size_t length = 12; length < tape.opening.size(); length += 7)
        EXPECT_THAT(refusalOf(bytes.substr(0, length)), HasSubstr("tape: is cut off in its"));
    for (std::size_t length = tape.opening.size(); length < bytes.size(); length += 11) {
        const Recording recording = recordingOf(bytes.substr(0, length));
        ASSERT_EQ(countTrueTicks(recording, tape), std::prev(lastTickByLength.upper_bound(length))->second);
        ASSERT_FALSE(recording.survey().isComplete());
        ASSERT_THAT(recording.flaw(), HasSubstr("is cut off, or still being written"));
    }
}

TEST(DamagedRecording, AFlippedBitAnywhereLosesOnlyUpToTheNextKeyFrame) {
    const Tape tape{{.bots = 4}, 700};
    const std::string bytes = tape.bytes();
    Random random{1};
    for (int attempt = 0; attempt < 40; ++attempt) {
        std::string damaged = bytes;
        const auto ticksBytes = static_cast<std::uint32_t>(bytes.size() - tape.opening.size() -
                                                           tape.bytesOf(tape.chunks.size() - 1).size());
        char& byte = damaged[tape.opening.size() + random.below(ticksBytes)];
        byte = static_cast<char>(byte ^ (1 << random.below(8)));
        const Recording recording = recordingOf(damaged);

        ASSERT_GE(countTrueTicks(recording, tape), 700 - 100);
        ASSERT_THAT(recording.flaw(), HasSubstr("is damaged in places"));
    }
}

TEST(DamagedRecording, JunkBetweenChunksAndAKindOfChunkFromTheFutureLoseNothing) {
    const Tape tape{{.bots = 4}, 100};
    const std::size_t at = tape.opening.size() + tape.bytesOf(0).size();
    const Bytes novelty = packChunk({{static_cast<ChunkKind>('X')}, {1, 2, 3}});

    const Recording withJunk = recordingOf(tape.bytes().insert(at, std::string(100'000, 'S')));
    const Recording withNovelty = recordingOf(tape.bytes().insert(at, {novelty.begin(), novelty.end()}));

    EXPECT_EQ(countTrueTicks(withJunk, tape), 100);
    EXPECT_FALSE(withJunk.survey().isComplete());
    EXPECT_EQ(countTrueTicks(withNovelty, tape), 100);
    EXPECT_TRUE(withNovelty.survey().isComplete());
}

TEST(DamagedRecording, ASwarmIsInDoubtUntilAllItsLaunchesAreKnownAgain) {
    Tape tape{{.bots = 4, .swarm = 400}, 1500};
    tape.loseChunkOf(420);
    const Recording recording = recordingOf(tape.bytes());
    const Doubts doubts{recording};

    EXPECT_GT(doubts.tickCount(), 0);
    EXPECT_FALSE(doubts.cover(1500));
    EXPECT_EQ(countTrueTicks(recording, tape), recording.survey().tickCount - doubts.tickCount());
    EXPECT_NO_THROW(doubts.requireNoDifference());
}

TEST(DamagedRecording, FlightsThatComeOutDifferentlyAreReportedAndNotTakenForTheTruth) {
    const Tape tape{{.bots = 4, .swarm = 50}, 300};
    const std::string speed = fmt::format("\"muzzle_velocity\":{}", builtInWeapons()[0].muzzleVelocity);
    const Recording recording = recordingOf(withHeaderText(tape, speed, speed + "1"));

    EXPECT_LT(countTrueTicks(recording, tape), 10);
    EXPECT_THAT([&] { Doubts{recording}.requireNoDifference(); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("does not play as it was recorded")));
}

TEST(DamagedRecording, OneFromANewerVersionIsRefusedByName) {
    const Tape tape{{}, 2};
    const Bytes signature = recordingSignature(7);

    EXPECT_THAT(refusalOf(tape.bytes().replace(0, signature.size(), {signature.begin(), signature.end()})),
                HasSubstr("tape: was made by a newer Seeker: its format is version 7"));
    EXPECT_THAT(refusalOf(withHeaderText(tape, "\"flight_rules\":1", "\"flight_rules\":9")),
                HasSubstr("its flight rules are version 9"));
    EXPECT_THAT(refusalOf(withHeaderText(tape, "\"ffa\"", "\"race\"")),
                HasSubstr("a mode that this one lacks: race"));
}

TEST(DamagedRecording, WhatCannotBePlayedAtAllIsRefusedWithTheCause) {
    const Tape tape{{}, 2};
    std::string badMap = tape.bytes();
    ++badMap[tape.opening.size() - 5];
    const auto withExtra = [&tape](const std::string& value) {
        return withHeaderText(tape, "\"program\"", "\"extra\":" + value + ",\"program\"");
    };

    EXPECT_EQ(refusalOf(""), "tape: is empty");
    EXPECT_EQ(refusalOf("time_ms,tick,id,x,y,z\n"), "tape: is not a Seeker recording");
    EXPECT_EQ(refusalOf(badMap), "tape: its map is damaged");
    EXPECT_THAT(refusalOf(withHeaderText(tape, "\"tick_ms\":32", "\"tick_ms\":0")),
                HasSubstr("tick_ms is out of range"));
    EXPECT_THAT(refusalOf(withExtra(std::string(99, '[') + std::string(99, ']'))),
                HasSubstr("the limit is 16 levels"));
    EXPECT_THAT(refusalOf(withExtra('"' + std::string(mebibyte, 'a') + '"')), HasSubstr("over 1 MiB"));
    EXPECT_EQ(refusalOf(withExtra("[1]")), "");
}

TEST(DamagedRecording, TicksPast24HoursAreLeftOut) {
    Tape tape{{}, 30};
    Chunk late = tape.chunks[0];
    late.label.firstTick += longestRecording / std::chrono::milliseconds{defaultTickMs};
    tape.chunks.insert(tape.chunks.end() - 1, late);
    const Recording recording = recordingOf(tape.bytes());

    EXPECT_EQ(recording.survey().span.last, 30);
    EXPECT_TRUE(recording.survey().hasDamage);
}

}  // namespace
}  // namespace seeker
