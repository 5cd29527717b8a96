#include "client/ui/imgui_versions.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace seeker::gui {
namespace {

// Like ImGui's own state, these are the process's.
const char* (*pasteText)() = nullptr;
void (*copyText)(const char*) = nullptr;
std::optional<int> frameOfFocusing;
bool isTappingTab = false;

}  // namespace

#if IMGUI_VERSION_NUM >= 18900

void prepareInput() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

void setKey(ImGuiKey key, bool isDown) {
    constexpr std::array movers{ImGuiKey_Tab,
                                ImGuiKey_LeftArrow,
                                ImGuiKey_RightArrow,
                                ImGuiKey_UpArrow,
                                ImGuiKey_DownArrow,
                                ImGuiKey_GamepadDpadLeft,
                                ImGuiKey_GamepadDpadRight,
                                ImGuiKey_GamepadDpadUp,
                                ImGuiKey_GamepadDpadDown};
    // These show the focus themselves, and then a Tab of ours would move it on.
    if (isDown && std::ranges::find(movers, key) != movers.end()) frameOfFocusing.reset();
    ImGui::GetIO().AddKeyEvent(key, isDown);
}

void setModifiers(bool control, bool shift, bool alt) {
    setKey(ImGuiMod_Ctrl, control);
    setKey(ImGuiMod_Shift, shift);
    setKey(ImGuiMod_Alt, alt);
}

void setPointer(ImVec2 positionPx) {
    ImGui::GetIO().AddMousePosEvent(positionPx.x, positionPx.y);
}

void setMouseButton(ImGuiMouseButton button, bool isDown) {
    ImGui::GetIO().AddMouseButtonEvent(button, isDown);
}

void addScroll(float notchesLeft, float notchesUp) {
    ImGui::GetIO().AddMouseWheelEvent(notchesLeft, notchesUp);
}

void setPadControl(PadControl control, bool isHeld) {
    constexpr std::array keys{ImGuiKey_GamepadFaceDown,  ImGuiKey_GamepadFaceRight, ImGuiKey_GamepadDpadLeft,
                              ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadDpadUp,    ImGuiKey_GamepadDpadDown};
    setKey(keys.at(static_cast<std::size_t>(control)), isHeld);
}

#else

void prepareInput() {
    for (ImGuiKey key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
}

void setKey(ImGuiKey key, bool isDown) {
    ImGui::GetIO().KeysDown[key] = isDown;
}

void setModifiers(bool control, bool shift, bool alt) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.KeyAlt = alt;
}

void setPointer(ImVec2 positionPx) {
    ImGui::GetIO().MousePos = positionPx;
}

void setMouseButton(ImGuiMouseButton button, bool isDown) {
    ImGui::GetIO().MouseDown[button] = isDown;
}

void addScroll(float notchesLeft, float notchesUp) {
    ImGui::GetIO().MouseWheelH += notchesLeft;
    ImGui::GetIO().MouseWheel += notchesUp;
}

void setPadControl(PadControl control, bool isHeld) {
    constexpr std::array inputs{ImGuiNavInput_Activate,  ImGuiNavInput_Cancel, ImGuiNavInput_DpadLeft,
                                ImGuiNavInput_DpadRight, ImGuiNavInput_DpadUp, ImGuiNavInput_DpadDown};
    ImGui::GetIO().NavInputs[inputs.at(static_cast<std::size_t>(control))] = isHeld ? 1 : 0;
}

#endif

// 1.86 shows the focus by itself, and 1.91.4 has a call for it. In between, only a key does: while the focus
// is hidden, Tab shows it and leaves it where it is.
void focusNextButton() {
    // Or a focused item further on, in a parent window, would cancel the request.
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM >= 19140
    ImGui::SetNavCursorVisible(true);
#elif IMGUI_VERSION_NUM >= 18940
    frameOfFocusing = ImGui::GetFrameCount();
#endif
}

void finishInput() {
    if (std::exchange(isTappingTab, false)) setKey(ImGuiKey_Tab, false);
    // The focus takes a frame to arrive.
    if (!frameOfFocusing || *frameOfFocusing == ImGui::GetFrameCount()) return;
    frameOfFocusing.reset();
    const ImGuiIO& io = ImGui::GetIO();
    isTappingTab = io.NavActive && !io.NavVisible && !ImGui::IsAnyItemActive();
    if (isTappingTab) setKey(ImGuiKey_Tab, true);
}

void setClipboard(const char* (*paste)(), void (*copy)(const char* text)) {
    pasteText = paste;
    copyText = copy;
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) { return pasteText(); };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { copyText(text); };
#else
    ImGui::GetIO().GetClipboardTextFn = [](void*) { return pasteText(); };
    ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { copyText(text); };
#endif
}

void pushFont(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

void pushTabStop(bool stops) {
#if IMGUI_VERSION_NUM >= 19100
    ImGui::PushItemFlag(ImGuiItemFlags_NoTabStop, !stops);
#elif IMGUI_VERSION_NUM >= 18940
    ImGui::PushTabStop(stops);
#else
    ImGui::PushAllowKeyboardFocus(stops);
#endif
}

void popTabStop() {
#if IMGUI_VERSION_NUM >= 19100
    ImGui::PopItemFlag();
#elif IMGUI_VERSION_NUM >= 18940
    ImGui::PopTabStop();
#else
    ImGui::PopAllowKeyboardFocus();
#endif
}

#if IMGUI_VERSION_NUM >= 19100

void pushButtonRepeat() {
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
}

void popButtonRepeat() {
    ImGui::PopItemFlag();
}

void beginFlatChild(const char* id, ImVec2 sizePx) {
    ImGui::BeginChild(id, sizePx, ImGuiChildFlags_NavFlattened);
}

#else

void pushButtonRepeat() {
    ImGui::PushButtonRepeat(true);
}

void popButtonRepeat() {
    ImGui::PopButtonRepeat();
}

void beginFlatChild(const char* id, ImVec2 sizePx) {
    ImGui::BeginChild(id, sizePx, {}, ImGuiWindowFlags_NavFlattened);
}

#endif

}  // namespace seeker::gui
