#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <memory>
#include <string_view>
#include <vector>

#include "client/ui/extra_glyphs.hpp"
#include "client/ui/gui_input.hpp"
#include "client/view/geometry.hpp"
#include "client/view/palette.hpp"

struct ImFont;
struct ImGuiContext;

namespace seeker {

/// Panel is the font unless another is pushed. Heading has ASCII alone.
enum class FontRole : std::uint8_t { Panel, Menu, Heading };

/// Good until the Gui's frame ends.
[[nodiscard]] ImFont* fontFor(FontRole role);

/// As of the last frame.
[[nodiscard]] bool isPointerOnPanel();

/// Users' text goes through this before it is shown, so that the next frame has any glyphs that this one
/// lacks.
void wantGlyphsOf(std::string_view text);

/// Draws into the present window. The texture must last until the frame has been drawn.
void addImage(const sf::Texture& texture, Box areaPx, Colour tint);

/// Dear ImGui on SFML. Call ImGui's own functions between beginFrame() and endFrame(), in sizes multiplied by
/// Layout::scale. It needs a display, and only one may exist at a time.
class Gui {
public:
    Gui();

    void handle(const Event& event) { input_.add(event); }
    /// Whether keys are going to a focused panel or a text field.
    [[nodiscard]] bool hasKeyboard() const { return hasKeyboard_; }

    /// `seconds` have passed since the frame before. Throws std::runtime_error if the font will not load.
    void beginFrame(Box window, float seconds);
    void endFrame();
    /// Shows the last frame that was ended. It may be called more than once.
    void draw(sf::RenderTarget& target);

private:
    friend void wantGlyphsOf(std::string_view text);

    void loadFont(int sizePx);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    GuiInput input_;
    bool hasKeyboard_ = false;
    int fontSizePx_ = 0;
    ExtraGlyphs extraGlyphs_;
    sf::Texture glyphs_;
    std::vector<sf::Vertex> vertices_;
};

}  // namespace seeker
