#pragma once

#include "shared/schemes/scheme.hpp"

namespace seeker {

/// The client flies each projectile itself, so a Guide is never dirty of its own accord. Those that every
/// scheme needs remain: for a late joiner, a new target, an old launch or a failed check.
struct ReplayScheme : BasicScheme {
    static constexpr SchemeFacts facts{.name = "replay",
                                       .summary = "Launches only: the client flies the missiles.",
                                       .guideForm = StateForm::Whole,
                                       .flight = ClientFlight::Replays};
};

}  // namespace seeker
