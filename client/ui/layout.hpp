#pragma once

#include <algorithm>

#include "client/view/draw_list.hpp"

namespace seeker {

/// Which of the panels that come and go are on show.
struct Overlays {
    bool netGraph = false;
    bool labPanel = false;
    bool chat = false;
    bool lobby = false;
    bool radar = false;
    bool timeline = false;
    bool ride = false;
};

/// Where the parts of the HUD stand. They are designed for 1280×720, and scaled to fit the window.
struct Layout {
    static constexpr int maxRows = 7;
    static constexpr int keyRows = 12;
    static constexpr float keyRowHeight = 14.5F;

    explicit Layout(Box windowPx, Overlays shown = {})
        : window(windowPx), scale(std::min(windowPx.width / 1280, windowPx.height / 720)), overlays(shown) {}

    [[nodiscard]] Box ship() const { return place(0, 1, 250, 96); }
    [[nodiscard]] Box weapons() const { return place(0.5F, 1, 560, 58); }
    /// Whom a spectator follows.
    [[nodiscard]] Box caption() const { return overlays.timeline ? place(0, 1, 220, 58) : weapons(); }
    [[nodiscard]] Box timeline() const { return moved(place(0, 1, 700, 58), 226, 0); }
    [[nodiscard]] Box flares() const { return moved(place(0, 1, 78, 58), 258, 0); }
    [[nodiscard]] Box minimap() const {
        const float side = overlays.labPanel ? 76 : 134;
        return moved(place(1, 1, side, side), 0, -114);
    }
    /// The picture from behind the latest shot.
    [[nodiscard]] Box ride() const {
        const float side = minimap().width / scale;
        return moved(place(1, 1, 314 - side, side), -side - 6, -114);
    }
    [[nodiscard]] Box radar() const {
        return moved(place(0, 1, 140, 140), overlays.netGraph ? 276 : 0, -102);
    }
    [[nodiscard]] Box clock(bool hasTeams) const { return place(0.5F, 0, hasTeams ? 284 : 124, 46); }
    [[nodiscard]] Box objective() const { return moved(place(0.5F, 0, 560, 26), 0, 50); }
    [[nodiscard]] Box warning(float width = 300) const { return moved(place(0.5F, 0, width, 46), 0, 80); }
    /// What is wrong with a recording. It stays clear of the scoreboard's headline.
    [[nodiscard]] Box flaw(bool isOver) const { return isOver ? place(0.5F, 0, 640, 46) : warning(640); }
    /// These two are a little off centre, to fit between the net graph and the lab panel.
    [[nodiscard]] Box scoreboard() const { return moved(place(0.5F, 0, 636, 438), -26, 52); }
    [[nodiscard]] Box chat() const { return moved(place(0.5F, 1, 636, 136), -26, -64); }
    [[nodiscard]] Box sideView() const { return place(1, 1, 320, 108); }
    /// The lab panel sends them across to the keys' place.
    [[nodiscard]] Box scores(int rows) const {
        return place(overlays.labPanel ? 0 : 1, 0, 220, 38 + 19 * static_cast<float>(rows));
    }
    [[nodiscard]] Box keys(int rows) const {
        return place(0, 0, 210, 14 + keyRowHeight * static_cast<float>(rows));
    }
    [[nodiscard]] Box netGraph() const {
        Box box = place(0, 1, 270, 400);
        box.top = ship().top - 6 * scale - box.height;
        return box;
    }
    [[nodiscard]] Box labPanel() const { return place(1, 0, 330, 498); }
    /// These two make way for the lab panel.
    [[nodiscard]] Box killFeed() const {
        return moved(place(1, 0, 320, 105), overlays.labPanel ? -336 : 0, 177);
    }
    [[nodiscard]] Box lobby() const { return moved(place(1, 0, 320, 436), overlays.labPanel ? -336 : 0, 0); }

    /// Whether a panel, at its tallest, comes close to the point.
    [[nodiscard]] bool isCovered(Point point) const {
        const std::array panels{ship(),    weapons(),   sideView(), scores(maxRows), keys(keyRows), flares(),
                                minimap(), clock(true), warning(),  killFeed(),      objective()};
        const auto covers = [&](Box panel) { return isNear(panel, point); };
        return std::ranges::any_of(panels, covers) || isUnderLab(point) ||
               (overlays.chat && covers(chat())) || (overlays.lobby && covers(lobby())) ||
               (overlays.radar && covers(radar())) || (overlays.ride && covers(ride()));
    }
    /// The same for the two that nothing can be drawn over.
    [[nodiscard]] bool isUnderLab(Point point) const {
        return (overlays.netGraph && isNear(netGraph(), point)) ||
               (overlays.labPanel && isNear(labPanel(), point));
    }
    [[nodiscard]] bool isNear(Box panel, Point point) const {
        return panel.inset(-14 * scale).contains(point);
    }

    /// A box of a designed size, pushed a share of the way across and down the window.
    [[nodiscard]] Box place(float across, float down, float width, float height) const {
        const Box room = window.inset(14 * scale);
        return {room.left + (room.width - width * scale) * across,
                room.top + (room.height - height * scale) * down, width * scale, height * scale};
    }

    [[nodiscard]] Box moved(Box box, float right, float down) const {
        return {box.left + right * scale, box.top + down * scale, box.width, box.height};
    }

    Box window;
    float scale;
    Overlays overlays;
};

/// Draws inside a box, in designed units from its top left corner.
class Panel {
public:
    Panel(DrawList& list, Box box, float scale) : list_(list), box_(box), scale_(scale) {}

    [[nodiscard]] float width() const { return box_.width / scale_; }
    [[nodiscard]] Point toPixels(Point at) const { return Point{box_.left, box_.top} + at * scale_; }
    [[nodiscard]] Box toPixels(Box area) const {
        const Point corner = toPixels(Point{area.left, area.top});
        return {corner.x, corner.y, area.width * scale_, area.height * scale_};
    }

    void fill(Colour colour = palette::panel) const { list_.roundedBox(box_, 7 * scale_, colour); }
    void box(Box area, Colour colour) const { list_.box(toPixels(area), colour); }
    void badge(Team team, Point at, float radius) const {
        list_.sprite(badgeOf(team), toPixels(at), radius * scale_, palette::ofName(team, false));
    }
    void bar(Box area, float share, Colour colour) const { list_.bar(toPixels(area), share, colour); }
    void label(Label text) const {
        text.at = toPixels(text.at);
        text.sizePx *= scale_;
        text.maxWidthPx = std::min(text.maxWidthPx, width()) * scale_;
        list_.label(std::move(text));
    }

private:
    DrawList& list_;
    Box box_;
    float scale_;
};

}  // namespace seeker
