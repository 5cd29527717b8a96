#pragma once

#include "client/ui/layout.hpp"
#include "client/ui/net_history.hpp"

namespace seeker {

/// Call it within a frame of the Gui. It takes no input.
void showNetGraph(const NetHistory& history, Scheme scheme, const Layout& layout);

}  // namespace seeker
