#include "client/menu/vote_page.hpp"

#include <fmt/core.h>

#include "client/menu/menu_widgets.hpp"

namespace seeker {

std::optional<Vote> showVotePage(const Ballot& ballot, bool isLobby, MapChooser& maps) {
    std::optional<Vote> vote;
    std::vector<MapChooser::Offer> offers;
    offers.reserve(ballot.maps.size());
    for (const BallotMap& map : ballot.maps) offers.push_back({map.title, map.votes});
    const std::size_t ownMap = ballot.own.map.value_or(offers.size());
    if (const auto map = maps.show(offers, ownMap < offers.size() ? offers[ownMap].title : ""))
        vote = {.map = static_cast<std::uint8_t>(*map)};

    std::array<std::string, modeFacts.size()> captions;
    for (std::size_t mode = 0; mode < captions.size(); ++mode) {
        const int votes = ballot.modeVotes.at(mode);
        captions.at(mode) =
            fmt::format("{}{}", modeFacts.at(mode).label, votes > 0 ? fmt::format(" · {}", votes) : "");
    }
    const std::vector<std::string_view> labels{captions.begin(), captions.end()};
    const std::size_t ownMode = ballot.own.mode ? static_cast<std::size_t>(*ballot.own.mode) : labels.size();
    if (const auto mode = menu::choice("Mode", labels, ownMode))
        vote = {.mode = static_cast<GameMode>(*mode)};
    menu::text(isLobby ? fmt::format("A map or mode with {} vote{} replaces this lobby's.", ballot.majority,
                                     ballot.majority == 1 ? "" : "s")
                       : "The map and the mode with the most votes come after this match.");
    return vote;
}

}  // namespace seeker
