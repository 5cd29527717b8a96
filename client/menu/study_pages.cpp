#include "client/menu/study_pages.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "client/menu/menu_widgets.hpp"

namespace seeker {
namespace {

/// Either button may be left out.
StudyChoice offerChoice(std::string_view goOn, std::string_view leave) {
    menu::gap();
    const float widthPx = menu::shareOfRow(goOn.empty() || leave.empty() ? 1 : 2);
    StudyChoice choice = StudyChoice::None;
    if (!goOn.empty() && menu::button({.words = goOn, .widthPx = widthPx, .isLit = true, .isDefault = true}))
        choice = StudyChoice::GoOn;
    if (!goOn.empty() && !leave.empty()) ImGui::SameLine();
    if (!leave.empty() && menu::button({.words = leave, .widthPx = widthPx, .isDefault = goOn.empty()}))
        choice = StudyChoice::Leave;
    return choice;
}

StudyChoice showNotice(const char* title, std::string_view words, std::string_view goOn,
                       std::string_view leave, const Layout& layout) {
    StudyChoice choice = StudyChoice::None;
    menu::showCard({title}, layout, [&] {
        menu::text(words, palette::text);
        choice = offerChoice(goOn, leave);
    });
    return choice;
}

void showKeys(std::span<const KeyHint> keys) {
    const float widthPx = menu::shareOfRow(2);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (index % 2 == 1) ImGui::SameLine();
        ImGui::Dummy({widthPx, ImGui::GetFontSize()});
        menu::overlay(keys[index].keys, 0, 0.55F * widthPx, palette::own);
        menu::overlay(keys[index].meaning, 0.55F * widthPx, 0.45F * widthPx, palette::dimText);
    }
}

}  // namespace

StudyChoice showStudyWelcome(const StudyOutline& outline, std::span<const KeyHint> keys,
                             const Layout& layout) {
    StudyChoice choice = StudyChoice::None;
    menu::showCard({"Welcome", 1000}, layout, [&] {
        if (!outline.instructions.empty()) menu::text(outline.instructions, palette::text);
        menu::text(
            fmt::format(
                "You will fly {} trial{} of {:g} seconds, with one question after each. Hit the other "
                "ships, and dodge their missiles. You may stop at any time.",
                outline.trialCount, outline.trialCount == 1 ? "" : "s", toMs(outline.trialLength) / 1000),
            palette::text);
        menu::gap();
        showKeys(keys);
        choice = offerChoice(outline.hasPractice ? "Start with a practice" : "Go on", "Leave");
    });
    return choice;
}

StudyChoice showNextTrial(std::size_t number, std::size_t count, const Layout& layout) {
    return showNotice(
        fmt::format("Trial {} of {}", number, count).c_str(),
        number == 1 ? "Start when you are ready." : "Your trials so far are saved. Start when you are ready.",
        "Start", "Stop for now", layout);
}

StudyChoice showTrialPaused(const Layout& layout) {
    return showNotice("Paused", "If you stop now, this round starts again next time.", "Go on",
                      "Stop for now", layout);
}

void showTimeUp(const Layout& layout) {
    std::ignore = showNotice("The round is over", "You can let go of the controls.", "", "", layout);
}

bool showQuestion(const StudyQuestion& question, std::optional<int>& rating, const Layout& layout) {
    bool isConfirmed = false;
    menu::showCard({"About the last trial", 760}, layout, [&] {
        menu::text(question.words, palette::text);
        menu::gap();
        const float rowPx = menu::shareOfRow(1);
        const float widthPx = menu::shareOfRow(question.highestRating);
        for (int each = 1; each <= question.highestRating; ++each) {
            if (each > 1) ImGui::SameLine();
            if (menu::button({.words = std::to_string(each),
                              .widthPx = widthPx,
                              .isLit = rating == each,
                              .height = 56}))
                rating = each;
        }
        ImGui::Dummy({rowPx, ImGui::GetFontSize()});
        menu::overlay(question.lowest, 0, rowPx / 2, palette::text);
        menu::overlay(question.highest, rowPx / 2, rowPx / 2, palette::text, Align::Right);
        menu::gap();
        const std::string words =
            rating ? fmt::format("Answer {} (Enter)", *rating) : "Click or press a number";
        // The focus starts here, since on a number it would suggest that one.
        isConfirmed =
            menu::button("answer", {.words = words, .isLit = rating.has_value(), .isDefault = true}) &&
            rating;
    });
    return isConfirmed;
}

StudyChoice showUnsaved(std::string_view failure, const Layout& layout) {
    return showNotice(
        "This could not be saved",
        fmt::format("Please call whoever runs the study. Is the disk full, or the file open in a "
                    "spreadsheet?\n\n{}",
                    failure),
        "Try again", "Stop, and lose it", layout);
}

StudyChoice showThanks(const Layout& layout) {
    return showNotice("Thank you", "That was the last trial, and all of them are saved.", "", "Close",
                      layout);
}

void closeStudyPages() {
    ImGui::SetWindowFocus(nullptr);
}

}  // namespace seeker
