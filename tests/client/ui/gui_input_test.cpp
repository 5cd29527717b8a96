#include "client/ui/gui_input.hpp"

#include <gtest/gtest.h>
#include <imgui.h>

namespace seeker {
namespace {

TEST(GuiInput, TypingAndEditingWithinOneFrameKeepTheirOrder) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {640, 360};
    io.Fonts->Build();
    GuiInput::configure(io);
    GuiInput input;
    std::array<char, 32> text{};
    const auto runFrames = [&] {
        for (int frame = 0; frame < 10; ++frame) {
            input.feed(io);
            ImGui::NewFrame();
            ImGui::Begin("Panel");
            if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
            ImGui::InputText("Field", text.data(), text.size());
            ImGui::End();
            ImGui::EndFrame();
        }
    };
    const auto type = [&input](std::u32string_view characters) {
        for (const char32_t character : characters) {
            sf::Event event{.type = sf::Event::TextEntered};
            event.text.unicode = character;
            input.add(event);
        }
    };
    runFrames();

    type(U"Жλxy");
    for (int tap = 0; tap < 2; ++tap) {
        input.add({.type = sf::Event::KeyPressed, .key = {.code = sf::Keyboard::Backspace}});
        type(U"\b");
        input.add({.type = sf::Event::KeyReleased, .key = {.code = sf::Keyboard::Backspace}});
    }
    type(U"é");
    runFrames();

    EXPECT_STREQ(text.data(), "Жλé");
    ImGui::DestroyContext();
}

}  // namespace
}  // namespace seeker
