#include "client/menu/settings_page.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <spdlog/spdlog.h>

#include "client/menu/menu_widgets.hpp"
#include "client/ui/imgui_versions.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

constexpr std::size_t padPlace = std::tuple_size_v<decltype(Binding::buttons)>;
constexpr float columnHeight = 500;
constexpr float generalWidth = 440;
constexpr int volumeStepPercent = 10;
constexpr std::array<int, 3> windowHeightsPx{720, 900, 1080};
constexpr std::array<std::string_view, 3> windowSizeLabels{"720p", "900p", "1080p"};
constexpr std::array<std::string_view, viewNames.size()> viewLabels{"Chase", "From above"};
constexpr std::array<std::string_view, detailNames.size()> detailLabels{"Low", "Normal", "High"};

}  // namespace

bool SettingsPage::intercept(const Event& event) {
    const Button button = pressedButton(event);
    const PadButton padButton = pressedPadButton(event);
    if (!awaited_ || (button == Button{} && !padButton)) return false;

    const Place place = *std::exchange(awaited_, {});
    swapNotice_.clear();
    // Esc, like any press that cannot be bound here, changes nothing.
    if (place.index == padPlace && (padButton || button == Button{Key::Delete}))
        bindPad(place.action, padButton);
    if (place.index != padPlace && !padButton) bindKey(place, event);
    return true;
}

void SettingsPage::bindKey(Place place, const Event& event) {
    Bindings& bindings = preferences_.bindings;
    const KeyCaps& caps = preferences_.keyCaps;
    Button button = pressedButton(event);
    if (button == Button{Key::Delete}) {
        bindings.rebind(place.action, place.index, {});
        return;
    }
    // By its letter where a US keyboard has the same, which is plainer in the file.
    if (const auto cap = caps.find(event.place); cap != caps.end() && cap->second != buttonName(event.place))
        button = placeOf(event);
    if (event.place != Key::Unknown && event.place != event.key) button = placeOf(event);
    const std::string given = bindings.labelOf(bindings[place.action].buttons.at(place.index), caps);
    if (const auto other = bindings.swapIn(place.action, place.index, button, bindings.buttonOf(event), caps))
        tellOfSwap(*other, bindings.labelOf(button, caps), given);
}

void SettingsPage::bindPad(Action action, PadButton button) {
    const std::string given = padButtonName(preferences_.bindings[action].padButton);
    if (const auto other = preferences_.bindings.swapInPad(action, button))
        tellOfSwap(*other, padButtonName(button), given);
}

void SettingsPage::tellOfSwap(Action other, const std::string& taken, const std::string& given) {
    swapNotice_ = fmt::format("{} was for \"{}\", which {}.", taken,
                              allActions()[static_cast<std::size_t>(other)].label,
                              given.empty() ? "has lost it" : "now has " + given);
    spdlog::info("{}", swapNotice_);
}

void SettingsPage::show() {
    gui::beginFlatChild("General", {menu::toPixels(generalWidth), menu::toPixels(columnHeight)});
    showGeneral();
    ImGui::EndChild();
    ImGui::SameLine(0, menu::toPixels(28));
    gui::beginFlatChild("Controls", {0, menu::toPixels(columnHeight)});
    showControls();
    ImGui::EndChild();
}

void SettingsPage::showGeneral() {
    std::string typed = preferences_.name;
    menu::field({"Your name"}, typed);
    typed = cleanText(typed, maxNameCharacters);
    if (!typed.empty()) preferences_.name = typed;

    int percent = static_cast<int>(std::lround(preferences_.volume * 100));
    if (menu::stepper("Volume", percent, 100, volumeStepPercent, "%"))
        preferences_.volume = static_cast<float>(percent) / 100;
    showWindow();
    if (const auto view = menu::choice("View", viewLabels, static_cast<std::size_t>(preferences_.view)))
        preferences_.view = static_cast<View>(*view);
    if (const auto detail =
            menu::choice("Detail", detailLabels, static_cast<std::size_t>(preferences_.detail)))
        preferences_.detail = static_cast<Detail>(*detail);
    menu::toggle("Kill cam", preferences_.showsKillCam);
    menu::toggle("Mouse steers", preferences_.bindings.steersByMouse);
    menu::gap();
    if (menu::button({"Restore the usual controls"})) preferences_.bindings = defaultBindings();
    menu::gap();
    if (awaited_) {
        menu::text("Press the key or button to use. Delete clears it, and Esc keeps it.", palette::lock);
    } else if (!swapNotice_.empty()) {
        menu::text(swapNotice_, palette::lock);
    } else {
        menu::text("Choose a control to change it. Others see a new name when you next join.");
    }
}

void SettingsPage::showWindow() {
    WindowChoices& window = preferences_.window;
    menu::toggle("Full screen", window.isFullScreen);
    const auto shownHeightPx = static_cast<int>(ImGui::GetIO().DisplaySize.y);
    // A desktop trims a window to make room for its title and its own bars.
    const auto lit = std::ranges::find_if(windowHeightsPx, [&](int heightPx) {
        return !window.isFullScreen && shownHeightPx <= heightPx && shownHeightPx > heightPx * 9 / 10;
    });
    if (const auto pressed = menu::choice("Window", windowSizeLabels, lit - windowHeightsPx.begin())) {
        const int heightPx = windowHeightsPx.at(*pressed);
        window = {heightPx * 16 / 9, heightPx, false};
    }
}

void SettingsPage::showControls() {
    for (const ActionInfo& info : allActions()) {
        const Binding binding = preferences_.bindings[info.action];
        menu::label(info.label, 240);
        for (std::size_t index = 0; index < padPlace; ++index) {
            showPlace({info.action, index},
                      preferences_.bindings.labelOf(binding.buttons[index], preferences_.keyCaps));
            ImGui::SameLine();
        }
        showPlace({info.action, padPlace}, padButtonName(binding.padButton));
    }
}

void SettingsPage::showPlace(Place place, const std::string& bound) {
    const bool isAwaited = awaited_ == place;
    const bool isPad = place.index == padPlace;
    const std::string id = fmt::format("{} {}", static_cast<int>(place.action), place.index);
    const float widthPx = isPad ? menu::shareOfRow(1) : menu::toPixels(142);
    if (menu::button(id, {isAwaited ? "…" : bound, widthPx, isAwaited})) awaited_ = place;
}

}  // namespace seeker
