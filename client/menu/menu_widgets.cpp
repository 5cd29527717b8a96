#include "client/menu/menu_widgets.hpp"

#include <imgui.h>

#include <array>
#include <cfloat>
#include <utility>

#include "client/ui/gui.hpp"
#include "client/ui/gui_style.hpp"
#include "client/ui/imgui_versions.hpp"
#include "client/view/text.hpp"

namespace seeker::menu {
namespace {

constexpr float rowHeight = 38;
constexpr std::size_t maxFieldBytes = 1024;
constexpr ImGuiWindowFlags fixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                         ImGuiWindowFlags_NoResize | ImGuiWindowFlags_AlwaysAutoResize;

void pushId(std::string_view id) {
    ImGui::PushID(id.data(), id.data() + id.size());
}

void placeCard(const Card& card, const Layout& layout) {
    const Box window = layout.window;
    if (card.hasFrame) {
        ImGui::SetNextWindowPos({window.width / 2, window.height / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    } else {
        ImGui::SetNextWindowPos({toPixels(62), window.height / 2 - toPixels(130)});
    }
    ImGui::SetNextWindowSizeConstraints({toPixels(card.width), 0}, {toPixels(card.width), window.height});
    ImGui::SetNextWindowBgAlpha(card.hasFrame ? 0.94F : 0);
}

float advanceInMenuPx(char32_t character) {
    return ImGui::GetFont()
        ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, toUtf8({&character, 1}).c_str())
        .x;
}

}  // namespace

float toPixels(float designed) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    // ImGui rounds a card's size down, and would offer a scroll bar for the fraction that is left.
    return std::round(designed * Layout{{0, 0, size.x, size.y}}.scale);
}

float shareOfRow(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
}

void showCard(const Card& card, const Layout& layout, const std::function<void()>& fill) {
    gui::pushFont(fontFor(FontRole::Menu));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {toPixels(28), toPixels(22)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, toPixels(12));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {toPixels(8), toPixels(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {toPixels(12), (toPixels(rowHeight) - ImGui::GetFontSize()) / 2});
    placeCard(card, layout);
    ImGui::Begin(card.title, nullptr, fixedWindow);
    // A click beside the card must not leave the keys with nowhere to go.
    if (!ImGui::IsWindowFocused(ImGuiFocusedFlags_AnyWindow)) ImGui::SetWindowFocus();
    if (card.hasFrame) {
        gui::pushFont(fontFor(FontRole::Heading));
        text(card.title, palette::text);
        ImGui::PopFont();
        gap();
    }
    fill();
    ImGui::End();
    ImGui::PopStyleVar(4);
    ImGui::PopFont();
}

void showBanner(std::string_view words, const Layout& layout) {
    wantGlyphsOf(words);
    ImGui::SetNextWindowPos({layout.window.width / 2, layout.window.height * 0.16F}, ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::Begin("Banner", nullptr,
                 fixedWindow | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::End();
}

void text(std::string_view words, Colour colour) {
    wantGlyphsOf(words);
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(colour).Value);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void gap() {
    ImGui::Dummy({0, toPixels(2)});
}

void label(std::string_view words, float width) {
    ImGui::Dummy({toPixels(width), toPixels(rowHeight)});
    overlay(words, 0, toPixels(width), palette::dimText);
    ImGui::SameLine();
}

void overlay(std::string_view words, float left, float widthPx, Colour colour, Align align, float topPx) {
    wantGlyphsOf(words);
    const std::string shown = toUtf8(shortenedTo(widthPx, fromUtf8(words), advanceInMenuPx));
    const ImVec2 size = ImGui::CalcTextSize(shown.c_str());
    const ImVec2 corner{ImGui::GetItemRectMin().x + left, ImGui::GetItemRectMin().y + topPx};
    const float indent = std::max(widthPx - size.x, 0.F) * static_cast<float>(align) / 2;
    const ImVec4 clip{corner.x, corner.y, corner.x + widthPx, ImGui::GetItemRectMax().y};
    const ImVec2 pen{corner.x + indent, corner.y + (ImGui::GetItemRectSize().y - topPx - size.y) / 2};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, pen, toImGui(colour), shown.c_str(), nullptr, 0, &clip);
}

bool button(std::string_view id, const Button& look) {
    const float widthPx = look.widthPx > 0 ? look.widthPx : shareOfRow(1);
    pushId(id);
    if (look.isLit) {
        ImGui::PushStyleColor(ImGuiCol_Button, toImGui(palette::own.lit(0.88F)).Value);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, toImGui(palette::own).Value);
        ImGui::PushStyleColor(ImGuiCol_ButtonActive, toImGui(palette::text).Value);
    }
    if (look.isDefault && ImGui::IsWindowAppearing()) gui::focusNextButton();
    bool isPressed = ImGui::Button("##button", {widthPx, toPixels(look.height)});
    if (look.isLit) ImGui::PopStyleColor(3);
    ImGui::PopID();

    // ImGui 1.86 presses buttons with Space alone.
    isPressed |= ImGui::IsItemFocused() && ImGui::IsKeyPressed(ImGuiKey_Enter, false);
    const float margin = toPixels(look.align == Align::Left ? 18 : 2);
    overlay(look.words, margin, widthPx - 2 * margin, look.isLit ? palette::night : palette::text, look.align,
            look.wordsHeight > 0 ? toPixels(look.height - look.wordsHeight) : 0);
    return isPressed;
}

void overlayCells(const std::vector<std::string>& cells, std::span<const float> widths, Colour colour) {
    constexpr float margin = 12;
    float left = margin;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        overlay(cells[column], toPixels(left), toPixels(widths[column] - 8), colour);
        left += widths[column] + margin / 2;
    }
}

std::optional<std::size_t> choice(std::string_view name, std::span<const std::string_view> options,
                                  std::size_t lit) {
    std::optional<std::size_t> pressed;
    label(name);
    pushId(name);
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (index > 0) ImGui::SameLine();
        const float widthPx = shareOfRow(static_cast<int>(options.size() - index));
        if (button(std::to_string(index), {options[index], widthPx, index == lit})) pressed = index;
    }
    ImGui::PopID();
    return pressed;
}

bool toggle(std::string_view name, bool& isOn) {
    constexpr std::array<std::string_view, 2> labels{"Off", "On"};
    const std::optional<std::size_t> pressed = choice(name, labels, isOn ? 1 : 0);
    return pressed && std::exchange(isOn, *pressed == 1) != (*pressed == 1);
}

bool stepper(std::string_view name, int& value, int max, int step, std::string_view unit) {
    const int before = value;
    label(name);
    pushId(name);
    gui::pushButtonRepeat();
    const float widthPx = shareOfRow(3);
    if (button({"–", widthPx})) value = std::max(value - step, 0);
    ImGui::SameLine();
    ImGui::Dummy({widthPx, toPixels(rowHeight)});
    overlay(std::to_string(value).append(unit), 0, widthPx, palette::text, Align::Centre);
    ImGui::SameLine();
    if (button({"+"}) && value < max) value = std::min(value + step, max);
    gui::popButtonRepeat();
    ImGui::PopID();
    return value != before;
}

bool field(const Field& look, std::string& value) {
    std::array<char, maxFieldBytes> typed{};
    value.copy(typed.data(), typed.size() - 1);
    if (!look.isSecret) wantGlyphsOf(value);
    label(look.name);
    pushId(look.name);
    if (look.isDefault && ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(shareOfRow(1));
    if (ImGui::InputTextWithHint("##field", look.hint, typed.data(), typed.size(),
                                 look.isSecret ? ImGuiInputTextFlags_Password : 0)) {
        value = typed.data();
    }
    ImGui::PopID();
    return ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter, false);
}

void progressBar(float share) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, toImGui(palette::own).Value);
    ImGui::ProgressBar(share, {shareOfRow(1), toPixels(8)}, "");
    ImGui::PopStyleColor();
}

}  // namespace seeker::menu
