#pragma once

#include "client/hud/net_history.hpp"
#include "client/ui/layout.hpp"

namespace seeker {

/// Call it within a frame of the Gui. It takes no input.
void showNetGraph(const NetHistory& history, Scheme scheme, const Layout& layout);

}  // namespace seeker
