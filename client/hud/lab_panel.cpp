#include "client/hud/lab_panel.hpp"

#include "client/ui/gui_style.hpp"
#include "client/ui/imgui_versions.hpp"
#include "shared/content/input_error.hpp"
#include "shared/link/link_parser.hpp"

namespace seeker {
namespace {

constexpr std::size_t schemesPerLine = 4;

void note(const std::string& text, Colour colour = palette::dimText) {
    ImGui::PushTextWrapPos();
    ImGui::TextColored(toImGui(colour), "%s", text.c_str());
    ImGui::PopTextWrapPos();
}

void section(const char* name) {
    ImGui::Separator();
    ImGui::TextUnformatted(name);
}

void showSwitch(const char* name, bool& value, const char* explanation) {
    ImGui::Checkbox(name, &value);
    note(explanation);
}

void showMilliseconds(const char* format, int& ms) {
    ImGui::PushID(format);
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##ms", &ms, 0, Techniques::longestMs, format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
}

/// After a click or Esc the player flies on, with the panel still open.
void shareKeyboard() {
    const bool wasTyping = ImGui::GetIO().WantTextInput;
    const bool isDone = ImGui::IsKeyPressed(ImGuiKey_Escape) || ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    const bool hasKeyboard = ImGui::IsWindowFocused();
    if (hasKeyboard && isDone && !wasTyping) ImGui::SetWindowFocus(nullptr);
    ImGui::Separator();
    note(hasKeyboard ? "Arrows and Space choose; Esc flies on." : "The keys fly your ship. F4 closes this.",
         hasKeyboard ? palette::lock : palette::dimText);
}

}  // namespace

LabPanel::LabPanel(LabControls controls) : controls_(std::move(controls)) {
    controls_.link.copy(typedLink_.data(), typedLink_.size() - 1);
}

void LabPanel::show(Scheme scheme, const Layout& layout) {
    const Box place = layout.labPanel();
    ImGui::SetNextWindowPos({place.left, place.top});
    ImGui::SetNextWindowSize({place.width, 0});
    ImGui::SetNextWindowSizeConstraints({place.width, 0}, {place.width, place.height});
    if (ImGui::Begin("Lab", nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        ImGui::TextDisabled("LAB");
        // Tab goes straight to the text field.
        gui::pushTabStop(false);
        showSchemes(scheme);
        showLink();
        showTechniques();
        showSwitches();
        gui::popTabStop();
        shareKeyboard();
    }
    ImGui::End();
}

void LabPanel::showSchemes(Scheme current) const {
    section("Scheme");
    if (!controls_.setScheme) {
        note("This server uses " + std::string{nameOf(current)} + ". On your own, you can choose.");
        return;
    }
    for (std::size_t index = 0; index < schemeNames().size(); ++index) {
        const auto scheme = static_cast<Scheme>(index);
        if (index % schemesPerLine != 0) ImGui::SameLine();
        if (ImGui::RadioButton(std::string{nameOf(scheme)}.c_str(), scheme == current))
            controls_.setScheme(scheme);
    }
    note(std::string{rowOf(current).facts.summary});
}

void LabPanel::showLink() {
    section("Link");
    if (!controls_.setLink) {
        note("Join with --link to emulate one.");
        return;
    }
    if (ImGui::Button("perfect")) setLink("");
    for (const LinkPreset& preset : linkPresets) {
        const std::string name{preset.name};
        ImGui::SameLine();
        if (ImGui::Button(name.c_str())) setLink(name);
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string{preset.words}.c_str());
    }
    ImGui::SetNextItemWidth(-1);
    gui::pushTabStop(true);
    if (ImGui::InputTextWithHint("##link", "delay 80ms 20ms loss 5%, then Enter", typedLink_.data(),
                                 typedLink_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        setLink(typedLink_.data());
    }
    gui::popTabStop();
    if (!linkError_.empty()) note(linkError_, palette::enemy);
    note("In force: " + (controls_.link.empty() ? "no delay and no loss" : controls_.link));
}

void LabPanel::setLink(const std::string& spec) {
    try {
        controls_.setLink(spec);
        controls_.link = spec;
        typedLink_ = {};
        spec.copy(typedLink_.data(), typedLink_.size() - 1);
        linkError_.clear();
    } catch (const InputError& error) {
        linkError_ = error.what();
    }
}

void LabPanel::showTechniques() {
    ImGui::Separator();
    showSwitch("Prediction", techniques_.hasPrediction, "Off: your ship obeys a round trip late.");
    showSwitch("Forecast", techniques_.hasForecast, "Off: a missile hits before it seems to.");
    bool isFixed = techniques_.interpolationMs.has_value();
    ImGui::Checkbox("Fix the interpolation delay", &isFixed);
    if (isFixed) showMilliseconds("Show ticks %d ms after arrival", fixedInterpolationMs_);
    techniques_.interpolationMs = isFixed ? std::optional{fixedInterpolationMs_} : std::nullopt;
    showMilliseconds("Extrapolate for %d ms", techniques_.extrapolationMs);
}

void LabPanel::showSwitches() {
    ImGui::Separator();
    showSwitch("Interpolation", isInterpolated_, "Off: others jump from tick to tick.");
    showSwitch("Turn smoothing", isTurnSmoothed_, "Off: noses snap to each new heading.");
    if (controls_.setScheme)
        showSwitch("True positions", wantsTruth_, "Shows where the server has things now.");
}

void LabPanel::applyTo(SceneRequest& request) const {
    request.isInterpolated = isInterpolated_;
    request.isTurnSmoothed = isTurnSmoothed_;
}

}  // namespace seeker
