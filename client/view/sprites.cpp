#include "client/view/sprites.hpp"

#include <functional>

namespace seeker {
namespace {

// A sprite spans −1 to 1 each way, with y toward the nose.
constexpr float pixel = 2.F / spriteSidePx;

/// A polygon that is the same left and right.
struct Part {
    /// The right half of its outline, from the front to the back.
    std::vector<Point> outline;
    float grey = 1;
    float edgeWidth = 0.05F;
};

/// Negative inside.
float distanceTo(const std::vector<Point>& outline, Point at) {
    at.x = std::abs(at.x);
    float nearest = 2;
    bool isInside = false;
    for (std::size_t index = 1; index < outline.size(); ++index) {
        const Point edge = outline[index] - outline[index - 1];
        const Point offset = at - outline[index - 1];
        const float along = (offset.x * edge.x + offset.y * edge.y) / (edge.x * edge.x + edge.y * edge.y);
        nearest = std::min(nearest, length(offset - edge * std::clamp(along, 0.F, 1.F)));
        const bool spansRow = (outline[index - 1].y > at.y) != (outline[index].y > at.y);
        if (spansRow && offset.x < edge.x * offset.y / edge.y) isInside = !isInside;
    }
    return isInside ? -nearest : nearest;
}

Colour over(Colour below, Colour paint, float distanceOutside) {
    return mix(below, paint, std::clamp(0.5F - distanceOutside / pixel, 0.F, 1.F));
}

Colour paintParts(const std::vector<Part>& parts, Point at) {
    Colour colour;
    for (const Part& part : parts) {
        const float outside = distanceTo(part.outline, at);
        const float facet = at.x < 0 ? 1 : 0.85F;
        colour = over(colour, palette::white.lit(0.07F), outside - part.edgeWidth);
        colour = over(colour, palette::white.lit(part.grey * facet), outside);
    }
    return colour;
}

std::vector<Point> circle(float radius, int halfSides) {
    std::vector<Point> outline;
    for (int corner = 0; corner <= halfSides; ++corner) {
        const Point toward = forwardOf(180.F * static_cast<float>(corner) / static_cast<float>(halfSides));
        outline.emplace_back(toward.x * radius, -toward.y * radius);
    }
    return outline;
}

std::vector<Part> partsOf(Sprite sprite) {
    const Part canopy{{{0, .5F}, {.08F, .3F}, {.07F, .08F}, {0, .02F}}, 0.16F, 0};
    const Part rocket{{{0, .86F}, {.16F, .5F}, {.16F, -.7F}, {0, -.7F}}, 1.1F, 0.05F};
    switch (sprite) {
        case Sprite::OwnShip:
            return {{{{0, .5F}, {.38F, .26F}, {.38F, .17F}, {0, .2F}}, 0.8F},
                    {{{0, .25F}, {.84F, -.42F}, {.84F, -.66F}, {.3F, -.48F}, {.36F, -.8F}, {0, -.6F}}, 0.9F},
                    {{{0, .88F}, {.15F, .4F}, {.2F, -.3F}, {.14F, -.68F}, {0, -.68F}}, 1.15F, 0.03F},
                    canopy};
        case Sprite::Ship:
            return {{{{0, 0}, {.52F, -.02F}, {.76F, .4F}, {.84F, -.3F}, {.32F, -.66F}, {0, -.5F}}, 0.88F},
                    {{{0, .84F}, {.2F, .3F}, {.24F, -.35F}, {.14F, -.7F}, {0, -.7F}}, 1.15F, 0.03F},
                    canopy};
        case Sprite::TurretBase:
            return {{circle(.82F, 3), 0.5F}, {circle(.56F, 10), 0.28F, 0.02F}};
        case Sprite::TurretGun:
            return {{{{0, .2F}, {.08F, .2F}, {.08F, .86F}, {.22F, .86F}, {.22F, 0}, {0, 0}}, 0.85F},
                    {{{0, .3F}, {.26F, .3F}, {.38F, 0}, {.28F, -.36F}, {0, -.36F}}, 1.1F}};
        case Sprite::Guided:
            return {{{{0, -.1F}, {.46F, -.62F}, {.46F, -.8F}, {0, -.6F}}, 0.9F, 0.08F}, rocket};
        case Sprite::Skimmer:
            return {{{{0, .34F}, {.8F, -.06F}, {.8F, -.28F}, {0, -.16F}}, 0.9F, 0.08F},
                    {{{0, -.4F}, {.36F, -.76F}, {0, -.7F}}, 0.9F, 0.08F},
                    rocket};
        case Sprite::HeatSeeker:
            return {{{{0, .86F}, {.42F, .1F}, {.12F, .2F}, {.12F, -.76F}, {0, -.76F}}, 1.1F, 0.08F}};
        case Sprite::Shell:
            return {{{{0, -.1F}, {.28F, -.7F}, {0, -.6F}}, 0.8F, 0.08F}, {circle(.4F, 8), 1.1F, 0.08F}};
        case Sprite::Bolt:
            return {{{{0, .84F}, {.2F, .4F}, {0, -.84F}}, 1.2F, 0.06F}};
        case Sprite::Disc:
            return {{circle(.62F, 10), 1.15F, 0.2F}};
        case Sprite::Diamond:
            return {{circle(.76F, 2), 1.15F, 0.16F}};
        case Sprite::Needle:
            return {{{{0, -.2F}, {.46F, -.7F}, {.46F, -.86F}, {0, -.7F}}, 0.88F},
                    {{{0, .92F}, {.2F, .2F}, {.2F, -.7F}, {0, -.7F}}, 1.15F, 0.03F},
                    canopy};
        case Sprite::Boomerang:
            return {{{{0, .7F}, {.86F, -.3F}, {.72F, -.56F}, {0, -.06F}}, 1.05F}, canopy};
        case Sprite::TwinBoom:
            return {
                {{{0, .16F}, {.5F, .16F}, {.5F, -.3F}, {0, -.3F}}, 0.85F},
                {{{.52F, .82F}, {.7F, .3F}, {.68F, -.76F}, {.36F, -.76F}, {.34F, .3F}, {.52F, .82F}}, 1.15F}};
        case Sprite::Plank:
            return {{{{0, .4F}, {.86F, .32F}, {.86F, .02F}, {0, -.04F}}, 0.9F},
                    {{{0, -.5F}, {.4F, -.58F}, {.4F, -.8F}, {0, -.8F}}, 0.9F},
                    {{{0, .8F}, {.16F, .5F}, {.1F, -.8F}, {0, -.8F}}, 1.15F, 0.03F},
                    canopy};
        case Sprite::Saucer:
            return {{{{0, .9F}, {.2F, .5F}, {0, .5F}}, 0.9F}, {circle(.62F, 10), 1.05F}, canopy};
        case Sprite::Reticle:
            return {{{{.42F, .42F}, {.5F, .82F}, {.82F, .5F}, {.42F, .42F}}, 1.2F, 0.08F},
                    {{{.42F, -.42F}, {.82F, -.5F}, {.5F, -.82F}, {.42F, -.42F}}, 1.2F, 0.08F}};
        case Sprite::Pennant:
            return {{{{0, .62F}, {.5F, .62F}, {.5F, -.8F}, {0, -.36F}}, 1.15F, 0.08F},
                    {{{0, .8F}, {.68F, .8F}, {.68F, .64F}, {0, .64F}}, 0.6F, 0.06F}};
        case Sprite::Cross:
            return {{{{0, .72F},
                      {.24F, .72F},
                      {.24F, .24F},
                      {.72F, .24F},
                      {.72F, -.24F},
                      {.24F, -.24F},
                      {.24F, -.72F},
                      {0, -.72F}},
                     1.2F,
                     0.08F}};
        default:
            return {{{{0, .76F}, {.66F, -.6F}, {0, -.24F}}, 1.2F, 0.1F}};
    }
}

std::function<Colour(Point)> brushFor(Sprite sprite) {
    const auto soft = [](auto opacityAt) {
        return [opacityAt](Point at) {
            return palette::white.faded(std::clamp(opacityAt(length(at)), 0.F, 1.F));
        };
    };
    switch (sprite) {
        case Sprite::Solid:
            return [](Point at) { return length(at) < 0.8F ? palette::white : palette::clear; };
        case Sprite::Glow:
            return soft([](float radius) { return 1.05F * std::exp(-5 * radius * radius) - 0.02F; });
        case Sprite::Ring:
            return soft([](float radius) {
                return radius < 0.86F ? std::pow(radius / 0.86F, 9.F) : (0.9F - radius) * 25;
            });
        case Sprite::Puff:
            return soft([](float radius) { return (0.9F - radius) * 2; });
        default:
            return [parts = partsOf(sprite)](Point at) { return paintParts(parts, at); };
    }
}

}  // namespace

Image paintAtlas() {
    Image atlas{spriteSidePx * spritesPerRow};
    for (int index = 0; index <= static_cast<int>(Sprite::Arrow); ++index) {
        const auto sprite = static_cast<Sprite>(index);
        const sf::Vector2i corner{atlasCorner(sprite)};
        const auto brush = brushFor(sprite);
        for (int y = 0; y < spriteSidePx; ++y) {
            for (int x = 0; x < spriteSidePx; ++x) {
                const Point at{(static_cast<float>(x) + 0.5F) * pixel - 1,
                               1 - (static_cast<float>(y) + 0.5F) * pixel};
                atlas.set(corner.x + x, corner.y + y, brush(at));
            }
        }
    }
    return atlas;
}

Livery liveryOf(BodyKind kind, Team team, Slot slot, bool isOwn) {
    constexpr std::array hulls{Sprite::Ship,   Sprite::Boomerang, Sprite::TwinBoom,
                               Sprite::Needle, Sprite::Plank,     Sprite::Saucer};
    // All are lighter than any ground, and none is near the player's own.
    constexpr std::array colours{palette::enemy, rgb(0xF7A1DC), rgb(0xFFD23F), rgb(0xB9A2FF), rgb(0xF4F1EA)};
    const Colour colour = palette::ofBody(kind, team, isOwn);
    if (kind == BodyKind::Turret) return {Sprite::TurretBase, colour};
    if (team != Team::None || isOwn) return {team == Team::Orange ? Sprite::Ship : Sprite::OwnShip, colour};
    return {hulls.at(slot % hulls.size()), colours.at(slot % colours.size())};
}

Livery liveryOf(PickupKind kind) {
    constexpr std::array liveries{Livery{Sprite::Cross, palette::white}, Livery{Sprite::Disc, palette::fire},
                                  Livery{Sprite::Guided, palette::lock}};
    return liveries.at(static_cast<std::size_t>(kind));
}

Sprite spriteOf(const Weapon& weapon) {
    if (weapon.isHeatSeeking) return Sprite::HeatSeeker;
    if (weapon.isTerrainFollowing) return Sprite::Skimmer;
    if (weapon.isGuided) return Sprite::Guided;
    return weapon.isBallistic ? Sprite::Shell : Sprite::Bolt;
}

}  // namespace seeker
