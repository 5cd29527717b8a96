// Every release must open these files and play them to the same hashes. Never record them anew: add others.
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

}  // namespace
}  // namespace seeker
