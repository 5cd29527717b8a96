// Every release must open these files and play them to the same hashes. Never record them anew: add others.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "shared/recording/playhead.hpp"
#include "tests/shared/recording/view_hash.hpp"

namespace seeker {
namespace {

std::uint64_t hashOfKept(const std::string& name) {
    const Recording recording{std::filesystem::path{SEEKER_KEPT_RECORDINGS} / (name + recordingExtension)};
    EXPECT_TRUE(recording.survey().isComplete());
    std::uint64_t hash = 0;
    Playhead playhead{recording};
    while (playhead.step()) {
        const TickView view = playhead.view();
        hash = mixBits(hash + hashOf(view));
        for (const std::size_t count : {view.events.hits.size(), view.events.kills.size(),
                                        view.events.feats.size(), playhead.moment().chat.size()})
            hash = mixBits(hash + count);
    }
    EXPECT_EQ(playhead.firstDifference(), std::nullopt);
    return hash;
}

TEST(PinnedMatch, RecordingsInFormat1) {
    EXPECT_EQ(hashOfKept("1-ffa"), 9724957227836488027U);
    EXPECT_EQ(hashOfKept("1-teams-by-a-client"), 5952057472591159033U);
    EXPECT_EQ(hashOfKept("1-ctf"), 13597674984325655009U);
    EXPECT_EQ(hashOfKept("1-storm"), 5093308010628422876U);
}

/// Every section, and what the kept files happen to lack. No two neighbouring fields are alike.
TickRecord everySection() {
    TickRecord record{.lateUs = -3, .bodies = std::vector<BodyChange>(4), .skippedIds = 5};
    record.bodies[0] = {.parts = 0x7F};
    record.bodies[0].controls.turn = -7;
    record.bodies[0].controls.throttle = 1;
    record.bodies[0].controls.heightM = 44;
    Body& body = record.bodies[1].body;
    record.bodies[1].parts = BodyChange::Whole;
    std::tie(body.x, body.y, body.z, body.heading, body.turn, body.speed, body.climb) =
        std::tuple{11, 12, 13, 14, 15, 16, 17};
    std::tie(body.life, body.kind, body.team, body.health, body.isShielded) =
        std::tuple{18, BodyKind::Ship, Team::Orange, 19, true};
    record.ends = {{6, Impact::Dud, 7, 2}, {8, Impact::Ground, 9}};
    record.launches = {{.shooter = 1, .weapon = 4, .target = 2, .aim = Aim{20, 21}}};
    record.lures = {{22, 3}};
    record.states = {{23, true, {0, 1, 2, {3, 4}, 25, {1, 2, 3}, {4, 5, 6}, {7, 8, 9}, 24}}};
    record.hits = {{26, {0, 1, 3, 4, 27}}};
    record.kills = {{1, 3, 4}};
    record.feats = {{Feat::Kind::Rescue, 1, 3}};
    record.roster.changed = {{3, "Zoë", Team::Orange, true, -28, 29}};
    record.roster.removed = {2};
    record.standing = {GameMode::Storm, 30, 31, {32, 33}, true, 3, Team::Orange};
    record.props = {{{PickupKind::Salvo, {1, 2, 3}}},
                    {{Team::Orange, {4, 5, 6}, {7, 8, 9}, 1, 34}},
                    {{3, {10, 11, 12}}},
                    Wave{35, Wave::Phase::Strike, 36, 37, {4, 1}, {13, 14, 15}}};
    record.chat = {{38, {"Ada", Team::Orange, "hi", true}}};
    record.doubtedTicks = 39;
    record.reachTicks = 40;
    record.check = 0x01020304;
    return record;
}

// One function both writes and reads, so these bytes pin the reader too.
TEST(PinnedMatch, EverySectionOfARecordInFormat1) {
    TickRecord record = everySection();
    Bytes bytes;
    ByteWriter writer{bytes};
    writeRecord(writer, record);
    EXPECT_EQ(fmt::format("{:02x}", fmt::join(bytes, "")),
              "05047f800000f9012c000000000000221e201301000102120e0016181affff03020627030819010104030114"
              "001500011603011a0203041b010203040103045a6fc3ab0201373a0403020101020117010103040419000080"
              "3f0000004000004040000080400000a0400000c040180000e040000000410000104101050203033c013e4042"
              "01040201020000803f00000040000040400102000080400000a0400000c0400000e040000000410000104102"
              "01440104000020410000304100004041014602484a0204010000504100006041000070410126034164610201"
              "026869052728");
}

}  // namespace
}  // namespace seeker
