#pragma once

#include "client/menu/map_chooser.hpp"
#include "client/session/session.hpp"
#include "server/host/local_server.hpp"

namespace seeker {

/// The panel of a player who hosts. Call it within a card. Each button stands for one of the server's
/// commands, and it gives that line, if one was pressed. Alone, there is nobody to pause for. It ends within
/// a row of buttons, which leaves room for one more.
[[nodiscard]] std::optional<std::string> showHostPage(const HostOverview& server, const Session& session,
                                                      MapChooser& maps, bool isAlone);

}  // namespace seeker
