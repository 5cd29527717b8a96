#include "client/menu/status_page.hpp"

#include "client/ui/layout.hpp"
#include "client/view/text.hpp"

namespace seeker {

void drawStatusPage(DrawList& list, const StatusPage& page, Box window) {
    const Layout layout{window};
    const Panel panel{list, layout.place(0.5F, 0.45F, 1000, 400), layout.scale};
    const Point emblem = panel.toPixels(Point{500, 60});
    list.box(window, palette::night);
    list.sprite(Sprite::Glow, emblem, 320 * layout.scale, palette::blueTeam.faded(0.2F).asLight());
    list.sprite(Sprite::OwnShip, emblem, 52 * layout.scale, palette::own);
    panel.label({"S E E K E R", {500, 150}, 44, palette::text, Align::Centre});
    panel.label({page.headline, {500, 220}, 18, palette::own, Align::Centre});
    if (page.progress) panel.bar({340, 246, 320, 6}, *page.progress, palette::own);
    float y = page.progress ? 280 : 256;
    for (const std::string& line : wrapText(page.detail, 15 * layout.scale, 760 * layout.scale)) {
        panel.label({line, {500, y}, 15, palette::text, Align::Centre});
        y += 24;
    }
    panel.label({page.hint, {500, y + 30}, 13, palette::dimText, Align::Centre});
}

}  // namespace seeker
