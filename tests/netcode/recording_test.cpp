// What a server and a client record of the same match.
#include <gmock/gmock.h>

#include "server/host/match_recorder.hpp"
#include "shared/recording/doubts.hpp"
#include "tests/netcode/scenes.hpp"
#include "tests/shared/recording/view_hash.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

std::uint64_t hashOfFlights(const TickView& view) {
    return hashOf(TickView{view.arena, view.tick, view.frame, {}, view.projectiles, view.events, {}, {}, {}});
}

std::vector<Recording> recordingsIn(const TemporaryFolder& folder) {
    std::vector<Recording> recordings;
    for (const auto& entry : std::filesystem::directory_iterator{folder.path()})
        recordings.emplace_back(entry.path());
    std::ranges::sort(recordings, {}, [](const Recording& each) { return each.survey().span.first; });
    return recordings;
}

std::vector<std::string> chatIn(const Recording& recording) {
    Playhead playhead{recording};
    playhead.seek(recording.survey().span.last);
    std::vector<std::string> texts;
    for (const SpokenLine& spoken : playhead.moment().chat) texts.push_back(spoken.line.text);
    return texts;
}

/// A match that a client joins late, and records.
struct WitnessedMatch {
    WitnessedMatch(const HostOptions& options, const LinkSpec& link, bool recordsAtOnce = true)
        : match(options, arenaOf("hills", builtInWeapons())) {
        match.onTick = [this] {
            truth[match.host().match().tick()] = hashOfFlights(match.host().match().view());
        };
        match.run(6s);
        client =
            &match.join(link, {.hasAutopilot = true, .recordFolder = recordsAtOnce ? folder.path() : ""});
    }

    /// Ends the recording. Each tick that it does not doubt must be the server's; returns their share.
    double trueShare() {
        match.remove(*client);
        const Recording recording = recordingsIn(folder).at(0);
        EXPECT_TRUE(recording.survey().isComplete());
        const Doubts doubts{recording};
        doubts.requireNoDifference();
        std::vector<Tick> wrong;
        for (Playhead playhead{recording}; playhead.step();) {
            const Tick tick = playhead.moment().tick;
            if (!doubts.cover(tick) && hashOfFlights(playhead.view()) != truth.at(tick))
                wrong.push_back(tick);
        }
        EXPECT_THAT(wrong, testing::IsEmpty());
        const auto tickCount = static_cast<double>(recording.survey().tickCount);
        return 1 - static_cast<double>(doubts.tickCount()) / tickCount;
    }

    TemporaryFolder folder;
    VirtualMatch match;
    VirtualClient* client = nullptr;
    std::map<Tick, std::uint64_t> truth;
};

class WitnessedMode : public testing::TestWithParam<GameMode> {};

TEST_P(WitnessedMode, ALateJoinerOnALossyLinkRecordsTheServersOwnFlights) {
    WitnessedMatch witnessed{{.match = {.bots = 15, .mode = GetParam(), .hasPickups = true, .firstWave = 3}},
                             badLink};
    witnessed.match.run(40s);

    EXPECT_GT(witnessed.trueShare(), 0.85);
}

INSTANTIATE_TEST_SUITE_P(ClientRecording, WitnessedMode,
                         testing::Values(GameMode::FreeForAll, GameMode::CaptureTheFlag, GameMode::Storm));

TEST(ClientRecording, IsExactUnderEveryScheme) {
    for (std::size_t scheme = 0; scheme < schemeNames().size(); ++scheme) {
        WitnessedMatch witnessed{{.scheme = static_cast<Scheme>(scheme), .match = {.bots = 8}}, cleanLink};
        witnessed.match.run(10s);

        EXPECT_GT(witnessed.trueShare(), 0.9) << schemeNames()[scheme];
    }
}

TEST(ClientRecording, DoubtsASwarmUntilAllOfItHasCome) {
    WitnessedMatch witnessed{{.rateKbit = 200, .match = {.bots = 4, .swarm = 1000}}, cleanLink};
    witnessed.match.run(10s);

    const double share = witnessed.trueShare();
    EXPECT_GT(share, 0.5);
    EXPECT_LT(share, 0.9);
}

TEST(ClientRecording, CanBeginInTheMiddleOfAMatch) {
    WitnessedMatch witnessed{{.match = {.bots = 8}}, cleanLink, false};
    witnessed.match.run(3s);
    witnessed.client->session->setRecordFolder(witnessed.folder.path());
    witnessed.match.run(10s);

    EXPECT_GT(witnessed.trueShare(), 0.9);
    EXPECT_EQ(recordingsIn(witnessed.folder).at(0).survey().players.size(), 9U);
}

TEST(ClientRecording, GoesOnAfterAChangeOfSchemeWithScoresAndChat) {
    WitnessedMatch witnessed{{.match = {.bots = 15}}, cleanLink};
    witnessed.match.run(10s);
    witnessed.match.host().setScheme(schemes::torque);
    witnessed.client->session->say("still here");
    witnessed.match.run(10s);

    EXPECT_GT(witnessed.trueShare(), 0.9);
    const Recording recording = recordingsIn(witnessed.folder).at(0);
    EXPECT_LT(recording.survey().tickCount, recording.survey().span.count());
    EXPECT_THAT(recording.survey().kills.items(), testing::Not(testing::IsEmpty()));
    EXPECT_THAT(chatIn(recording), testing::ElementsAre("still here"));
    EXPECT_EQ(recording.header().facts.pilot, "Pilot");
}

TEST(MatchRecording, EachMatchHasAFileWithoutItsLobbyAndOnlyAClientKeepsTeamChat) {
    const TemporaryFolder serverFolder;
    const TemporaryFolder clientFolder;
    VirtualMatch match{{.match = {.bots = 3, .mode = GameMode::Teams, .hasLobby = true},
                        .recordFolder = serverFolder.path()},
                       arenaOf("flat", builtInWeapons())};
    std::optional<MatchRecorder> recorder{std::in_place, match.host()};
    match.onTick = [&] { recorder->update(match.now()); };
    const VirtualClient& client = match.join(cleanLink, {.recordFolder = clientFolder.path()});
    match.run(2s);
    for (int round = 0; round < 2; ++round) {
        match.host().startPlaying(match.now());
        match.run(2s);
        client.session->say("to all");
        client.session->say("to the team", true);
        match.run(1s);
    }
    match.remove(client);
    recorder.reset();

    const std::vector<Recording> byServer = recordingsIn(serverFolder);
    const std::vector<Recording> byClient = recordingsIn(clientFolder);
    ASSERT_EQ(byServer.size(), 2U);
    ASSERT_EQ(byClient.size(), 2U);
    EXPECT_GT(byServer[0].survey().span.first, 60);
    EXPECT_EQ(byServer[1].survey().span.first, byServer[0].survey().span.last + 1);
    EXPECT_THAT(chatIn(byServer[1]), testing::ElementsAre("to all"));
    EXPECT_THAT(chatIn(byClient[1]), testing::ElementsAre("to all", "to the team"));
}

}  // namespace
}  // namespace seeker
