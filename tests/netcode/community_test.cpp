// What surrounds the fight: passwords, chat, spectators and the next match.
#include <iostream>

#include "tests/netcode/scenes.hpp"

namespace seeker {
namespace {

class Password : public testing::Test {
protected:
    const Session& tryToJoin(const std::string& password) {
        const VirtualClient& client = match.join(cleanLink, {.password = password});
        match.run(1s);
        return *client.session;
    }

    VirtualMatch match{{.password = "open sesame"}, arenaOf("flat", builtInWeapons())};
};

TEST_F(Password, TheRightOneAdmitsAndTheOthersAreToldWhy) {
    EXPECT_EQ(tryToJoin("open sesame").state(), SessionState::Playing);
    EXPECT_EQ(tryToJoin("open sesamE").endReason(), "Wrong password.");
    const Session& without = tryToJoin("");
    EXPECT_EQ(without.endReason(), "This server needs a password.");
    EXPECT_TRUE(without.wasAskedForPassword());
    EXPECT_EQ(without.arena(), nullptr);
}

TEST(PasswordGate, ARecordedAnswerFitsNoOtherChallenge) {
    PasswordGate gate;
    gate.setPassword("secret");
    const Challenge first = gate.challenge();
    const Answer recorded{prove(stretchPassword("secret", first.salt), first.nonce)};

    EXPECT_EQ(gate.judge(first, recorded, "a", {}), std::nullopt);
    EXPECT_EQ(gate.judge(gate.challenge(), recorded, "a", {}), "Wrong password.");
}

TEST(PasswordGate, LimitsGuessesByAddressAndOverall) {
    PasswordGate gate;
    gate.setPassword("secret");
    const Challenge challenge = gate.challenge();
    const Answer right{prove(stretchPassword("secret", challenge.salt), challenge.nonce)};

    for (int guess = 0; guess < 5; ++guess) EXPECT_EQ(gate.judge(challenge, {}, "a", 1s), "Wrong password.");
    EXPECT_EQ(gate.judge(challenge, right, "a", 4s), "Too many wrong passwords. Try again in 7 s.");
    EXPECT_EQ(gate.judge(challenge, right, "b", 4s), std::nullopt);
    EXPECT_EQ(gate.judge(challenge, right, "a", 11s), std::nullopt);

    int judged = 0;
    for (int address = 0; address < 1000; ++address) {
        if (gate.judge(challenge, {}, std::to_string(address), 60s) == "Wrong password.") ++judged;
    }
    EXPECT_EQ(judged, 200);
}

TEST(Chat, ReachesEveryoneAsPlainTextAndIsRateLimited) {
    VirtualMatch match{emptyMatch(), arenaOf("flat", builtInWeapons())};
    const VirtualClient& reader = match.join(cleanLink, {});
    match.run(1s);
    const VirtualClient& talker = match.join(cleanLink, {.name = "{0}%n"});
    match.run(1s);

    talker.session->say("h\xC3\xA9 {}\x1B\xFF\n%s");
    for (int line = 0; line < 30; ++line) talker.session->say("spam");
    match.run(1s);

    const std::vector<ChatLine> lines = reader.session->takeChat();
    ASSERT_EQ(lines.size(), 1U + 5U);
    EXPECT_EQ(lines[0].text, "{0}%n joined.");
    EXPECT_EQ(lines[1].name, "{0}%n");
    EXPECT_EQ(lines[1].text, "h\xC3\xA9 {}%s");
    EXPECT_EQ(talker.session->takeChat().back().text, "You are chatting too fast; that line was not sent.");
}

TEST(Chat, ALongLineIsCutAtTwoHundredCharactersNotBytes) {
    VirtualMatch match{emptyMatch(), arenaOf("flat", builtInWeapons())};
    const VirtualClient& talker = match.join(cleanLink, {});
    match.run(1s);
    const std::string rocket = "\xF0\x9F\x9A\x80";
    std::string longest;
    for (int count = 0; count < 200; ++count) longest += rocket;

    talker.session->say(longest + rocket);
    match.run(1s);

    EXPECT_EQ(talker.session->takeChat().back().text, longest);
}

TEST(Spectator, SeesTheWholeFightAndHasNoShip) {
    VirtualMatch match{{.match = {.bots = 6}}, arenaOf("hills", builtInWeapons())};
    const VirtualClient& watcher = match.join(cleanLink, {.name = "Eye", .isSpectator = true});
    match.run(2s);

    match.measure(20s);

    expectPerfect(watcher);
    EXPECT_EQ(watcher.session->roster().size(), 6U);
    EXPECT_EQ(watcher.session->match().spectators, std::vector<std::string>{"Eye"});
    const Scene& scene = watcher.session->buildScene({});
    EXPECT_EQ(scene.ownSlot, noSlot);
    EXPECT_FALSE(scene.bodies.empty());
}

TEST(Scoreboard, ShowsEachPlayersPing) {
    VirtualMatch match{emptyMatch(), arenaOf("flat", builtInWeapons())};
    const VirtualClient& near = match.join(LinkSpec::bothWays({.delay = 10ms}), {});
    match.join(LinkSpec::bothWays({.delay = 100ms}), {});

    match.run(5s);

    EXPECT_NEAR(near.session->roster().at(0).pingMs, 20, 3);
    EXPECT_NEAR(near.session->roster().at(1).pingMs, 200, 3);
}

TEST(Rotation, ShowsTheResultAndGoesOnToTheNextMapWithoutReconnecting) {
    const auto hills = arenaOf("hills", builtInWeapons());
    VirtualMatch match{{.match = {.timeLimitS = 5}, .rotation = {hills, arenaOf("canyon", builtInWeapons())}},
                       hills};
    const VirtualClient& client = match.join(cleanLink, {});
    match.run(3s);
    EXPECT_NEAR(client.session->secondsUntil(client.session->match().standing.endTick.value()), 2, 0.2);

    match.run(3s);
    EXPECT_TRUE(client.session->match().standing.isOver);
    EXPECT_EQ(client.session->match().next.value().mapName, "canyon");
    match.run(9s);
    EXPECT_EQ(client.session->state(), SessionState::Playing);
    EXPECT_EQ(client.session->arena()->mapName, "canyon");
    EXPECT_FALSE(client.session->match().standing.isOver);
    match.run(13s);

    EXPECT_EQ(client.session->arena()->mapName, "hills");
}

TEST(Rotation, ALossyTeamFightWithFlaresAndMapChangesStaysExact) {
    const auto hills = arenaOf("hills", builtInWeapons());
    VirtualMatch match{
        {.match = {.bots = 11, .botSkill = BotSkill::Hard, .mode = GameMode::Teams, .scoreLimit = 15},
         .rotation = {hills, arenaOf("canyon", builtInWeapons())}},
        hills};
    const VirtualClient& client = match.join(badLink, autopilot);
    match.join(badLink, {}).session->setControls({.turn = 5, .flare = true});
    std::size_t decoyed = 0;
    match.onTick = [&] { decoyed += match.host().match().events().retargets.size(); };
    match.run(3s);

    match.measure(10min);

    expectExactDespiteLoss(client);
    EXPECT_EQ(match.host().totals().desyncs, 0U);
    EXPECT_GT(decoyed, 20U);
    EXPECT_GT(client.session->stats().epochs, 3U);
    const Accuracy accuracy = client.meter.result();
    std::cout << "exact " << accuracy.exactShare << ", missing " << accuracy.missingShare << ", ghosts "
              << accuracy.ghostShare << ", decoyed " << decoyed << ", matches "
              << client.session->stats().epochs << '\n';
}

}  // namespace
}  // namespace seeker
