#pragma once

#include "shared/schemes/scheme.hpp"

namespace seeker {

/// The naive way: every field of every entity, on every tick.
struct FullScheme : BasicScheme {
    static constexpr SchemeFacts facts{.name = "full",
                                       .summary = "Everything, on every tick.",
                                       .guideForm = StateForm::Whole,
                                       .flight = ClientFlight::Coasts,
                                       .sendsTracksWhole = true};

    struct Sender : BasicScheme::Sender {
        static bool isDirty(const WorldTick& /*world*/, const ProjectileGroup& /*group*/,
                            std::size_t /*row*/) {
            return true;
        }
    };
};

}  // namespace seeker
