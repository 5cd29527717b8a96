#pragma once

#include "shared/protocol/input_packet.hpp"

namespace seeker {

/// Which updates have arrived, as ranges, since one tick can take hundreds of them.
class AckTracker {
public:
    void clear() { ranges_.clear(); }
    /// Returns false if it is known to have arrived before.
    bool add(Sequence sequence);
    /// The ranges for the next packet. Each is repeated in a few, in case some are lost.
    void report(std::vector<AckRange>& acks);

private:
    struct Tracked {
        AckRange range;
        int timesReported = 0;
    };

    /// Newest first.
    std::vector<Tracked> ranges_;
};

}  // namespace seeker
