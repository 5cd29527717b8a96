#include "client/menu/map_chooser.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "client/media/sfml_versions.hpp"
#include "client/menu/menu_widgets.hpp"
#include "client/ui/gui.hpp"
#include "client/view/top/relief.hpp"
#include "shared/maps/maps.hpp"

namespace seeker {
namespace {

constexpr std::size_t tilesPerRow = 6;
/// The built-in maps, and one from a file.
constexpr std::size_t mostInOneRow = 7;
constexpr int previewSidePx = 192;
constexpr float previewSide = 92;
constexpr float captionHeight = 34;
constexpr float previewMargin = 6;

}  // namespace

std::optional<std::size_t> MapChooser::show(std::span<const Offer> offers, std::string_view litTitle) {
    const bool isOneRow = offers.size() <= mostInOneRow;
    const std::size_t perRow = isOneRow ? std::max(offers.size(), tilesPerRow) : tilesPerRow;
    const float widthPx = menu::shareOfRow(static_cast<int>(perRow));
    std::optional<std::size_t> pressed;
    for (std::size_t index = 0; index < offers.size(); ++index) {
        if (index % perRow > 0) ImGui::SameLine();
        ImGui::PushID(static_cast<int>(index));
        if (showTile(offers[index], widthPx, offers[index].title == litTitle, isOneRow)) pressed = index;
        ImGui::PopID();
    }
    return pressed;
}

bool MapChooser::showTile(const Offer& offer, float widthPx, bool isLit, bool hasRoomForPicture) {
    const std::string caption =
        offer.votes > 0 ? fmt::format("{} · {}", offer.title, offer.votes) : offer.title;
    if (!hasRoomForPicture) return menu::button("map", {caption, widthPx, isLit});
    const bool isPressed = menu::button("map", {.words = caption,
                                                .widthPx = widthPx,
                                                .isLit = isLit,
                                                .height = previewMargin + previewSide + captionHeight,
                                                .wordsHeight = captionHeight});
    if (const sf::Texture* preview = previewOf(offer.title)) {
        const float sidePx = std::min(menu::toPixels(previewSide), widthPx - menu::toPixels(previewMargin));
        const ImVec2 corner = ImGui::GetItemRectMin();
        addImage(
            *preview,
            {corner.x + (widthPx - sidePx) / 2, corner.y + menu::toPixels(previewMargin), sidePx, sidePx},
            palette::white);
    }
    return isPressed;
}

const sf::Texture* MapChooser::previewOf(const std::string& title) {
    if (describeBuiltInMap(title).empty()) return nullptr;
    const auto [preview, isNew] = previews_.try_emplace(title);
    if (!isNew) return &preview->second;
    const Terrain terrain = loadMap({title});
    const Image image = paintTile(terrain, {}, terrain.widthM() / previewSidePx, previewSidePx);
    if (resizeTexture(preview->second, image.sizePx())) preview->second.update(image.bytes.data());
    preview->second.setSmooth(true);
    return &preview->second;
}

}  // namespace seeker
