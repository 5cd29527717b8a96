#include "client/ui/gui.hpp"

#include <SFML/System/String.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <bit>
#include <stdexcept>

#include "client/media/sfml_versions.hpp"
#include "client/ui/gui_style.hpp"
#include "client/ui/imgui_versions.hpp"
#include "client/ui/layout.hpp"
#include "client/view/font.hpp"

namespace seeker {
namespace {

constexpr float designedFontPx = 13;
constexpr float designedMenuFontPx = 19;
constexpr float designedHeadingFontPx = 30;
constexpr int smallestFontPx = 7;
/// Pairs of first and last: Latin, Greek and Cyrillic; more Latin and Greek; punctuation; arrows; shapes; the
/// mark of a missing character.
constexpr std::array<ImWchar, 13> glyphRanges{0x20,   0x52F,  0x1E00, 0x1FFF, 0x2010, 0x20BF, 0x2190,
                                              0x2195, 0x25A0, 0x25CF, 0xFFFD, 0xFFFD, 0};
constexpr std::array<ImWchar, 3> asciiRange{0x20, 0x7E, 0};

void addFont(ImFontAtlas& atlas, float sizePx, const ImWchar* ranges) {
    ImFontConfig config;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    // The atlas frees this copy.
    void* const file = IM_ALLOC(fontBytes().size());
    std::ranges::copy(fontBytes(), static_cast<char*>(file));
    atlas.AddFontFromMemoryTTF(file, static_cast<int>(fontBytes().size()), std::round(sizePx), &config,
                               ranges);
}

const char* paste() {
    // ImGui borrows what it pastes.
    static std::string pasted;
    const auto utf8 = sf::Clipboard::getString().toUtf8();
    return pasted.assign(utf8.begin(), utf8.end()).c_str();
}

void copy(const char* text) {
    const std::string_view utf8{text};
    sf::Clipboard::setString(sf::String::fromUtf8(utf8.begin(), utf8.end()));
}

/// SFML 2.5 has no scissor, but a view clips to its viewport just as well.
sf::View clippedTo(ImVec4 clip, Point window) {
    const Point corner{std::trunc(clip.x), std::trunc(clip.y)};
    const Point size{std::trunc(clip.z - clip.x), std::trunc(clip.w - clip.y)};
    sf::View view{sf::FloatRect{corner, size}};
    view.setViewport({{corner.x / window.x, corner.y / window.y}, {size.x / window.x, size.y / window.y}});
    return view;
}

sf::Vertex toVertex(const ImDrawVert& vertex, Point textureSize) {
    const auto channel = [&vertex](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
    return {{vertex.pos.x, vertex.pos.y},
            {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
             channel(IM_COL32_A_SHIFT)},
            {vertex.uv.x * textureSize.x, vertex.uv.y * textureSize.y}};
}

}  // namespace

ImFont* fontFor(FontRole role) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(role)];
}

bool isPointerOnPanel() {
    return ImGui::GetIO().WantCaptureMouse;
}

void wantGlyphsOf(std::string_view text) {
    static_cast<Gui*>(ImGui::GetIO().UserData)->extraGlyphs_.want(text);
}

void addImage(const sf::Texture& texture, Box areaPx, Colour tint) {
    ImGui::GetWindowDrawList()->AddImage(std::bit_cast<ImTextureID>(&texture), {areaPx.left, areaPx.top},
                                         {areaPx.right(), areaPx.bottom()}, {0, 0}, {1, 1}, toImGui(tint));
}

Gui::Gui() : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = this;
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    // Without this, ImGui aborts at 65,536 vertices in one window.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    gui::setClipboard(paste, copy);
    GuiInput::configure();
}

void Gui::loadFont(int sizePx) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    const float scale = static_cast<float>(sizePx) / designedFontPx;
    // In the order of FontRole.
    addFont(atlas, designedFontPx * scale, glyphRanges.data());
    extraGlyphs_.merge(atlas, designedFontPx * scale);
    addFont(atlas, designedMenuFontPx * scale, glyphRanges.data());
    extraGlyphs_.merge(atlas, designedMenuFontPx * scale);
    addFont(atlas, designedHeadingFontPx * scale, asciiRange.data());

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    if (!resizeTexture(glyphs_, sf::Vector2u{sf::Vector2i{width, height}}))
        throw std::runtime_error{"the graphics driver would not load the panels' font"};
    glyphs_.update(pixels);
    glyphs_.setSmooth(true);
    // A pointer or a number, by version.
    atlas.SetTexID(std::bit_cast<ImTextureID>(&glyphs_));
    fontSizePx_ = sizePx;
}

void Gui::beginFrame(Box window, float seconds) {
    const int sizePx =
        std::max(static_cast<int>(std::lround(designedFontPx * Layout{window}.scale)), smallestFontPx);
    if (extraGlyphs_.findMore() || sizePx != fontSizePx_) {
        loadFont(sizePx);
        ImGui::GetStyle() = hudStyle(static_cast<float>(sizePx) / designedFontPx);
    }
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {window.width, window.height};
    // ImGui refuses a frame that took no time.
    io.DeltaTime = std::max(seconds, 1e-4F);
    input_.feed();
    ImGui::NewFrame();
}

void Gui::endFrame() {
    ImGui::Render();
    // ImGui's own answer dates from the start of the frame, when a menu that has closed still had the focus.
    hasKeyboard_ = ImGui::GetIO().WantCaptureKeyboard && ImGui::IsWindowFocused(ImGuiFocusedFlags_AnyWindow);
}

void Gui::draw(sf::RenderTarget& target) {
    const ImDrawData* frame = ImGui::GetDrawData();
    if (frame == nullptr) return;
    const sf::View before = target.getView();
    for (int layer = 0; layer < frame->CmdListsCount; ++layer) {
        const ImDrawList* list = frame->CmdLists[layer];
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            if (clip.z - clip.x < 1 || clip.w - clip.y < 1) continue;
            const auto* texture = std::bit_cast<const sf::Texture*>(command.GetTexID());
            const Point textureSize{texture->getSize()};
            vertices_.clear();
            for (const ImDrawIdx index :
                 std::span{list->IdxBuffer.Data + command.IdxOffset, command.ElemCount})
                vertices_.push_back(toVertex(list->VtxBuffer.Data[command.VtxOffset + index], textureSize));
            target.setView(clippedTo(clip, Point{target.getSize()}));
            target.draw(vertices_.data(), vertices_.size(), sf::PrimitiveType::Triangles, texture);
        }
    }
    target.setView(before);
}

}  // namespace seeker
