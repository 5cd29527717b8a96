#pragma once

#include <string>

#include "client/settings/bindings.hpp"
#include "shared/pilot/pilot.hpp"
#include "shared/sim/standing.hpp"

namespace seeker {

/// What the menu lets a player choose about a match of their own.
struct MatchChoices {
    std::string map = "hills";
    int bots = 5;
    BotSkill botSkill = BotSkill::Normal;
    GameMode mode = GameMode::FreeForAll;

    friend bool operator==(const MatchChoices&, const MatchChoices&) = default;
};

struct WindowChoices {
    static constexpr int minSidePx = 200;
    static constexpr int maxSidePx = 16384;

    /// While either is 0, the size suits the desktop.
    int widthPx = 0;
    int heightPx = 0;
    bool isFullScreen = false;

    friend bool operator==(const WindowChoices&, const WindowChoices&) = default;
};

enum class View : std::uint8_t { Chase, Top };
inline constexpr auto viewNames = std::to_array<std::string_view>({"chase", "top"});

enum class Detail : std::uint8_t { Low, Normal, High };
inline constexpr auto detailNames = std::to_array<std::string_view>({"low", "normal", "high"});

/// What is remembered from one game to the next. The menu may change it between any two frames.
struct Preferences {
    static constexpr int maxAddressCharacters = 260;

    std::string name = "Pilot";
    Bindings bindings;
    /// The window keeps these up to date. They are not saved.
    KeyCaps keyCaps;
    /// From 0 to 1.
    float volume = 0.7F;
    WindowChoices window;
    View view = View::Chase;
    Detail detail = Detail::Normal;
    bool showsKillCam = true;
    bool recordsMatches = false;

    std::string lastAddress;
    MatchChoices practice;
    MatchChoices hosting{.bots = 2};
    /// Empty for one made from the player's name.
    std::string hostedName;
};

}  // namespace seeker
