#include "client/lab/measure/virtual_match.hpp"

namespace seeker {
namespace {

/// Keeps the link on the true time while its session runs on a clock of its own.
class TrueTimeTransport final : public TransportLayer {
public:
    TrueTimeTransport(std::unique_ptr<Transport> inner, const Time& now)
        : TransportLayer(*inner), inner_(std::move(inner)), now_(now) {}

    std::optional<TransportEvent> poll(Time /*now*/) override { return inner_->poll(now_); }
    void flush(Time /*now*/) override { inner_->flush(now_); }

private:
    std::unique_ptr<Transport> inner_;
    const Time& now_;
};

}  // namespace

VirtualMatch::VirtualMatch(const HostOptions& options, const std::shared_ptr<const Arena>& arena)
    : network_(options.match.seed),
      host_(std::make_unique<Host>(options, arena, network_.server())),
      truth_(arena->tickMs) {}

VirtualClient& VirtualMatch::join(const LinkSpec& link, SessionOptions options) {
    VirtualClient& client = clients_.emplace_back();
    client.transport = std::make_unique<TrueTimeTransport>(network_.connect(link), now_);
    client.peer = network_.newestPeer();
    options.stretcher = stretcher_;
    options.onTickShown = [this, &client, observer = std::move(options.onTickShown)](const ShownTick& shown) {
        if (const TruthLog::Entry* truth = truth_.find(shown.tick)) {
            client.meter.onShown(shown, *truth, now_);
            client.displayDelayMs = toMs(now_ - truth->at);
        }
        if (observer) observer(shown);
    };
    client.session = std::make_unique<Session>(std::move(options), *client.transport, now_);
    return client;
}

void VirtualMatch::remove(const VirtualClient& client) {
    clients_.remove_if([&](const VirtualClient& each) { return &each == &client; });
}

void VirtualMatch::restartServer(const HostOptions& options, const std::shared_ptr<const Arena>& arena) {
    network_.restartServer();
    host_ = std::make_unique<Host>(options, arena, network_.server());
}

Time VirtualMatch::clockOf(const VirtualClient& client) const {
    return now_ + fromMs(toMs(now_) * client.clockPpm / 1e6);
}

void VirtualMatch::run(Time duration) {
    for (const Time end = now_ + duration; now_ < end; now_ += step) {
        host_->receive(now_);
        if (now_ >= nextTickAt_) tickServer();
        for (VirtualClient& client : clients_) {
            if (!client.isStalled && !client.hasWindow) client.session->update(clockOf(client));
            if (const PeerId peer = client.session->link().peer()) client.peer = peer;
        }
        if (onStep) onStep();
    }
}

void VirtualMatch::tickServer() {
    host_->tick(now_);
    const Match& match = host_->match();
    nextTickAt_ += match.arena().tickLength();
    if (host_->phase() == MatchPhase::Paused) return;
    truth_.record(match.tick(), now_, match.projectiles());
    for (VirtualClient& client : clients_) client.meter.onTruth(*truth_.find(match.tick()));
    if (onTick) onTick();
}

void VirtualMatch::measure(Time duration) {
    startMeters();
    run(duration);
    stopMeters();
    double longestDelayMs = 0;
    for (const VirtualClient& client : clients_)
        longestDelayMs = std::max(longestDelayMs, client.displayDelayMs);
    run(fromMs(longestDelayMs + 500));
}

void VirtualMatch::startMeters() {
    for (VirtualClient& client : clients_) client.meter.start(host_->match().tick());
}

void VirtualMatch::stopMeters() {
    for (VirtualClient& client : clients_) client.meter.stop(host_->match().tick());
}

double VirtualMatch::serverTime() {
    const Match& match = host_->match();
    return static_cast<double>(match.tick() + 1) - toMs(nextTickAt_ - now_) / match.arena().tickMs;
}

}  // namespace seeker
