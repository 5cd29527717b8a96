#include "client/hud/threats.hpp"

#include <fmt/core.h>

namespace seeker {
namespace {

constexpr std::size_t maxPointers = 4;

/// The nearest first.
std::vector<const SceneProjectile*> nearestThreats(const Scene& scene) {
    std::vector<const SceneProjectile*> threats;
    if (!scene.ownShip) return threats;
    for (const SceneProjectile& projectile : scene.projectiles) {
        if (projectile.chasesOwnShip) threats.push_back(&projectile);
    }
    const auto count = std::min(threats.size(), maxPointers);
    std::ranges::partial_sort(threats, threats.begin() + static_cast<std::ptrdiff_t>(count), {},
                              [own = scene.ownShip->position](const SceneProjectile* threat) {
                                  return distance(threat->position, own);
                              });
    threats.resize(count);
    return threats;
}

const char* counterTo(const Weapon& weapon, int flares) {
    if (weapon.isHeatSeeking) return flares > 0 ? "Drop a flare" : "No flares: turn hard";
    return weapon.isTerrainFollowing ? "Climb to the ceiling" : "Dive behind a ridge";
}

}  // namespace

void drawThreatPointers(DrawList& list, const HudState& state, const Camera& camera) {
    if (!state.scene.ownShip) return;
    const float scale = Layout{camera.window()}.scale;
    const float ring = camera.isFromAbove() ? 58 : 96;
    const Point ship = camera.toScreen(state.scene.ownShip->position);
    for (const SceneProjectile* threat : nearestThreats(state.scene)) {
        const Point offset = camera.toScreen(threat->position) - ship;
        // Any nearer, the pointer would hide the missile itself.
        if (length(offset) < 100 * scale && camera.sees(threat->position, 0)) continue;
        const Point toward = unit(camera.onPlan(threat->position - state.scene.ownShip->position));
        const Weapon& weapon = state.weaponOf(threat->weapon);
        list.arc(ship, ring * scale, headingDegOf({toward.x, -toward.y, 0}) - 16, 32, 3.5F * scale,
                 palette::danger);
        list.sprite(Sprite::Arrow, ship + toward * (ring + 9) * scale, Point{9, 9} * scale, toward,
                    palette::white);
        list.sprite(spriteOf(weapon), ship + toward * (ring + 28) * scale, Point{10, 10} * scale, -toward,
                    rgb(weapon.colour).faded(0.8F));
    }
}

void drawThreatWarning(DrawList& list, const HudState& state, const Camera& camera, const Layout& layout) {
    const auto threats = nearestThreats(state.scene);
    if (threats.empty() || !state.scene.ownShip) return;
    const Weapon& weapon = state.weaponOf(threats.front()->weapon);
    const Vec3 offset = threats.front()->position - state.scene.ownShip->position;
    const Panel panel{list, layout.warning(), layout.scale};
    panel.fill(palette::danger.lit(0.5F).faded(0.9F));
    list.sprite(spriteOf(weapon), panel.toPixels(Point{25, 23}), Point{17, 17} * layout.scale, forwardOf(45),
                rgb(weapon.colour));
    panel.label({weapon.name + " inbound", {50, 14}, 12, palette::text, Align::Left, 160});
    panel.label({counterTo(weapon, state.scene.status.flares), {50, 32}, 14, palette::lock});
    panel.label({fmt::format("{:.0f} m", length(offset)), {262, 14}, 11, palette::text, Align::Right});
    list.sprite(Sprite::Arrow, panel.toPixels(Point{280, 23}), Point{12, 12} * layout.scale,
                unit(camera.onPlan(offset)), palette::white);
}

}  // namespace seeker
