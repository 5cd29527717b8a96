// The bar under a recording: where it is, where its kills and captures are, and the buttons that move it.
#pragma once

#include <optional>

#include "client/recording/playback.hpp"
#include "client/ui/layout.hpp"

namespace seeker {

enum class TimelineButton : std::uint8_t { PreviousMark, StepBack, Pause, StepOn, NextMark, Slower, Faster };

/// The kills and deaths of the ship in that slot stand out.
void drawTimeline(DrawList& list, const Playback& playback, const Survey& survey, Slot followed,
                  const Layout& layout);
/// One line of text above the timeline.
void drawTimelineNotice(DrawList& list, const std::string& text, Colour colour, const Layout& layout,
                        bool isMatchOver);

[[nodiscard]] std::optional<TimelineButton> timelineButtonAt(Point point, const Layout& layout);
[[nodiscard]] bool isOnTimelineBar(Point point, const Layout& layout);
/// From 0 to 1, wherever the point is.
[[nodiscard]] float timelineShareAt(Point point, const Layout& layout);

}  // namespace seeker
