// Each direction of the protocol: a real Host, and a real Session, fed by a script.
#include <array>
#include <cmath>

#include "client/session/session.hpp"
#include "server/host/host.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace seeker::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr Time tickLength = std::chrono::milliseconds{defaultTickMs};
constexpr PeerId firstPeer = 1;
/// A script's first step chooses among these.
const int variantCount = 2 * static_cast<int>(schemeNames().size());

HostOptions variantOf(int variant) {
    const bool isSwarm = variant % variantCount >= variantCount / 2;
    return {.maxPlayers = 3,
            .timeout = 2s,
            .scheme = static_cast<Scheme>(variant % schemeNames().size()),
            .match = {.bots = 2,
                      .hasTurrets = false,
                      .mode = isSwarm ? GameMode::FreeForAll : GameMode::Teams,
                      .scoreLimit = 2,
                      .spawnShieldMs = 0,
                      .swarm = isSwarm ? 5U : 0U},
            .intermission = 100ms};
}

/// What each side of a short match heard, as the targets would replay it.
struct Recording {
    std::vector<Step> toServer;
    std::vector<Step> toClient;
};

Recording recordMatch(int variant, int tickCount) {
    ScriptedTransport serverSide;
    ScriptedTransport clientSide;
    Host host{variantOf(variant), smallArena(), serverSide};
    Session session{{}, clientSide, Time{}};
    serverSide.connect(firstPeer);
    clientSide.connect(firstPeer);
    const auto carry = [](ScriptedTransport& from, ScriptedTransport& to, std::vector<Step>& log,
                          bool isLossy) {
        for (const Step& step : from.takeSent()) {
            if (isLossy && step.kind == Step::Kind::Datagram) continue;
            to.deliver(firstPeer, step);
            log.push_back(step);
        }
        log.push_back({.kind = Step::Kind::Wait});
    };

    Recording recording;
    for (int tick = 1; tick <= tickCount; ++tick) {
        const Time now = tick * tickLength;
        Input controls;
        controls.fire = true;
        controls.flare = tick % 8 == 0;
        controls.weapon = static_cast<WeaponId>(tick / 4 % smallArena()->rules.size());
        session.setControls(controls);
        if (tick == 5) session.say("hello");
        carry(clientSide, serverSide, recording.toServer, false);
        host.receive(now);
        host.tick(now);
        carry(serverSide, clientSide, recording.toClient, tick % 7 == 0);
        session.update(now);
    }
    return recording;
}

/// Three places for peers. The first holds a player who has joined already.
class ServerRig {
public:
    explicit ServerRig(int variant) : host_(variantOf(variant), smallArena(), transport_) {
        transport_.join(firstPeer, "Pilot");
    }

    void play(const Step& step) {
        PeerId& peer = peers_[step.detail % peers_.size()];
        if (step.kind == Step::Kind::Wait) {
            for (int tick = 0; tick <= step.detail % 4; ++tick) runTick();
        } else if (step.kind == Step::Kind::Reconnect) {
            transport_.hangUp(peer);
            transport_.connect(peer = ++lastPeer_);
        } else {
            transport_.deliver(peer, step);
        }
    }

    [[nodiscard]] const Host& host() const { return host_; }

private:
    void runTick() {
        now_ += tickLength;
        host_.receive(now_);
        host_.tick(now_);
        require(host_.admittedCount() <= host_.options().maxPlayers, "the server is never over-full");
        for (const Body& body : host_.match().frame())
            require(isFinite(body.position()), "bodies are somewhere");
        for (const Step& sent : transport_.takeSent()) {
            require(sent.kind != Step::Kind::Reliable || decodeMessage(sent.bytes),
                    "no client can make the server send what another would refuse");
        }
    }

    ScriptedTransport transport_;
    Host host_;
    std::array<PeerId, 3> peers_{firstPeer};
    PeerId lastPeer_ = firstPeer;
    Time now_{};
};

bool runServer(std::string_view input) {
    const std::vector<Step> steps = readScript(input);
    if (steps.empty()) return false;
    ServerRig rig{steps.front().detail};
    for (const Step& step : std::span{steps}.subspan(1)) rig.play(step);
    rig.play({.kind = Step::Kind::Wait});
    return rig.host().totals().refusedPackets == 0;
}

Step reliable(const Message& message, std::uint8_t place = 0) {
    return {Step::Kind::Reliable, place, encodeMessage(message)};
}

Seeds makeServerSeeds() {
    Seeds seeds;
    for (std::uint8_t variant = 0; variant < variantCount; ++variant) {
        // The recording begins with its own greeting.
        std::vector<Step> steps{{.detail = variant}, {.kind = Step::Kind::Reconnect}};
        std::ranges::copy(recordMatch(variant, 16).toServer, std::back_inserter(steps));
        steps.push_back(reliable(DesyncReport{0, 1}));
        seeds.push_back(writeScript(steps));
    }
    seeds.push_back(writeScript({{},
                                 {Step::Kind::Reconnect, 1},
                                 reliable(Hello{.name = "Zoë", .isSpectator = true}, 1),
                                 reliable(Ready{}, 1),
                                 {},
                                 reliable(Say{"¡hola!"}, 1)}));
    return seeds;
}

/// The window takes all this on trust.
void checkScene(const Scene& scene, const Arena& arena) {
    for (const SceneBody& body : scene.bodies) {
        require(isFinite(body.position) && std::isfinite(body.headingDeg), "bodies can be drawn");
        require(body.slot < maxSlots && body.team <= Team::Orange, "bodies have a slot and a team");
    }
    for (const SceneProjectile& projectile : scene.projectiles) {
        require(isFinite(projectile.position) && isFinite(projectile.velocity), "projectiles can be drawn");
        require(projectile.weapon < arena.rules.size(), "projectiles are of a known weapon");
    }
    for (const SceneEffect& effect : scene.effects) {
        require(isFinite(effect.position), "effects can be drawn");
        require(effect.weapon < arena.rules.size(), "effects are of a known weapon");
    }
}

bool runClient(std::string_view input) {
    const std::vector<Step> steps = readScript(input);
    if (steps.empty()) return false;
    ScriptedTransport transport;
    Time now{};
    Session session{{.hasAutopilot = steps.front().detail % 2 == 1}, transport, now};
    transport.connect(firstPeer);
    Input controls;
    controls.fire = true;
    session.setControls(controls);
    for (const Step& step : std::span{steps}.subspan(1)) {
        if (step.kind == Step::Kind::Reliable || step.kind == Step::Kind::Datagram) {
            transport.deliver(firstPeer, step);
            continue;
        }
        // Waits are a tick and more; the other kind serves for frames within a tick.
        now += step.kind == Step::Kind::Wait ? tickLength * (1 + step.detail) : 1ms * step.detail;
        session.update(now);
        if (session.arena()) checkScene(session.buildScene({}), *session.arena());
        require(session.secondsUntil(session.match().standing.endTick.value_or(0)) >= 0, "clocks run down");
        require(session.nextDeadline() > now, "a client never spins");
    }
    return session.state() == SessionState::Playing && session.stats().refusedPackets == 0;
}

Seeds makeClientSeeds() {
    Seeds seeds;
    for (std::uint8_t variant = 0; variant < variantCount; ++variant) {
        for (const int tickCount : {12, 30}) {
            std::vector<Step> steps = recordMatch(variant, tickCount).toClient;
            steps.insert(steps.begin(), {.detail = static_cast<std::uint8_t>(tickCount / 30)});
            steps.push_back(reliable(KillNotice{{Kill{0, 1, 0}}}));
            steps.push_back({.kind = Step::Kind::Wait, .detail = 3});
            seeds.push_back(writeScript(steps));
        }
    }
    return seeds;
}

}  // namespace

const Target serverTarget{"server", runServer, makeServerSeeds};
const Target clientTarget{"client", runClient, makeClientSeeds};

}  // namespace seeker::fuzz
