#pragma once

#include <list>

#include "client/lab/measure/accuracy_meter.hpp"
#include "client/session/session.hpp"
#include "server/host/host.hpp"
#include "shared/link/memory_network.hpp"

namespace seeker {

/// A real Session on an emulated link.
struct VirtualClient {
    /// Of its latest connection, on both sides.
    PeerId peer = 0;
    std::unique_ptr<Transport> transport;
    std::unique_ptr<Session> session;
    AccuracyMeter meter;
    /// How much faster its clock runs than the server's, in parts per million.
    double clockPpm = 0;
    /// A stalled client is not updated.
    bool isStalled = false;
    /// Nor is one with a window, which updates it and builds its scenes once a frame.
    bool hasWindow = false;
    /// From the server's running the newest shown tick to this client's showing it.
    double displayDelayMs = 0;
};

/// The real server and real clients, in virtual time. The same arguments and calls give the same run.
class VirtualMatch {
public:
    /// Clients are updated this often, as a headless one would be by arriving packets.
    static constexpr Time step = std::chrono::milliseconds{1};

    VirtualMatch(const HostOptions& options, const std::shared_ptr<const Arena>& arena);

    /// The reference holds until remove().
    VirtualClient& join(const LinkSpec& link, SessionOptions options);
    /// The client vanishes without a word, unless its session has left.
    void remove(const VirtualClient& client);

    /// The server vanishes without a word, and a new one takes its place.
    void restartServer(const HostOptions& options, const std::shared_ptr<const Arena>& arena);

    void run(Time duration);
    /// Runs with every client's meter on, and then a little longer, until the last tick has been shown.
    void measure(Time duration);
    void startMeters();
    void stopMeters();

    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] Host& host() { return *host_; }
    [[nodiscard]] MemoryNetwork& network() { return network_; }
    [[nodiscard]] const TruthLog& truth() const { return truth_; }
    /// The server's time in ticks, with the fraction.
    [[nodiscard]] double serverTime();
    /// The server misses its ticks for this long, and does not catch up.
    void stallServer(Time duration) { nextTickAt_ += duration; }

    /// Called after each tick of the server, and after each step of the clients.
    std::function<void()> onTick;
    std::function<void()> onStep;

private:
    void tickServer();
    [[nodiscard]] Time clockOf(const VirtualClient& client) const;

    MemoryNetwork network_;
    std::unique_ptr<Host> host_;
    TruthLog truth_;
    std::list<VirtualClient> clients_;
    std::shared_ptr<PasswordStretcher> stretcher_ = std::make_shared<PasswordStretcher>();
    Time now_{};
    Time nextTickAt_{};
};

}  // namespace seeker
