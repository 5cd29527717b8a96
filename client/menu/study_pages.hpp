// The cards that a study's participant sees. None is told the condition. Call each within a frame of the Gui.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "client/input/key_hint.hpp"
#include "client/ui/layout.hpp"
#include "shared/sim/units.hpp"

namespace seeker {

enum class StudyChoice : std::uint8_t { None, GoOn, Leave };

struct StudyOutline {
    std::string_view instructions;
    std::size_t trialCount = 0;
    Time trialLength{};
    bool hasPractice = false;
};

struct StudyQuestion {
    std::string_view words;
    std::string_view lowest;
    std::string_view highest;
    int highestRating = 0;
};

[[nodiscard]] StudyChoice showStudyWelcome(const StudyOutline& outline, std::span<const KeyHint> keys,
                                           const Layout& layout);
[[nodiscard]] StudyChoice showNextTrial(std::size_t number, std::size_t count, const Layout& layout);
[[nodiscard]] StudyChoice showTrialPaused(const Layout& layout);
void showTimeUp(const Layout& layout);
/// No answer is suggested. True once the chosen one is confirmed.
[[nodiscard]] bool showQuestion(const StudyQuestion& question, std::optional<int>& rating,
                                const Layout& layout);
[[nodiscard]] StudyChoice showUnsaved(std::string_view failure, const Layout& layout);
[[nodiscard]] StudyChoice showThanks(const Layout& layout);
/// So that the very next key is for the match.
void closeStudyPages();

}  // namespace seeker
