// The parts that menus are made of, on Dear ImGui. Sizes are as designed for 1280×720. Text is UTF-8, and is
// drawn as it is: never as a format, nor as one of ImGui's labels.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/layout.hpp"

namespace seeker::menu {

struct Card {
    /// Also tells cards apart.
    const char* title = "";
    float width = 660;
    /// Without one, it is a bare column under the game's name.
    bool hasFrame = true;
};

/// Shows a card, which takes the keyboard. Call the functions below from `fill`.
void showCard(const Card& card, const Layout& layout, const std::function<void()>& fill);
/// A line over the match, which takes no input.
void showBanner(std::string_view words, const Layout& layout);

[[nodiscard]] float toPixels(float designed);
/// The width, in pixels, of each of `count` items that share the rest of the row.
[[nodiscard]] float shareOfRow(int count);

void text(std::string_view words, Colour colour = palette::dimText);
void gap();
/// Starts a row with its name.
void label(std::string_view words, float width = 150);

struct Button {
    std::string_view words;
    /// 0 takes the rest of the row.
    float widthPx = 0;
    bool isLit = false;
    /// Has the focus when its card appears.
    bool isDefault = false;
    float height = 38;
    Align align = Align::Centre;
    /// Above 0, the words stand in a strip of this height at the bottom.
    float wordsHeight = 0;
};

/// True when it is pressed. `id` tells apart the buttons of one card; the words may change.
[[nodiscard]] bool button(std::string_view id, const Button& look);
[[nodiscard]] inline bool button(const Button& look) {
    return button(look.words, look);
}
/// Text over the last item, from `left` and `topPx` pixels into it, shortened to `widthPx`.
void overlay(std::string_view words, float left, float widthPx, Colour colour, Align align = Align::Left,
             float topPx = 0);
/// The same in columns of those widths.
void overlayCells(const std::vector<std::string>& cells, std::span<const float> widths, Colour colour);

/// A row of buttons, one of them lit. Gives the one that was pressed.
[[nodiscard]] std::optional<std::size_t> choice(std::string_view name,
                                                std::span<const std::string_view> options, std::size_t lit);
/// A row with Off and On. True when it has changed.
bool toggle(std::string_view name, bool& isOn);
/// A row with a number between a minus and a plus. True when it has changed.
bool stepper(std::string_view name, int& value, int max, int step = 1, std::string_view unit = "");

struct Field {
    std::string_view name;
    const char* hint = "";
    bool isSecret = false;
    bool isDefault = false;
};

/// A row to type in. True when Enter is pressed in it.
bool field(const Field& look, std::string& value);
void progressBar(float share);

}  // namespace seeker::menu
