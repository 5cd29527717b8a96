// One direction of a bad link. It reads no clock, so it serves virtual and real time alike.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "shared/net/link_spec.hpp"
#include "shared/sim/random.hpp"

namespace seeker {

/// When the copies of one packet arrive: none if it is lost, two if it is duplicated.
struct Arrivals {
    std::array<Time, 2> times{};
    std::size_t count = 0;
};

/// Decides each packet's fate. The same seed and calls give the same fates.
class PathModel {
public:
    PathModel(const PathSpec& spec, std::uint64_t seed) : spec_(spec), random_(seed) {}

    void setSpec(const PathSpec& spec) { spec_ = spec; }
    /// `wireBytes` includes all headers.
    [[nodiscard]] Arrivals offer(Time now, std::size_t wireBytes);
    /// Lost or not.
    [[nodiscard]] std::uint64_t offeredBytes() const { return offeredBytes_; }

private:
    [[nodiscard]] Time drawDelay();

    PathSpec spec_;
    Random random_;
    std::uint64_t offeredBytes_ = 0;
};

/// Holds packets until they are due. Those due at the same moment keep the order they were sent in.
template <class Packet>
class LinkEmulator {
public:
    LinkEmulator(const PathSpec& spec, std::uint64_t seed) : model_(spec, seed) {}

    /// Packets already under way keep their arrival times.
    void setSpec(const PathSpec& spec) { model_.setSpec(spec); }

    void send(Time now, Packet packet, std::size_t wireBytes) {
        const Arrivals arrivals = model_.offer(now, wireBytes);
        if (arrivals.count == 2) hold(arrivals.times[1], packet);
        if (arrivals.count >= 1) hold(arrivals.times[0], std::move(packet));
    }

    /// The earliest packet that is due by now.
    [[nodiscard]] std::optional<Packet> receive(Time now) {
        if (heap_.empty() || heap_.front().due > now) return std::nullopt;
        std::pop_heap(heap_.begin(), heap_.end(), isLater);
        std::optional<Packet> packet = std::move(heap_.back().packet);
        heap_.pop_back();
        return packet;
    }

    [[nodiscard]] std::uint64_t offeredBytes() const { return model_.offeredBytes(); }

    /// Empty when nothing is under way.
    [[nodiscard]] std::optional<Time> nextDue() const {
        return heap_.empty() ? std::nullopt : std::optional{heap_.front().due};
    }

private:
    struct Held {
        Time due;
        std::uint64_t order;
        Packet packet;
    };

    static bool isLater(const Held& a, const Held& b) {
        return std::tie(a.due, a.order) > std::tie(b.due, b.order);
    }

    void hold(Time due, Packet packet) {
        heap_.push_back(Held{due, heldCount_++, std::move(packet)});
        std::push_heap(heap_.begin(), heap_.end(), isLater);
    }

    PathModel model_;
    std::vector<Held> heap_;
    std::uint64_t heldCount_ = 0;
};

}  // namespace seeker
