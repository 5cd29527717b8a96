#include "client/lab/experiment/trial.hpp"

#include <fmt/core.h>

#include "client/lab/experiment/recorded_match.hpp"
#include "client/lab/measure/series.hpp"
#include "shared/link/jain_index.hpp"
#include "shared/sim/random.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

/// For the clocks to settle, after the ramp and after joining.
constexpr Time settlingTime = 2s;
/// For the congestion window to open, which takes longer than that on a long link.
constexpr int settlingRoundTrips = 16;
constexpr Time longestJoin = 120s;

struct Entrant {
    std::string name;
    std::size_t group = 0;
    const VirtualClient* client = nullptr;
    bool hasJoined = false;
};

std::vector<Entrant> entrantsOf(const RunPlan& plan) {
    std::vector<Entrant> entrants;
    for (std::size_t group = 0; group < plan.groups.size(); ++group) {
        for (int member = 0; member < plan.groups[group].count; ++member)
            entrants.push_back({fmt::format("Client {}", entrants.size() + 1), group});
    }
    return entrants;
}

/// A server serves its clients in the order that they joined, which favours the first behind a bottleneck.
/// Drawn by lot, that order is no group's advantage.
std::vector<std::size_t> joiningOrder(std::size_t count, std::uint64_t seed) {
    Random lots{~seed};
    std::vector<std::size_t> order;
    for (std::uint32_t index = 0; index < count; ++index)
        order.insert(order.begin() + lots.below(index + 1), index);
    return order;
}

/// Two groups in a team match are its two teams.
HostOptions hostOptionsFor(const RunPlan& plan, const std::vector<Entrant>& entrants) {
    HostOptions options = plan.host.options;
    if (plan.groups.size() != 2) return options;
    for (const Entrant& entrant : entrants)
        options.fixedTeams[entrant.name] = entrant.group == 0 ? Team::Blue : Team::Orange;
    return options;
}

/// Gives every client the run's facts, and adds their tallies up.
RunResult sumUp(std::vector<ClientResult>& clients, std::size_t groupCount, RunFacts facts) {
    JainIndex fairness;
    for (const ClientResult& client : clients) {
        facts.kills += client.tally.kills;
        facts.deliveredKbitS += client.tally.deliveredBytes * 8 / client.tally.measuredMs;
        fairness.add(client.tally.deliveredBytes);
    }
    facts.jainIndex = fairness.value();

    RunResult result{.groups = std::vector<Tally>(groupCount)};
    for (ClientResult& client : clients) {
        client.tally.run = facts;
        result.status = std::max(result.status, client.status);
        result.allClients += client.tally;
        result.groups[client.group] += client.tally;
    }
    result.firstClient = clients.front().tally;
    return result;
}

class TrialRunner {
public:
    TrialRunner(const RunPlan& plan, const std::function<bool()>& shouldStop)
        : plan_(plan),
          shouldStop_(shouldStop),
          entrants_(entrantsOf(plan)),
          match_(hostOptionsFor(plan, entrants_), plan.host.arena) {
        if (plan.recording) recorded_.emplace(*plan.recording, match_.host());
        if (plan.bottleneck) match_.network().shareDownstream(*plan.bottleneck, plan.crossBitsPerSecond);
        const std::uint64_t seed = plan.host.options.match.seed;
        for (const std::size_t index : joiningOrder(entrants_.size(), seed)) {
            Entrant& entrant = entrants_[index];
            const ClientGroup& group = plan.groups[entrant.group];
            entrant.client = &match_.join(group.link, {.name = entrant.name,
                                                       .isSpectator = recorded_.has_value(),
                                                       .hasAutopilot = !recorded_,
                                                       .autopilotSeed = seed * maxShips + index + 1,
                                                       .autopilotSkill = group.skill,
                                                       .techniques = group.techniques});
        }
    }

    std::optional<Trial> run() {
        const Time startedAt = recorded_ ? gatherClients() : Time{};
        warmUp(startedAt);
        const double warmupS = toMs(match_.now() - startedAt) / 1000;
        std::vector<std::string> names;
        for (const Entrant& entrant : entrants_) {
            // A recorded pilot may have the name of one who only watches.
            names.push_back(recorded_ ? "" : entrant.name);
            meters_.emplace_back(match_, *entrant.client);
        }
        FightLog fight{names};
        measure(fight);
        if (shouldStop_()) return std::nullopt;

        Trial trial{.events = fight.takeEvents(),
                    .seriesCsv = seriesCsv(samples_, entrants_.front().client->meter)};
        for (std::size_t index = 0; index < entrants_.size(); ++index) {
            trial.clients.push_back(
                {entrants_[index].group, statusOf(entrants_[index]), meters_[index].tally()});
            trial.clients.back().tally += fight.outcomesOf(index);
        }
        trial.result = sumUp(trial.clients, plan_.groups.size(),
                             {.warmupS = warmupS, .matchesEnded = static_cast<double>(fight.matchesEnded())});
        return trial;
    }

private:
    /// Runs to just after the server's next tick. Returns false instead if asked to stop.
    bool step() {
        if (shouldStop_()) return false;
        match_.run(match_.now() == Time{} ? VirtualMatch::step : plan_.host.arena->tickLength());
        for (Entrant& entrant : entrants_) {
            if (entrant.client->session->state() == SessionState::Playing) entrant.hasJoined = true;
        }
        return true;
    }

    void runUntil(Time end) {
        while (match_.now() < end && step()) continue;
    }

    [[nodiscard]] double longestMs(const std::function<double(const VirtualClient&)>& msOf) const {
        double longest = 0;
        for (const Entrant& entrant : entrants_) longest = std::max(longest, msOf(*entrant.client));
        return longest;
    }

    /// Holds a recorded match back until all are there to see its first tick. Returns when that is.
    Time gatherClients() {
        Host& host = match_.host();
        const auto isIn = [](const auto& each) { return each.second.phase == Connection::Phase::Playing; };
        host.setPaused(match_.now(), true);
        while (step() && std::ranges::count_if(host.connections(), isIn) < std::ssize(entrants_) &&
               match_.now() < longestJoin)
            continue;
        host.setPaused(match_.now(), false);
        return match_.now() + plan_.host.arena->tickLength() - VirtualMatch::step;
    }

    void warmUp(Time startedAt) {
        step();
        if (plan_.warmup) return runUntil(startedAt + *plan_.warmup);
        const auto isJoining = [](const Entrant& entrant) {
            return entrant.client->session->state() < SessionState::Playing;
        };
        while (std::ranges::any_of(entrants_, isJoining) && match_.now() < longestJoin && step()) continue;
        const MatchRules& rules = plan_.host.options.match;
        const Arena& arena = *plan_.host.arena;
        const Time ramp =
            arena.tickLength() * (rules.swarm > 0 ? arena.rules[rules.swarmWeapon].lifetimeTicks : 0);
        const Time loadedAt = std::max(ramp, match_.now());
        runUntil(loadedAt + settlingTime);
        const double roundTripMs =
            longestMs([](const VirtualClient& client) { return client.session->stats().roundTripMs; });
        runUntil(loadedAt + fromMs(settlingRoundTrips * roundTripMs));
    }

    void measure(FightLog& fight) {
        const bool isSwarm =
            recorded_ ? plan_.recording->header().facts.isSwarm : plan_.host.options.match.swarm > 0;
        match_.startMeters();
        match_.onStep = [this] {
            for (ClientMeter& meter : meters_) meter.onStep();
        };
        for (const Time end = match_.now() + plan_.duration.value(); match_.now() < end && step();) {
            if (!isSwarm) fight.record(match_.host().match().view());
            samples_.push_back(meters_.front().onTick());
            for (std::size_t index = 1; index < meters_.size(); ++index) meters_[index].onTick();
        }
        match_.onStep = nullptr;
        match_.stopMeters();
        // The last ticks are still on their way to the screens.
        runUntil(match_.now() + fromMs(longestMs(&VirtualClient::displayDelayMs)) + 500ms);
    }

    [[nodiscard]] RunStatus statusOf(const Entrant& entrant) {
        if (!entrant.hasJoined) return RunStatus::NeverJoined;
        const Connections& connections = match_.host().connections();
        const auto found = connections.find(entrant.client->peer);
        const bool isIn = entrant.client->session->state() != SessionState::Ended &&
                          found != connections.end() && found->second.isAdmitted();
        return isIn ? RunStatus::Ok : RunStatus::Dropped;
    }

    const RunPlan& plan_;
    const std::function<bool()>& shouldStop_;
    std::vector<Entrant> entrants_;
    VirtualMatch match_;
    std::optional<RecordedMatch> recorded_;
    /// One for each entrant, from the end of the warm-up.
    std::vector<ClientMeter> meters_;
    /// The first one's.
    std::vector<TickSample> samples_;
};

}  // namespace

const Tally* RunResult::tallyFor(const Column& column) const {
    if (status != RunStatus::Ok) return nullptr;
    if (column.group) return groups[*column.group].ticks > 0 ? &groups[*column.group] : nullptr;
    return column.measure->scope == Scope::FirstClient ? &firstClient : &allClients;
}

std::optional<Trial> runTrial(const RunPlan& plan, const std::function<bool()>& shouldStop) {
    return TrialRunner{plan, shouldStop}.run();
}

}  // namespace seeker
