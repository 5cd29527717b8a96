// Random matches with random mishaps, in virtual time. RapidCheck shrinks a failure to the fewest mishaps.
// SEEKER_SOAK_HOURS sets the length, and SEEKER_SOAK_SEED the first seed.
#include <fmt/format.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <iostream>

#include "shared/link/link_parser.hpp"
#include "tests/netcode/scenes.hpp"
#include "tests/support/one_of.hpp"
#include "tests/support/schemes.hpp"

namespace seeker {
namespace {

constexpr std::size_t maxClients = 4;
/// A client may hold a launch, a state, an explosion and a tombstone of each.
constexpr std::size_t kindsOfNews = 4;

Weapon randomWeapon(Random& random) {
    const std::uint32_t steering = random.below(3);
    const float bandLowM = random.between(-2, 20);
    return {.name = "random",
            .muzzleVelocity = oneOf(random, {0.F, 40.F, 120.F, 400.F}),
            .velInheritFactor = oneOf(random, {0.F, 1.F}),
            .lifetimeMs = oneOf(random, {50, 700, 3000, 9000}),
            .armingDelayMs = oneOf(random, {0, 0, 500, 8000}),
            .isBallistic = random.chance(0.4),
            .gravityMod = random.between(-0.5F, 3),
            .bounceElasticity = random.between(0, 1),
            .isGuided = steering == 1,
            .precision = oneOf(random, {5.F, 20.F, 50.F, 100.F}),
            .trackDelayMs = oneOf(random, {0, 40, 700}),
            .isHeatSeeking = steering == 2,
            .relockDelayMs = oneOf(random, {0, 250, 1000}),
            .isTerrainFollowing = random.chance(0.5),
            .minTerrainHeightM = bandLowM,
            .maxTerrainHeightM = bandLowM + oneOf(random, {0.F, 50.F}),
            .directDamage = random.between(0, 120),
            .radiusDamage = random.between(0, 60),
            .damageRadiusM = random.between(0, 60),
            .reloadTimeMs = oneOf(random, {100, 1000})};
}

std::shared_ptr<const Arena> randomArena(Random& random) {
    static const std::array terrains{loadMap({.nameOrFile = "flat"}), loadMap({.nameOrFile = "hills"}),
                                     loadMap({.nameOrFile = "canyon"})};
    std::vector<Weapon> weapons = random.chance(0.5) ? builtInWeapons() : std::vector<Weapon>{};
    for (std::uint32_t count = random.below(3); count < 3; ++count)
        weapons.insert(weapons.begin(), randomWeapon(random));
    return std::make_shared<const Arena>("soak", terrains[random.below(3)], weapons,
                                         oneOf(random, {16, 32, 32, 32, 100}));
}

/// A counter's start: 0, or a little before a wrap.
std::int64_t nearWrap(Random& random, int bits) {
    return random.chance(0.3) ? 0 : (std::int64_t{1} << bits) - 1 - random.below(2000);
}

MatchRules randomRules(Random& random) {
    return {.bots = oneOf(random, {1, 4, 8, 20}),
            .hasTurrets = random.chance(0.5),
            .mode = oneOf(random,
                          {GameMode::FreeForAll, GameMode::Teams, GameMode::CaptureTheFlag, GameMode::Storm}),
            .hasPickups = random.chance(0.5),
            .firstWave = oneOf(random, {1, 4, 5}),
            .hasLobby = random.chance(0.1),
            .swarm = oneOf<std::size_t>(random, {0, 0, 30, 300}),
            .seed = random.next(),
            .firstTick = nearWrap(random, oneOf(random, {16, 32})),
            .firstProjectileId = static_cast<ProjectileId>(nearWrap(random, 32)),
            .firstLife = oneOf<std::uint16_t>(random, {0, 0xFFFD})};
}

Scheme randomScheme(Random& random) {
    return oneOf(random, {schemes::full, schemes::torque, schemes::delta, schemes::reckoning, schemes::replay,
                          schemes::replay, schemes::replay});
}

LinkSpec randomLink(Random& random) {
    return parseLink(
        oneOf(random, {"none", "wifi", "mobile", "delay 50ms 10ms loss 5% duplicate 1%",
                       "delay 400ms 350ms loss 30% duplicate 20%", "delay 80ms loss gemodel 5% 10%",
                       "delay 30ms reorder 30%", "delay 20ms rate 64kbit limit 20", "loss 100%",
                       "down loss 100% up delay 10ms", "down delay 10ms up loss 100%"}));
}

HostOptions randomOptions(Random& random) {
    return {.timeout = 1h,
            .scheme = randomScheme(random),
            .rateKbit = oneOf(random, {0, 20000}),
            .sending = {.tuning = {.thresholdM = 0.01},
                        .trackCopies = oneOf(random, {SendOptions::automatic, SendOptions::automatic, 1, 5}),
                        .ticksPerUpdate = oneOf(random, {1, 1, 1, 3})},
            .match = randomRules(random),
            .firstSequence = nearWrap(random, oneOf(random, {24, 32})),
            .firstEpoch = oneOf<std::uint16_t>(random, {0, 126, 0xFFFE})};
}

class Soak {
public:
    explicit Soak(Random random) : match_{randomOptions(random), randomArena(random)} {
        clients_.push_back(&match_.join(cleanLink, autopilot));
        match_.onTick = [this] { checkQueues(); };
        match_.run(1s);
    }

    void suffer(Random random) {
        VirtualClient& client = *clients_[random.below(static_cast<std::uint32_t>(clients_.size()))];
        const std::uint32_t kind = random.below(18);
        if (kind < 5) {
            match_.network().setLink(client.peer, randomLink(random));
        } else if (kind < 7 && clients_.size() < maxClients) {
            const SessionOptions options{
                .isSpectator = random.chance(0.2), .hasAutopilot = true, .autopilotSeed = random.next()};
            clients_.push_back(&match_.join(randomLink(random), options));
            clients_.back()->clockPpm = random.between(-500, 500);
        } else if (kind == 7 && &client != clients_[0]) {
            client.session->leave(match_.now());
        } else if (kind == 8) {
            match_.host().setScheme(randomScheme(random));
        } else if (kind == 9) {
            const auto venue = std::make_shared<const Venue>(randomArena(random));
            match_.host().changeMatch(match_.now(), venue, randomRules(random));
        } else if (kind == 10) {
            match_.stallServer(fromMs(random.between(50, 3000)));
        } else if (kind == 11) {
            match_.network().changeAddress(client.peer, random.chance(0.5));
        } else if (kind == 12) {
            const HostOptions options = randomOptions(random);
            match_.restartServer(options, randomArena(random));
        } else if (kind == 13) {
            match_.network().setDatagramLimit(client.peer,
                                              oneOf<std::size_t>(random, {548, 800, maxDatagramBytes}));
        } else if (kind == 14) {
            damageDatagrams(oneOf(random, {0.0, 0.02, 0.3}), random.next());
        } else if (kind == 15) {
            match_.host().setPaused(match_.now(), random.chance(0.7));
        } else if (kind == 16) {
            client.session->changeTeam();
            client.session->toggleReady();
        } else {
            client.isStalled = true;
        }
        match_.run(fromMs(oneOf(random, {1.F, 100.F, 2000.F, 6000.F, 12000.F})));
        client.isStalled = false;
        forgetEnded();
    }

    void expectConvergence() {
        for (const VirtualClient* client : clients_) match_.network().setLink(client->peer, cleanLink);
        match_.network().setFilter({});
        match_.host().setPaused(match_.now(), false);
        // A storm may end at any time, and clients are not judged while they join the next.
        HostOptions options = match_.host().options();
        options.intermission = 1h;
        match_.host().setOptions(options);
        if (options.sending.ticksPerUpdate > 1) {
            // Between rarer updates a flight need not be exact, but it must be there.
            settle();
            for (const VirtualClient* client : clients_) {
                RC_ASSERT(client->meter.result().missingShare == 0.0);
                RC_ASSERT(client->meter.result().ghostShare == 0.0);
            }
            options.sending.ticksPerUpdate = 1;
            match_.host().setOptions(options);
        }
        settle();

        RC_ASSERT(match_.host().totals().desyncs == 0U);
        // Only one who left unheard may still have a seat.
        RC_ASSERT(static_cast<std::size_t>(match_.host().admittedCount()) <= clients_.size() + endedCount_);
        for (const VirtualClient* client : clients_) {
            const Session& session = *client->session;
            const Accuracy accuracy = client->meter.result();
            RC_LOG(fmt::format("client {}: {} at {} kbit/s, {} ms a tick, {} projectile ticks\n",
                               client->peer, nameOf(session.stats().scheme), match_.host().options().rateKbit,
                               match_.host().match().arena().tickMs, accuracy.alive));
            RC_ASSERT(session.state() == SessionState::Playing);
            RC_ASSERT(session.stats().desyncs + session.stats().refusedPackets == 0U);
            RC_ASSERT(accuracy.missingShare == 0.0);
            RC_ASSERT(accuracy.ghostShare == 0.0);
            RC_ASSERT(accuracy.errorP99M < 0.015);
            RC_ASSERT(accuracy.exactShare == 1.0 || accuracy.alive == 0U ||
                      rowOf(session.stats().scheme).facts.guideForm == StateForm::Coded);
            RC_ASSERT(client->displayDelayMs < 70.0 + 2 * session.arena()->tickMs);
            RC_ASSERT(match_.network().server().reliableBacklog(client->peer) < 1000U);
            // On a clean link, that is down to a round trip's worth.
            RC_ASSERT(match_.host().connections().at(client->peer).feed->queuedCount() <
                      15 * (mostAlive_ + 10));
            // The client remembers ended flights for most of the kept ticks, and nothing older.
            RC_ASSERT(session.replica()->replay().heldCount() <
                      (mostAlive_ + 10) * Horizons{session.arena()->tickMs}.kept);
            expectSameBodies(session);
        }
    }

    [[nodiscard]] Time played() const { return match_.now(); }

private:
    void settle() {
        match_.run(15s);
        forgetEnded();
        match_.measure(2s);
    }

    void damageDatagrams(double share, std::uint64_t seed) {
        match_.network().setFilter(
            [share, random = Random{seed}](PeerId, bool, std::vector<std::uint8_t>& bytes) mutable {
                if (!random.chance(share)) return true;
                const std::size_t place = random.below(static_cast<std::uint32_t>(bytes.size()));
                bytes[place] ^= 1U << random.below(8);
                if (random.chance(0.2)) bytes.resize(place);
                return true;
            });
    }

    void expectSameBodies(const Session& session) {
        const Frame truth = match_.host().match().frame();
        const Tick tick = match_.host().match().tick();
        match_.run(200ms);
        const Frame* received = session.replica()->tracks().find(tick);
        const bool hasTheSameBodies = received != nullptr && *received == truth;
        RC_ASSERT(hasTheSameBodies);
        RC_ASSERT(session.match().standing.mode == match_.host().match().standing().mode);
        RC_ASSERT(session.props().flags.size() == match_.host().match().props().flags.size());
    }

    /// A client may leave, or give up on joining over a dead link. Nothing else may end one.
    void forgetEnded() {
        std::erase_if(clients_, [this](const VirtualClient* client) {
            if (client->session->state() != SessionState::Ended) return false;
            RC_ASSERT(client->session->endReason().empty() || client->session->serverName().empty());
            match_.remove(*client);
            ++endedCount_;
            return true;
        });
    }

    /// At worst every projectile is in flight, or waiting, once for each tick that is kept.
    void checkQueues() {
        const Match& truth = match_.host().match();
        mostAlive_ = std::max(mostAlive_, truth.projectiles().size() + truth.events().explosions.size());
        const std::size_t maxHeldRecords = (mostAlive_ + 10) * Horizons{truth.arena().tickMs}.kept;
        for (const auto& [peer, connection] : match_.host().connections()) {
            if (connection.feed && connection.feed->queuedCount() > maxHeldRecords)
                RC_FAIL(
                    fmt::format("the server holds {} records, {} of them in flight, for {} projectiles under "
                                "{} at {} ms a tick",
                                connection.feed->queuedCount(), connection.feed->deliveries().cargoInFlight(),
                                mostAlive_, nameOf(connection.feed->scheme()), truth.arena().tickMs));
        }
        for (const VirtualClient* client : clients_) {
            const Replica* replica = client->session->replica();
            if (replica != nullptr && replica->replay().heldCount() > kindsOfNews * maxHeldRecords)
                RC_FAIL("a client queue grew");
        }
    }

    VirtualMatch match_;
    std::vector<VirtualClient*> clients_;
    std::size_t mostAlive_ = 0;
    std::size_t endedCount_ = 0;
};

double fromEnvironment(const char* name, double otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stod(text) : otherwise;
}

TEST(LongRun, EveryClientConvergesOnceItsLinkIsClean) {
    const Time wanted = fromMs(fromEnvironment("SEEKER_SOAK_HOURS", 0.5) * 3'600'000);
    Time played{};
    std::size_t matches = 0;
    std::size_t mishaps = 0;
    const auto anySeed =
        rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
    const auto property = [&] {
        Soak soak{Random{*anySeed}};
        for (const std::uint64_t mishap : *rc::gen::container<std::vector<std::uint64_t>>(anySeed)) {
            soak.suffer(Random{mishap});
            ++mishaps;
        }
        soak.expectConvergence();
        played += soak.played();
        ++matches;
    };

    for (auto seed = static_cast<std::uint64_t>(fromEnvironment("SEEKER_SOAK_SEED", 1)); played < wanted;
         ++seed) {
        rc::detail::TestParams parameters;
        parameters.seed = seed;
        parameters.maxSuccess = 5;
        parameters.maxSize = 60;
        const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
        if (result.is<rc::detail::SuccessResult>()) continue;
        rc::detail::printResultMessage(result, std::cerr);
        FAIL() << "to see it again, set SEEKER_SOAK_SEED=" << seed;
    }
    std::cout << fmt::format("{:.1f} virtual hours, {} matches, {} mishaps\n", toMs(played) / 3'600'000,
                             matches, mishaps);
}

}  // namespace
}  // namespace seeker
