#include "client/ui/gui_input.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <utility>

#include "client/ui/imgui_versions.hpp"

namespace seeker {
namespace {

/// A panel without a display.
class GuiPanel : public testing::Test {
protected:
    GuiPanel() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {640, 360};
        io.Fonts->Build();
        GuiInput::configure();
    }
    ~GuiPanel() override { ImGui::DestroyContext(); }

    void show(const std::function<void()>& fill, const char* title = "Panel", int frames = 20) {
        for (int frame = 0; frame < frames; ++frame) {
            input_.feed();
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize({300, 300});
            ImGui::Begin(title);
            fill();
            ImGui::End();
            ImGui::EndFrame();
        }
    }
    void showField() {
        show([this] {
            if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
            ImGui::InputText("Field", text_.data(), text_.size());
        });
    }
    /// Three in a column, of which B starts with the focus.
    void addButtons(bool isFocusing) {
        for (const char* name : {"A", "B", "C"}) {
            if (isFocusing && *name == 'B') gui::focusNextButton();
            if (ImGui::Button(name)) pressed_ += name;
        }
    }
    void showButtons(const char* title = "Panel", int frames = 20) {
        show([this] { addButtons(ImGui::IsWindowAppearing()); }, title, frames);
    }
    void type(std::u32string_view characters) {
        for (const char32_t character : characters)
            input_.add({.type = Event::TextEntered, .character = character});
    }
    void tapWithControl(Key key) {
        input_.add({.type = Event::KeyPressed, .key = Key::LControl});
        for (const auto edge : {Event::KeyPressed, Event::KeyReleased})
            input_.add({.type = edge, .key = key, .withControl = true});
        input_.add({.type = Event::KeyReleased, .key = Key::LControl});
    }
    void tapPadButton() {
        input_.add({.type = Event::PadButtonPressed});
        input_.add({.type = Event::PadButtonReleased});
    }

    GuiInput input_;
    std::array<char, 32> text_{};
    std::string pressed_;
};

TEST_F(GuiPanel, TypingAndEditingWithinOneFrameKeepTheirOrder) {
    showField();
    type(U"Жλxy");
    for (int tap = 0; tap < 2; ++tap) {
        input_.add({.type = Event::KeyPressed, .key = Key::Backspace});
        type(U"\b");
        input_.add({.type = Event::KeyReleased, .key = Key::Backspace});
    }
    type(U"é");
    showField();

    EXPECT_STREQ(text_.data(), "Жλé");
}

TEST_F(GuiPanel, AFieldCopiesToOurClipboardAndPastesFromIt) {
    static std::string copied;
    gui::setClipboard([] { return "clé"; }, [](const char* text) { copied = text; });
    showField();
    type(U"Zoë");
    for (const Key key : {Key::A, Key::C, Key::V}) tapWithControl(key);
    showField();

    EXPECT_EQ(copied, "Zoë");
    EXPECT_STREQ(text_.data(), "clé");
}

TEST_F(GuiPanel, AltGrTypesThoughWindowsReportsItWithCtrl) {
    showField();
    for (const Key key : {Key::LControl, Key::RAlt}) input_.add({.type = Event::KeyPressed, .key = key});
    type(U"ł");
    for (const Key key : {Key::RAlt, Key::LControl}) input_.add({.type = Event::KeyReleased, .key = key});
    showField();

    EXPECT_STREQ(text_.data(), "ł");
}

TEST_F(GuiPanel, AGamepadPressesEachPagesFocusedButtonWithoutMovingFirst) {
    for (const char* title : {"First", "Second", "First"}) {
        showButtons(title);
        EXPECT_TRUE(ImGui::GetIO().NavVisible);
        tapPadButton();
        showButtons(title);
    }
    EXPECT_EQ(pressed_, "BBB");
}

TEST_F(GuiPanel, AButtonThatAppearsLateInAListCanTakeTheFocus) {
    const auto showList = [this](bool isFocusing) {
        show([&] {
            gui::beginFlatChild("List", {0, 200});
            addButtons(std::exchange(isFocusing, false));
            ImGui::EndChild();
            if (ImGui::IsWindowAppearing()) gui::focusNextButton();
            ImGui::Button("Back");
        });
    };
    showList(false);
    showList(true);
    tapPadButton();
    showList(false);
    EXPECT_EQ(pressed_, "B");
}

TEST_F(GuiPanel, TheHatMovesTheFocusDown) {
    showButtons();
    for (const float tilt : {1.F, 0.F}) {
        input_.add({.type = Event::PadMoved, .padAxis = PadAxis::HatY, .tilt = tilt});
        showButtons();
    }
    tapPadButton();
    showButtons();
    EXPECT_EQ(pressed_, "C");
}

TEST_F(GuiPanel, AnArrowRightAfterAPageAppearsMovesOneStep) {
    for (int frames = 1; frames <= 5; ++frames) {
        const std::string title = std::to_string(frames);
        showButtons(title.c_str(), frames);
        for (const auto edge : {Event::KeyPressed, Event::KeyReleased})
            input_.add({.type = edge, .key = Key::Up});
        tapPadButton();
        showButtons(title.c_str());
        // A click hides the focus again.
        for (const auto edge : {Event::MouseButtonPressed, Event::MouseButtonReleased})
            input_.add({.type = edge, .xPx = 200, .yPx = 200});
        showButtons(title.c_str());
        EXPECT_EQ(std::exchange(pressed_, ""), "A") << "after " << frames << " frames";
    }
}

TEST_F(GuiPanel, LosingTheFocusReleasesKeysAndButtons) {
    input_.add({.type = Event::KeyPressed, .key = Key::RControl});
    input_.add({.type = Event::MouseButtonPressed, .mouseButton = MouseButton::Right});
    showButtons();
    ASSERT_TRUE(ImGui::GetIO().KeyCtrl && ImGui::IsMouseDown(ImGuiMouseButton_Right));
    input_.add({.type = Event::LostFocus});
    showButtons();
    EXPECT_FALSE(ImGui::GetIO().KeyCtrl || ImGui::IsMouseDown(ImGuiMouseButton_Right));
}

}  // namespace
}  // namespace seeker
