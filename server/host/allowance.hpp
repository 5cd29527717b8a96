#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "shared/sim/units.hpp"

namespace seeker {

/// Allows a burst of something, and then one per interval.
class Allowance {
public:
    constexpr Allowance(int burst, Time interval) : interval_(interval), slack_((burst - 1) * interval) {}

    [[nodiscard]] bool isLeft(Time now) const { return wait(now) == Time{}; }
    /// Until there is one to spend.
    [[nodiscard]] Time wait(Time now) const {
        return fullAt_ > now + slack_ ? fullAt_ - slack_ - now : Time{};
    }
    [[nodiscard]] bool isFull(Time now) const { return fullAt_ <= now; }
    void spend(Time now) { fullAt_ = std::max(fullAt_, now) + interval_; }

private:
    Time interval_;
    Time slack_;
    Time fullAt_ = Time::min();
};

/// An Allowance for each address. Only those that have spent some lately are remembered.
class AddressAllowances {
public:
    explicit AddressAllowances(Allowance each) : fresh_(each) {}

    [[nodiscard]] Time wait(const std::string& address, Time now) const {
        const auto known = spent_.find(address);
        return known == spent_.end() ? Time{} : known->second.wait(now);
    }
    void spend(const std::string& address, Time now) {
        std::erase_if(spent_, [now](const auto& each) { return each.second.isFull(now); });
        spent_.try_emplace(address, fresh_).first->second.spend(now);
    }

private:
    Allowance fresh_;
    std::map<std::string, Allowance> spent_;
};

}  // namespace seeker
