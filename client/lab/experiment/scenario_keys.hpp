// The keys that a scenario has beside the match's.
#pragma once

#include "client/lab/experiment/scenario.hpp"

namespace seeker {

/// Turns a link's text into its spec. Throws InputError.
using LinkReader = std::function<LinkSpec(const std::string&)>;

/// The keys of a `[group.NAME]` table. The group must outlive the rows.
[[nodiscard]] std::vector<Setting> groupSettings(ClientGroup& group, const LinkReader& readLink);

/// What the top-level keys set.
struct TopLevel {
    TopLevel();

    ServerSettings server;
    RunPlan plan;
    std::filesystem::path recordingFile;
    /// All the clients; or, with groups, what each starts from.
    ClientGroup clients;
};

/// `top` must outlive the rows.
[[nodiscard]] std::vector<Setting> topLevelSettings(TopLevel& top, const LinkReader& readLink);

}  // namespace seeker
