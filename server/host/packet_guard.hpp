#pragma once

#include "server/host/allowance.hpp"
#include "shared/net/transport.hpp"

namespace seeker {

/// Limits how much of the host's time one peer's packets can take.
class PacketGuard {
public:
    void onTick() { credit_ = std::min(credit_ + creditPerTick, maxCredit); }

    /// Counts a packet, unless it is one too many and must be ignored.
    [[nodiscard]] bool admit(Delivery delivery) {
        // The transport has acknowledged a reliable message already, so one that is ignored is lost for good.
        if (credit_ <= (delivery == Delivery::Datagram ? reliableCredit : 0)) return false;
        --credit_;
        return true;
    }

    /// Counts a refusal, and returns false once they are a flood: even refusing a packet takes time.
    [[nodiscard]] bool forgive(Time now) {
        const bool isForgiven = refusals_.isLeft(now);
        refusals_.spend(now);
        return isForgiven;
    }

private:
    /// A client sends about one packet a tick; the store covers the burst that follows a stall.
    static constexpr int creditPerTick = 4;
    static constexpr int maxCredit = 256;
    /// The part of it that datagrams may not use.
    static constexpr int reliableCredit = 64;

    int credit_ = maxCredit;
    Allowance refusals_{4000, std::chrono::milliseconds{2}};
};

}  // namespace seeker
