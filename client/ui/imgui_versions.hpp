// Everything that ImGui 1.86 to 1.92 spell or do differently. Elsewhere, use only what they share.
#pragma once

#include <imgui.h>

#include <cstdint>

namespace seeker::gui {

#if IMGUI_VERSION_NUM >= 19140
inline constexpr ImGuiCol focusRingColour = ImGuiCol_NavCursor;
#else
inline constexpr ImGuiCol focusRingColour = ImGuiCol_NavHighlight;
#endif

enum class PadControl : std::uint8_t { Activate, Cancel, Left, Right, Up, Down };

/// Once for each context. Whatever is set below then takes effect together, in the next frame, and
/// IsKeyPressed() takes an ImGuiKey.
void prepareInput();
void setKey(ImGuiKey key, bool isDown);
void setModifiers(bool control, bool shift, bool alt);
void setPointer(ImVec2 positionPx);
void setMouseButton(ImGuiMouseButton button, bool isDown);
void addScroll(float notchesLeft, float notchesUp);
/// It must be set again for every frame.
void setPadControl(PadControl control, bool isHeld);
/// After the last of a frame's input.
void finishInput();

/// The text is UTF-8. What `paste` returns must last until its next call.
void setClipboard(const char* (*paste)(), void (*copy)(const char* text));

/// Gives the next button the focus, and shows it. While ImGui hides the focus, it ignores a gamepad's button.
void focusNextButton();
/// At the size that it was loaded in.
void pushFont(ImFont* font);
/// Buttons up to the next popButtonRepeat() press again and again while they are held.
void pushButtonRepeat();
void popButtonRepeat();
/// Whether Tab stops at the items up to the next popTabStop(). In 1.86 it never stops but at text fields.
void pushTabStop(bool stops);
void popTabStop();
/// A child window that the arrows enter and leave as if it were part of its parent.
void beginFlatChild(const char* id, ImVec2 sizePx);

}  // namespace seeker::gui
