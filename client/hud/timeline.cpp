#include "client/hud/timeline.hpp"

#include <fmt/core.h>

#include <numeric>

#include "client/ui/clock_text.hpp"

namespace seeker {
namespace {

constexpr float barMargin = 14;
constexpr float barY = 44;
constexpr float rowY = 17;
constexpr float buttonHalfWidth = 14;
/// Indexed by TimelineButton.
constexpr std::array buttonXs{26.F, 56.F, 86.F, 116.F, 146.F, 200.F, 290.F};

Point inTimeline(Point point, const Layout& layout) {
    const Box box = layout.timeline();
    return (point - Point{box.left, box.top}) / layout.scale;
}

float barWidth(const Layout& layout) {
    return layout.timeline().width / layout.scale - 2 * barMargin;
}

void drawButtons(DrawList& list, const Panel& panel, const Playback& playback, float scale) {
    const auto xOf = [](TimelineButton button) { return buttonXs.at(static_cast<std::size_t>(button)); };
    const auto triangle = [&](float x, float direction, float size) {
        const Point tip = panel.toPixels(Point{x + direction * size * 0.8F, rowY});
        const float backX = x - direction * size * 0.8F;
        list.quad(
            {panel.toPixels(Point{backX, rowY - size}), panel.toPixels(Point{backX, rowY + size}), tip, tip},
            palette::text, palette::text);
    };
    const auto upright = [&](float x, float halfHeight, float width) {
        panel.box({x - width / 2, rowY - halfHeight, width, 2 * halfHeight}, palette::text);
    };
    for (const float x : buttonXs)
        list.roundedBox(panel.toPixels(Box{x - 13, rowY - 11, 26, 22}), 4 * scale, palette::groove);
    for (const float way : {-1.F, 1.F}) {
        const float markX = xOf(way < 0 ? TimelineButton::PreviousMark : TimelineButton::NextMark);
        triangle(markX - 4, way, 5);
        triangle(markX + 4, way, 5);
        const float stepX = xOf(way < 0 ? TimelineButton::StepBack : TimelineButton::StepOn);
        upright(stepX - way * 4, 5, 2);
        triangle(stepX + way * 3, way, 5);
        if (!playback.isPaused()) upright(xOf(TimelineButton::Pause) + way * 3.5F, 7, 4);
    }
    if (playback.isPaused()) triangle(xOf(TimelineButton::Pause), 1, 7);

    const float speed = playback.speed();
    panel.box({xOf(TimelineButton::Slower) - 5, rowY - 1, 10, 2}, palette::text);
    panel.box({xOf(TimelineButton::Faster) - 5, rowY - 1, 10, 2}, palette::text);
    upright(xOf(TimelineButton::Faster), 5, 2);
    panel.label({speed < 1 ? fmt::format("1/{}×", 1 / speed) : fmt::format("{}×", speed),
                 {std::midpoint(xOf(TimelineButton::Slower), xOf(TimelineButton::Faster)), rowY},
                 14,
                 speed == 1 ? palette::text : palette::lock,
                 Align::Centre});
}

}  // namespace

void drawTimeline(DrawList& list, const Playback& playback, const Survey& survey, Slot followed,
                  const Layout& layout) {
    const Panel panel{list, layout.timeline(), layout.scale};
    const float width = barWidth(layout);
    const auto shareOf = [&playback](double second) {
        return static_cast<float>(second / std::max(playback.lengthS(), 0.001));
    };
    const auto xOf = [&](const Highlight& mark) {
        return barMargin + width * shareOf(playback.secondOf(static_cast<double>(mark.tick)));
    };
    panel.fill();
    drawButtons(list, panel, playback, layout.scale);
    panel.label({clockText(playback.second()) + " / " + clockText(playback.lengthS()),
                 {panel.width() - barMargin, rowY},
                 14,
                 palette::text,
                 Align::Right});
    if (playback.isPaused()) {
        panel.label(
            {fmt::format("{} · tick {}", playback.isAtEnd() ? "The end" : "Paused", playback.moment().tick),
             {324, rowY},
             12,
             palette::lock});
    }

    panel.bar({barMargin, barY - 2, width, 4}, shareOf(playback.second()), palette::dimText);
    // Above the bar are kills, and below it the deaths of the ship that is followed.
    for (const Highlight& kill : survey.kills.items()) {
        const bool isOwn = kill.actor == followed && kill.victim != followed;
        const Colour colour = palette::ofName(kill.team, isOwn);
        panel.box({xOf(kill) - 0.75F, barY - (isOwn ? 12.F : 7.F), 1.5F, isOwn ? 10.F : 5.F},
                  colour.faded(isOwn ? 1 : 0.55F));
        if (kill.victim == followed) panel.box({xOf(kill) - 0.75F, barY + 2, 1.5F, 7}, palette::danger);
    }
    for (const Highlight& capture : survey.captures.items()) {
        list.sprite(Sprite::Disc, panel.toPixels(Point{xOf(capture), barY}), 9 * layout.scale,
                    palette::night);
        panel.badge(capture.team, {xOf(capture), barY}, 7);
    }
    panel.box({barMargin + width * shareOf(playback.second()) - 1.5F, barY - 12, 3, 22}, palette::white);
}

void drawTimelineNotice(DrawList& list, const std::string& text, Colour colour, const Layout& layout,
                        bool isMatchOver) {
    const Panel panel{list, layout.flaw(isMatchOver), layout.scale};
    panel.fill(palette::night);
    panel.label({text, {panel.width() / 2, 23}, 15, colour, Align::Centre, panel.width() - 16});
}

std::optional<TimelineButton> timelineButtonAt(Point point, const Layout& layout) {
    const Point at = inTimeline(point, layout);
    const auto* const button = std::ranges::find_if(buttonXs, [at](float x) {
        return std::abs(at.x - x) <= buttonHalfWidth && std::abs(at.y - rowY) <= buttonHalfWidth;
    });
    if (button == buttonXs.end()) return std::nullopt;
    return static_cast<TimelineButton>(button - buttonXs.begin());
}

bool isOnTimelineBar(Point point, const Layout& layout) {
    return layout.timeline().contains(point) && inTimeline(point, layout).y > rowY + buttonHalfWidth;
}

float timelineShareAt(Point point, const Layout& layout) {
    return std::clamp((inTimeline(point, layout).x - barMargin) / barWidth(layout), 0.F, 1.F);
}

}  // namespace seeker
