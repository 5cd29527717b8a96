#include "client/ui/gui_style.hpp"

#include <initializer_list>

#include "client/ui/imgui_versions.hpp"

namespace seeker {

ImGuiStyle hudStyle(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 4};
    style.WindowRounding = style.PopupRounding = style.ChildRounding = 7;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);

    const auto paint = [&style](Colour colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = toImGui(colour);
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::dimText, {ImGuiCol_TextDisabled});
    paint(palette::night.faded(0.88F), {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed});
    paint(palette::night, {ImGuiCol_PopupBg, ImGuiCol_TitleBgActive});
    paint(palette::groove,
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator, ImGuiCol_Border});
    paint(palette::own.faded(0.3F),
          {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TextSelectedBg});
    paint(palette::own.faded(0.45F), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(palette::own, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(palette::lock, {gui::focusRingColour});
    return style;
}

}  // namespace seeker
