#pragma once

#include <SFML/Graphics/Texture.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace seeker {

/// Maps to choose from, the built-in ones with a picture. It needs a display.
class MapChooser {
public:
    struct Offer {
        std::string title;
        /// Shown after the title, unless 0.
        int votes = 0;
    };

    /// Call it within a card. Gives the one that was pressed.
    [[nodiscard]] std::optional<std::size_t> show(std::span<const Offer> offers, std::string_view litTitle);

private:
    [[nodiscard]] bool showTile(const Offer& offer, float widthPx, bool isLit, bool hasRoomForPicture);
    /// Null for a map that is not built in.
    [[nodiscard]] const sf::Texture* previewOf(const std::string& title);

    std::map<std::string, sf::Texture> previews_;
};

}  // namespace seeker
