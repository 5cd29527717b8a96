#pragma once

#include <optional>
#include <string>

#include "client/view/draw_list.hpp"

namespace seeker {

/// What fills the window when there is no match to show.
struct StatusPage {
    std::string headline;
    /// Wrapped to fit.
    std::string detail;
    std::string hint;
    /// From 0 to 1.
    std::optional<float> progress;
};

void drawStatusPage(DrawList& list, const StatusPage& page, Box window);

}  // namespace seeker
