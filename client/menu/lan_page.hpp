#pragma once

#include <optional>
#include <string>

#include "client/session/lan_search.hpp"

namespace seeker {

/// The list of games on the local networks. It sends nothing until search() is called.
class LanPage {
public:
    void search(Time now);
    /// Call it within a card. Gives the game that the player has picked.
    [[nodiscard]] std::optional<LanGame> show(Time now);
    [[nodiscard]] bool isEmpty() const { return !search_ || search_->games().empty(); }

private:
    void update(Time now);
    [[nodiscard]] std::string describeEmptyList() const;

    std::optional<LanSearch> search_;
    std::string failure_;
    /// The first game that is found takes the focus, so that Enter joins it.
    bool hasOfferedGame_ = false;
};

}  // namespace seeker
