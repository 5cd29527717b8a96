// From match to match: the lobby, teams, votes, wins and pauses.
#include <gmock/gmock.h>

#include <iostream>

#include "tests/netcode/scenes.hpp"

namespace seeker {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

auto chatSays(const std::string& words) {
    return Contains(Field(&ChatLine::text, HasSubstr(words)));
}

class LanParty : public testing::Test {
protected:
    static HostOptions withLobby() {
        HostOptions options{
            .match = {.hasTurrets = false, .mode = GameMode::Teams, .timeLimitS = 20, .hasLobby = true},
            .intermission = 2s};
        options.choices =
            rotationOf({arenaOf("flat", builtInWeapons()), arenaOf("crater", builtInWeapons())});
        return options;
    }

    Session& join(const std::string& name, bool isSpectator = false) {
        VirtualClient& client = match.join(cleanLink, {.name = name, .isSpectator = isSpectator});
        match.run(1s);
        return *client.session;
    }

    void change(const std::function<void(HostOptions&)>& edit) {
        HostOptions options = match.host().options();
        edit(options);
        match.host().setOptions(options);
    }

    bool reaches(MatchPhase phase, Time within) {
        for (const Time end = match.now() + within; match.now() < end && match.host().phase() != phase;)
            match.run(100ms);
        const bool isThere = match.host().phase() == phase;
        match.run(1s);
        return isThere;
    }

    VirtualMatch match{withLobby(), arenaOf("flat", builtInWeapons())};
    Session& ada = join("Ada");
    Session& bo = join("Bo");
    Session& cy = join("Cy");
};

TEST_F(LanParty, ALobbyEndsOnceAllAreReadyAndALatecomerJoinsAtOnce) {
    change([](HostOptions& options) { options.hasHost = true; });
    join("Watcher", true);
    ada.toggleReady();
    bo.toggleReady();
    EXPECT_FALSE(reaches(MatchPhase::Playing, 60s));
    EXPECT_EQ(std::ranges::count(cy.roster(), true, &PlayerRecord::isReady), 2);
    EXPECT_NE(cy.predictedShip(), nullptr);

    cy.toggleReady();
    match.run(1s);
    EXPECT_TRUE(ada.match().evening.lobbyEndTick);
    cy.toggleReady();
    EXPECT_FALSE(reaches(MatchPhase::Playing, 5s));

    cy.toggleReady();
    EXPECT_TRUE(reaches(MatchPhase::Playing, 4s));
    EXPECT_NE(join("Di").predictedShip(), nullptr);
}

TEST_F(LanParty, WithoutAHostOneWhoIsAwayDelaysTheRestByHalfAMinute) {
    ada.toggleReady();
    EXPECT_FALSE(reaches(MatchPhase::Playing, 60s));
    bo.toggleReady();
    EXPECT_FALSE(reaches(MatchPhase::Playing, 28s));
    EXPECT_TRUE(reaches(MatchPhase::Playing, 3s));
}

TEST_F(LanParty, OneWhoTakesBackTheirWordGetsTheHalfMinuteToo) {
    for (Session* player : {&ada, &bo, &cy}) player->toggleReady();
    match.run(1s);
    cy.toggleReady();
    EXPECT_FALSE(reaches(MatchPhase::Playing, 25s));
    EXPECT_TRUE(reaches(MatchPhase::Playing, 5s));
}

TEST_F(LanParty, AnAutopilotIsReadyInEveryLobby) {
    for (Session* player : {&ada, &bo, &cy}) player->leave(match.now());
    match.join(cleanLink, autopilot);
    EXPECT_TRUE(reaches(MatchPhase::Playing, 5s));
    EXPECT_TRUE(reaches(MatchPhase::Lobby, 25s));
    EXPECT_TRUE(reaches(MatchPhase::Playing, 5s));
}

TEST_F(LanParty, AMatchThatAllHaveLeftIsNotHandedToTheNextGroup) {
    match.host().startPlaying(match.now());
    match.run(1s);
    match.host().setPaused(match.now(), true);
    for (Session* player : {&ada, &bo, &cy}) player->leave(match.now());
    match.run(1s);
    EXPECT_TRUE(join("Di").match().standing.isLobby);
    EXPECT_EQ(match.host().phase(), MatchPhase::Lobby);
}

TEST_F(LanParty, ChosenTeamsAndWinsLastThroughOtherModesAndAReconnection) {
    ASSERT_EQ(ada.ownRecord()->team, Team::Blue);
    ASSERT_EQ(bo.ownRecord()->team, Team::Orange);
    ada.changeTeam();
    match.run(1s);
    const auto teams = [&] {
        return std::array{ada.ownRecord()->team, bo.ownRecord()->team, cy.ownRecord()->team};
    };
    const std::array chosen{Team::Orange, Team::Orange, Team::Blue};
    EXPECT_EQ(teams(), chosen);

    change([](HostOptions& options) { options.match.scoreLimit = 1; });
    const Weapon sureShot{
        .name = "ray", .muzzleVelocity = 2000, .isGuided = true, .precision = 100, .directDamage = 1000};
    match.host().startNextMatch(match.now(), venueOf("flat", {sureShot}));
    match.host().startPlaying(match.now());
    match.run(4s);
    match.onTick = [&] {
        if (match.host().phase() == MatchPhase::Playing)
            fire(match, ada.ownRecord()->slot, cy.ownRecord()->slot);
    };
    ASSERT_TRUE(reaches(MatchPhase::Over, 30s));
    match.onTick = {};
    EXPECT_EQ(cy.match().evening.tally.teamWins, (std::array<std::uint16_t, 2>{0, 1}));
    ASSERT_TRUE(reaches(MatchPhase::Lobby, 3s));

    match.network().changeAddress(ada.link().peer());
    for (const GameMode mode : {GameMode::FreeForAll, GameMode::Storm, GameMode::CaptureTheFlag}) {
        change([mode](HostOptions& options) { options.match.mode = mode; });
        match.host().startPlaying(match.now());
        match.run(3s);
    }
    EXPECT_EQ(teams(), chosen);
    EXPECT_EQ((std::array{ada.ownRecord()->wins, bo.ownRecord()->wins, cy.ownRecord()->wins}),
              (std::array<std::uint16_t, 3>{1, 1, 0}));
}

TEST_F(LanParty, DuringAMatchSidesChangeOnlyToEvenThem) {
    match.host().startPlaying(match.now());
    match.run(1s);
    bo.changeTeam();
    match.run(1s);
    EXPECT_EQ(bo.ownRecord()->team, Team::Orange);
    EXPECT_THAT(bo.takeChat(), chatSays("only to even them"));

    match.host().movePlayer(bo.link().peer(), Team::Blue);
    cy.changeTeam();
    match.run(1s);
    EXPECT_EQ(cy.ownRecord()->team, Team::Orange);
}

TEST_F(LanParty, OnlyWithoutALobbyIsASideThatHasEmptiedDealtAPlayer) {
    bo.leave(match.now());
    match.run(1s);
    match.host().startPlaying(match.now());
    match.run(1s);
    EXPECT_EQ(cy.ownRecord()->team, Team::Blue);

    change([](HostOptions& options) { options.match.hasLobby = false; });
    match.host().startPlaying(match.now());
    match.run(1s);
    EXPECT_EQ(ada.ownRecord()->team, Team::Blue);
    EXPECT_EQ(cy.ownRecord()->team, Team::Orange);
}

TEST_F(LanParty, AMajorityChangesTheLobbyAndTheMostVotesChooseTheNextMatch) {
    ada.ask({.vote = {.map = 1}});
    ada.ask({.vote = {.mode = GameMode::Storm}});
    match.run(10s);
    EXPECT_EQ(bo.arena()->mapName, "flat");
    EXPECT_EQ(bo.ballot().maps.at(1), (BallotMap{"crater", 1}));
    EXPECT_EQ(ada.ballot().own, (Vote{1, GameMode::Storm}));

    bo.ask({.vote = {.map = 1}});
    match.run(3s);
    EXPECT_EQ(cy.arena()->mapName, "crater");
    EXPECT_EQ(cy.match().standing.mode, GameMode::Teams);
    EXPECT_EQ(ada.ballot().own, (Vote{.mode = GameMode::Storm}));

    match.host().startPlaying(match.now());
    match.run(1s);
    cy.ask({.vote = {0, GameMode::CaptureTheFlag}});
    ASSERT_TRUE(reaches(MatchPhase::Over, 30s));
    EXPECT_EQ(bo.match().next.value().mapName, "flat");
    ASSERT_TRUE(reaches(MatchPhase::Lobby, 3s));
    EXPECT_EQ(ada.arena()->mapName, "flat");
    EXPECT_EQ(ada.match().standing.mode, GameMode::CaptureTheFlag);
}

TEST_F(LanParty, AMajorityIsHeardEvenIfAllAreReadyAtOnce) {
    match.host().startNextMatch(match.now(), match.host().venue());
    match.run(500ms);
    for (Session* player : {&ada, &bo, &cy})
        player->ask({.isReady = true, .vote = {.mode = GameMode::Storm}});
    match.run(6s);
    EXPECT_EQ(cy.match().standing.mode, GameMode::Storm);
}

TEST_F(LanParty, AVoteForTheRotationsNextMapTakesItsTurn) {
    change([](HostOptions& options) { options.rotation = {options.choices[1], options.choices[0]}; });
    for (const char* next : {"crater", "flat"}) {
        match.host().startPlaying(match.now());
        match.run(1s);
        if (ada.arena()->mapName == "flat") ada.ask({.vote = {.map = 1}});
        ASSERT_TRUE(reaches(MatchPhase::Lobby, 30s));
        EXPECT_EQ(ada.arena()->mapName, next);
    }
}

TEST_F(LanParty, AVoteShowsDuringAPauseAndDoesNotPassToAnotherMap) {
    match.host().setPaused(match.now(), true);
    ada.ask({.vote = {.map = 1}});
    match.run(2s);
    EXPECT_EQ(bo.ballot().maps.at(1), (BallotMap{"crater", 1}));
    change([](HostOptions& options) { std::swap(options.choices[0], options.choices[1]); });
    match.run(2s);
    EXPECT_EQ(bo.ballot().maps.at(1), (BallotMap{"flat", 0}));
}

TEST_F(LanParty, VotesAreRateLimitedAndRefusedWhereThereIsAHost) {
    for (int vote = 0; vote < 4; ++vote) ada.ask({.vote = {.map = 0}});
    for (int vote = 0; vote < 3; ++vote) ada.ask({.vote = {.map = 1}});
    bo.ask({.vote = {.map = 200}});
    match.run(1s);
    EXPECT_EQ(ada.ballot().own.map, 0);
    EXPECT_THAT(ada.takeChat(), chatSays("voting too fast").Times(1));

    change([](HostOptions& options) { options.hasHost = true; });
    cy.ask({.vote = {.map = 1}});
    match.run(1s);
    EXPECT_THAT(cy.ballot().maps, IsEmpty());
    EXPECT_THAT(cy.takeChat(), chatSays("no voting"));
}

TEST_F(LanParty, TeamChatReachesOnlyTheTeam) {
    Session& watcher = join("Watcher", true);
    ada.say("go left", true);
    watcher.say("they go left", true);
    match.run(1s);
    EXPECT_THAT(cy.takeChat(), testing::AllOf(chatSays("go left"), testing::Not(chatSays("they"))));
    EXPECT_THAT(bo.takeChat(), testing::Not(chatSays("left")));
    EXPECT_THAT(watcher.takeChat(), chatSays("go left").Times(1));
}

TEST(Pause, StopsEverythingForLongerThanTheTimeOutAndCostsNoLossOrResync) {
    VirtualMatch match{{.match = {.bots = 7, .timeLimitS = 600}}, arenaOf("hills", builtInWeapons())};
    const VirtualClient& client = match.join(cleanLink, autopilot);
    Session& session = *client.session;
    match.run(20s);

    match.host().setPaused(match.now(), true);
    match.run(1s);
    const Tick tick = match.host().match().tick();
    const double shownTime = session.replica()->displayTime();
    const VirtualClient& latecomer = match.join(cleanLink, autopilot);
    match.run(40s);
    EXPECT_EQ(match.host().match().tick(), tick);
    EXPECT_EQ(session.replica()->displayTime(), shownTime);
    EXPECT_FALSE(session.interruption());
    EXPECT_TRUE(latecomer.session->match().evening.isPaused);

    match.host().setPaused(match.now(), false);
    match.measure(5s);
    EXPECT_EQ(latecomer.session->state(), SessionState::Playing);
    expectPerfect(client);
    EXPECT_EQ(session.stats().reconnections + session.stats().updatesLost, 0U);
    EXPECT_NEAR(match.host().connections().at(client.peer).pingMs(), 100, 10);
    EXPECT_EQ(match.host().connections().at(client.peer).feed->epoch(), 0);
}

TEST(Pause, AClientThatNeverHeardOfItShowsTheTicksThatFollow) {
    VirtualMatch match{swarmOf(30), arenaOf("flat", {orbiter()})};
    const VirtualClient& client = match.join(cleanLink, autopilot);
    match.run(5s);
    match.network().setLink(client.peer, LinkSpec::bothWays({.loss = 1}));
    match.host().setPaused(match.now(), true);
    match.run(12s);
    match.host().setPaused(match.now(), false);
    match.network().setLink(client.peer, cleanLink);

    match.run(3s);
    EXPECT_NEAR(client.session->replica()->displayTime(), static_cast<double>(match.host().match().tick()),
                5);
    match.measure(2s);
    expectPerfect(client);
}

TEST(Pause, LeavesTheClientsRoundTripAlone) {
    VirtualMatch match{{}, arenaOf("flat", builtInWeapons())};
    const Session& session = *match.join(LinkSpec::bothWays({.delay = 125ms}), autopilot).session;
    match.run(15s);
    match.host().setPaused(match.now(), true);
    match.run(3s);
    match.host().setPaused(match.now(), false);
    double longestMs = 0;
    match.onTick = [&] { longestMs = std::max(longestMs, session.stats().roundTripMs); };
    match.run(3s);
    EXPECT_NEAR(longestMs, 250, 50);
}

class LossyMode : public testing::TestWithParam<GameMode> {};

TEST_P(LossyMode, FiveMinutesHaveCapturesOrWavesAndPickupsAndNoDesync) {
    VirtualMatch match{{.match = {.bots = 7, .mode = GetParam(), .hasPickups = true}},
                       arenaOf("hills", builtInWeapons())};
    const VirtualClient& client = match.join(LinkSpec::bothWays({.delay = 40ms, .loss = 0.02}), autopilot);
    std::map<Feat::Kind, int> heard;
    match.onTick = [&] {
        for (const Feat& feat : client.session->takeFeats()) ++heard[feat.kind];
    };
    match.run(2s);
    match.measure(300s);

    const bool isStorm = GetParam() == GameMode::Storm;
    EXPECT_GE(heard[isStorm ? Feat::Kind::WaveBegun : Feat::Kind::Capture], isStorm ? 3 : 2);
    EXPECT_GE(heard[Feat::Kind::Pickup], 10);
    expectExactDespiteLoss(client);
    EXPECT_EQ(match.host().totals().desyncs, 0U);
}

INSTANTIATE_TEST_SUITE_P(Replication, LossyMode, testing::Values(GameMode::CaptureTheFlag, GameMode::Storm));

TEST(Bandwidth, AWaveOfFiveThousandCostsAtMost64KbitInAnySecond) {
    for (const int wave : {9, 10, 11}) {
        // Everyone stays shielded, so the whole wave is fired and has targets to the end.
        VirtualMatch match{
            {.match = {.bots = 7, .mode = GameMode::Storm, .firstWave = wave, .spawnShieldMs = 60'000}},
            arenaOf("hills", builtInWeapons())};
        const VirtualClient& client = match.join(cleanLink, {});
        match.run(13s);
        ASSERT_EQ(client.session->props().wave.value().missiles, 5000);
        double peakKbit = 0;
        double meanKbit = 0;
        std::size_t mostAlive = 0;
        constexpr int waveS = 24;
        for (int second = 0; second < waveS; ++second) {
            const std::uint64_t before = match.network().offered(client.peer).bytesSent;
            match.run(1s);
            const double kbit =
                static_cast<double>(match.network().offered(client.peer).bytesSent - before) / 125;
            peakKbit = std::max(peakKbit, kbit);
            meanKbit += kbit / waveS;
            mostAlive = std::max(mostAlive, poolOf(client).size());
        }
        std::cout << "wave " << wave << ": " << meanKbit << " kbit/s, at most " << peakKbit << "; "
                  << match.host().match().nextProjectileId() << " launched, " << mostAlive << " at once\n";
        EXPECT_GT(mostAlive, 1500U);
        EXPECT_LE(peakKbit, 64);
    }
}

}  // namespace
}  // namespace seeker
