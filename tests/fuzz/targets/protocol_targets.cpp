// Each direction of the protocol: a real Host, and a real Session, fed by a script.
#include <array>
#include <cmath>

#include "client/session/session.hpp"
#include "server/host/host.hpp"
#include "tests/fuzz/targets/far_end.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace seeker::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr Time tickLength = std::chrono::milliseconds{defaultTickMs};
constexpr PeerId firstPeer = 1;
/// In a step's detail: it arrives as it is, past the seal; or a new peer begins without keys.
constexpr std::uint8_t unsealed = 32;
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
struct Transcript {
    std::vector<Step> toServer;
    std::vector<Step> toClient;
};

void greet(Session& session, FarEnd& server) {
    server.near().connect(firstPeer);
    session.update({});
    require(server.takeSent().empty() && server.sealedPeer() == firstPeer, "a client greets first");
    session.update({});
}

Transcript recordMatch(int variant, int tickCount) {
    FarEnd serverSide;
    FarEnd clientSide;
    Host host{variantOf(variant), smallArena(), serverSide.near()};
    Session session{{}, clientSide.near(), Time{}};
    serverSide.greet(host, firstPeer, {});
    greet(session, clientSide);
    const auto carry = [](FarEnd& from, FarEnd& to, std::vector<Step>& log, bool isLossy) {
        for (Step& step : from.takeSent()) {
            // An empty one keeps the numbers of the rest.
            if (isLossy && step.kind == Step::Kind::Datagram) step.bytes.clear();
            to.deliver(firstPeer, step);
            log.push_back(step);
        }
        log.push_back({.kind = Step::Kind::Wait});
    };

    Transcript transcript;
    for (int tick = 1; tick <= tickCount; ++tick) {
        const Time now = tick * tickLength;
        Input controls;
        controls.fire = true;
        controls.flare = tick % 8 == 0;
        controls.weapon = static_cast<WeaponId>(tick / 4 % smallArena()->rules.size());
        session.setControls(controls);
        if (tick == 5) session.say("hello");
        carry(clientSide, serverSide, transcript.toServer, false);
        host.receive(now);
        host.tick(now);
        carry(serverSide, clientSide, transcript.toClient, tick % 7 == 0);
        session.update(now);
    }
    return transcript;
}

/// Three places for peers. The first holds a player who has joined already.
class ServerRig {
public:
    explicit ServerRig(int variant) : host_(variantOf(variant), smallArena(), clients_.near()) {
        clients_.join(host_, firstPeer, "Pilot");
    }

    void play(const Step& step) {
        PeerId& peer = peers_[step.detail % unsealed % peers_.size()];
        const bool isSealed = (step.detail & unsealed) == 0;
        if (step.kind == Step::Kind::Wait) {
            for (int tick = 0; tick <= step.detail % 4; ++tick) runTick(isSealed ? tickLength : 1s);
        } else if (step.kind == Step::Kind::Reconnect) {
            clients_.near().hangUp(std::exchange(peer, ++lastPeer_));
            isSealed ? clients_.greet(host_, peer, now_) : clients_.near().connect(peer);
        } else if (isSealed) {
            clients_.deliver(peer, withTrueToken(step));
        } else {
            clients_.near().deliver(peer, step);
        }
    }

    [[nodiscard]] const Host& host() const { return host_; }

private:
    /// No search would find a token, so a Join's first byte of it picks one of those that were given out.
    [[nodiscard]] Step withTrueToken(Step step) const {
        std::optional<Message> message = decodeMessage(step.bytes);
        Join* const join = message ? std::get_if<Join>(&*message) : nullptr;
        if (join == nullptr || !join->token || join->token->front() >= tokens_.size()) return step;
        join->token = tokens_[join->token->front()];
        step.bytes = encodeMessage(*join);
        return step;
    }

    void runTick(Time length) {
        now_ += length;
        host_.receive(now_);
        host_.tick(now_);
        require(host_.admittedCount() <= host_.options().maxPlayers, "the server is never over-full");
        for (const Body& body : host_.match().frame())
            require(isFinite(body.position()), "bodies are somewhere");
        for (const Step& sent : clients_.takeSent()) {
            if (sent.kind != Step::Kind::Reliable) continue;
            const std::optional<Message> message = decodeMessage(sent.bytes);
            require(message.has_value(), "no client can make the server send what another would refuse");
            if (const auto* welcome = std::get_if<Welcome>(&*message)) tokens_.push_back(welcome->token);
        }
        const auto ships = std::ranges::count(host_.match().roster(), false, &PlayerRecord::isBot);
        require(ships <= host_.admittedCount(), "every player's ship has a player");
    }

    FarEnd clients_;
    Host host_;
    std::vector<SeatToken> tokens_;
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
        // The transcript begins with its own Join.
        std::vector<Step> steps{{.detail = variant}, {.kind = Step::Kind::Reconnect}};
        std::ranges::copy(recordMatch(variant, 16).toServer, std::back_inserter(steps));
        steps.push_back(reliable(DesyncReport{0, 1}));
        seeds.push_back(writeScript(steps));
    }
    seeds.push_back(writeScript({{},
                                 {Step::Kind::Reconnect, 1},
                                 reliable(Join{.name = "Zoë", .isSpectator = true}, 1),
                                 reliable(Ready{}, 1),
                                 {},
                                 reliable(Say{"¡hola!"}, 1),
                                 reliable(Wish{true, Team::Orange, {0, GameMode::Teams}})}));
    for (const bool isRedial : {false, true}) {
        const Step longWait{Step::Kind::Wait, unsealed + 1};
        const Step claim = reliable(Join{"Pilot", false, SeatToken{}, isRedial});
        seeds.push_back(writeScript({{},
                                     {},
                                     {Step::Kind::Reconnect},
                                     claim,
                                     longWait,
                                     reliable(Ready{}),
                                     longWait,
                                     longWait,
                                     {Step::Kind::Reconnect},
                                     claim,
                                     reliable(Ready{}),
                                     {},
                                     reliable(Farewell{})}));
    }
    seeds.push_back(
        writeScript({{}, {Step::Kind::Reconnect, unsealed + 1}, reliable(Hello{.key = {9}}, unsealed + 1)}));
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
    FarEnd server;
    Time now{};
    Session session{{.hasAutopilot = steps.front().detail % 2 == 1}, server.near(), now};
    if ((steps.front().detail & unsealed) == 0) {
        greet(session, server);
    } else {
        server.near().connect(firstPeer);
    }
    Input controls;
    controls.fire = true;
    session.setControls(controls);
    for (const Step& step : std::span{steps}.subspan(1)) {
        if (step.kind == Step::Kind::Reliable || step.kind == Step::Kind::Datagram) {
            const PeerId peer = std::max(server.sealedPeer(), firstPeer);
            (step.detail & unsealed) == 0 ? server.deliver(peer, step) : server.near().deliver(peer, step);
            continue;
        }
        // Waits are a tick and more; the other kind serves for frames within a tick.
        now += step.kind == Step::Kind::Wait ? tickLength * (1 + step.detail) : 1ms * step.detail;
        session.update(now);
        for (const Step& sent : server.takeSent())
            require(sent.kind != Step::Kind::Reliable || decodeMessage(sent.bytes),
                    "a client sends only what decodes");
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
            steps.push_back(reliable(PingNotice{{Ping{0, 80}}}));
            const Props props{
                {Pickup{}}, {TeamFlag{}, TeamFlag{.team = Team::Orange}}, {Beacon{}}, Wave{.weapons = {0}}};
            steps.push_back(reliable(PropsNotice{props, {Feat{}}}));
            steps.push_back(reliable(Ballot{.maps = {{"pit", 1}}, .own = {0, GameMode::Storm}}));
            steps.push_back({.kind = Step::Kind::Wait, .detail = 3});
            seeds.push_back(writeScript(steps));
        }
    }
    // It is sent away, calls again, and plays on.
    const std::vector<Step> visit = recordMatch(0, 12).toClient;
    std::vector<Step> steps{{}};
    std::ranges::copy(visit, std::back_inserter(steps));
    steps.push_back(reliable(Hearing{false}));
    steps.push_back(reliable(ComeBack{"Back soon."}));
    steps.insert(steps.end(), 5, {.kind = Step::Kind::Wait, .detail = 9});
    std::ranges::copy_if(visit, std::back_inserter(steps), [](const Step& step) {
        return step.kind != Step::Kind::Reliable ||
               !std::holds_alternative<MapPiece>(*decodeMessage(step.bytes));
    });
    seeds.push_back(writeScript(steps));
    return seeds;
}

}  // namespace

const Target serverTarget{"server", runServer, makeServerSeeds};
const Target clientTarget{"client", runClient, makeClientSeeds};

}  // namespace seeker::fuzz
