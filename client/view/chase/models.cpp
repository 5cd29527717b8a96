#include "client/view/chase/models.hpp"

namespace seeker {
namespace {

struct Paint {
    float light = 1;
    float whiteness = 0;
};

constexpr Paint plain{0.9F, 0};
constexpr Paint pale{1, 0.45F};
constexpr Paint dark{0.42F, 0};
constexpr Paint glass{0.12F, 0.04F};

/// A cross-section of a round part, so far along it.
struct Ring {
    float along = 0;
    float radius = 0;
};

class Workshop {
public:
    /// Round, along the line through `at` from nose to tail, or else upright. `flatness` scales its height.
    Workshop& tube(std::initializer_list<Ring> rings, Paint paint, Vec3 at = {}, int sides = 6,
                   float flatness = 1) {
        return turn(rings, paint, sides, [&](Point out, float along) {
            return at + Vec3{out.x, along, out.y * flatness};
        });
    }
    Workshop& tower(std::initializer_list<Ring> rings, Paint paint, int sides = 6) {
        return turn(rings, paint, sides, [](Point out, float along) { return Vec3{out.x, out.y, along}; });
    }

    /// A convex outline on the right, and its mirror image. Each is raised to a low point, to catch the
    /// light.
    Workshop& wings(std::initializer_list<Vec3> outline, Paint paint, float thickness = 0) {
        const std::vector<Vec3> corners{outline};
        Vec3 peak{0, 0, thickness};
        for (const Vec3 corner : corners) peak = peak + corner / static_cast<float>(corners.size());
        for (const float side : {1.F, -1.F}) {
            const auto mirrored = [side](Vec3 corner) { return Vec3{side * corner.x, corner.y, corner.z}; };
            for (std::size_t index = 0; index < corners.size(); ++index) {
                const Vec3 next = mirrored(corners[(index + 1) % corners.size()]);
                if (thickness != 0) add({mirrored(peak), mirrored(corners[index]), next}, paint);
                if (thickness == 0 && index > 0)
                    add({mirrored(corners[0]), mirrored(corners[index]), next}, paint);
            }
        }
        return *this;
    }

    Workshop& canopy(float along = 0.25F, float height = 0.11F) {
        return tube({{0.26F, 0}, {0.04F, 0.09F}, {-0.26F, 0}}, glass, {0, along, height}, 4, 1.1F);
    }
    Workshop& fuselage(float radius) {
        tube({{0.95F, 0}, {0.4F, 0.75F * radius}, {-0.25F, radius}, {-0.68F, 0.7F * radius}}, pale, {}, 6,
             0.8F);
        return tube({{-0.68F, 0.7F * radius}, {-0.6F, 0}}, glass, {}, 6, 0.8F).canopy();
    }
    Workshop& fins(float root, float tip) {
        return wings(
            {{root, -0.25F, 0.05F}, {tip, -0.62F, 0.42F}, {tip, -0.8F, 0.42F}, {root, -0.66F, 0.05F}}, dark);
    }
    Workshop& rocket() { return tube({{0.95F, 0}, {0.55F, 0.15F}, {-0.7F, 0.15F}}, pale, {}, 4); }
    Workshop& crossedFins(float front, float back, float span) {
        for (const float up : {span, -span})
            wings({{0, front, 0}, {span, back, up}, {0, back + 0.1F, 0}}, plain);
        return *this;
    }

    [[nodiscard]] Model take() { return std::move(model_); }

private:
    Workshop& turn(std::initializer_list<Ring> rings, Paint paint, int sides, const auto& place) {
        const std::vector<Ring> sections{rings};
        const auto corner = [&](std::size_t ring, int side) {
            const Point out = forwardOf(90 + 360 * static_cast<float>(side) / static_cast<float>(sides));
            return place(out * sections[ring].radius, sections[ring].along);
        };
        for (std::size_t ring = 1; ring < sections.size(); ++ring) {
            for (int side = 0; side < sides; ++side) {
                add({corner(ring - 1, side), corner(ring - 1, side + 1), corner(ring, side)}, paint);
                add({corner(ring - 1, side + 1), corner(ring, side + 1), corner(ring, side)}, paint);
            }
        }
        return *this;
    }

    /// One without an area, as at a tip, is left out.
    void add(const std::array<Vec3, 3>& corners, Paint paint) {
        const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (length(normal) > 1e-5F)
            model_.push_back({corners, normal / length(normal), paint.light, paint.whiteness});
    }

    Model model_;
};

Model buildShip(Sprite sprite) {
    Workshop shop;
    switch (sprite) {
        case Sprite::OwnShip:
            shop.fuselage(0.2F).fins(0.14F, 0.3F);
            shop.wings({{0.1F, 0.25F, 0}, {0.88F, -0.42F, -0.06F}, {0.88F, -0.66F, -0.06F}, {0.1F, -0.5F, 0}},
                       plain, 0.08F);
            shop.wings({{0.05F, 0.55F, 0}, {0.4F, 0.28F, 0.03F}, {0.05F, 0.25F, 0}}, dark);
            return shop.wings({{0.88F, -0.3F, -0.06F}, {0.94F, -0.72F, 0.16F}, {0.88F, -0.66F, -0.06F}}, pale)
                .take();
        case Sprite::Ship:
            shop.fuselage(0.24F).fins(0, 0);
            shop.wings({{0.1F, 0, 0}, {0.55F, -0.02F, 0.1F}, {0.84F, -0.3F, 0.04F}, {0.3F, -0.64F, 0}}, plain,
                       0.09F);
            return shop
                .wings({{0.55F, -0.02F, 0.1F}, {0.78F, 0.45F, -0.2F}, {0.84F, -0.3F, 0.04F}}, plain, 0.05F)
                .take();
        case Sprite::Needle:
            return shop.fuselage(0.2F).crossedFins(-0.05F, -0.86F, 0.46F).take();
        case Sprite::Boomerang:
            shop.wings({{0, 0.7F, 0.06F}, {0.9F, -0.3F, -0.14F}, {0.74F, -0.58F, -0.14F}, {0, -0.1F, 0.06F}},
                       plain, 0.2F);
            return shop.tube({{0.75F, 0}, {0.2F, 0.16F}, {-0.4F, 0}}, pale).canopy(0.3F, 0.14F).take();
        case Sprite::TwinBoom:
            for (const float side : {-0.52F, 0.52F})
                shop.tube({{0.85F, 0}, {0.3F, 0.18F}, {-0.74F, 0.15F}, {-0.7F, 0}}, pale, {side, 0, 0}, 5);
            shop.wings({{0, 0.16F, 0}, {0.5F, 0.16F, 0}, {0.5F, -0.3F, 0}, {0, -0.3F, 0}}, plain, 0.08F);
            return shop.fins(0.52F, 0.52F).canopy(0, 0.06F).take();
        case Sprite::Plank:
            shop.fuselage(0.16F).fins(0, 0).wings({{0, -0.5F, 0.1F}, {0.42F, -0.8F, 0.1F}, {0, -0.8F, 0.1F}},
                                                  plain);
            return shop
                .wings({{0, 0.4F, 0.1F}, {0.92F, 0.32F, 0.2F}, {0.92F, 0.02F, 0.2F}, {0, -0.04F, 0.1F}},
                       plain, 0.06F)
                .take();
        case Sprite::Saucer:
            shop.tower({{-0.2F, 0}, {0, 0.66F}, {0.16F, 0.26F}}, plain, 10)
                .tower({{0.16F, 0.26F}, {0.34F, 0}}, glass, 10);
            return shop.tube({{0.95F, 0}, {0.5F, 0.14F}}, pale, {}, 4).take();
        default:
            return {};
    }
}

Model buildModel(Sprite sprite) {
    Workshop shop;
    switch (sprite) {
        case Sprite::TurretBase:
            return shop.tower({{-1.4F, 0.95F}, {-0.35F, 0.7F}, {-0.2F, 0.45F}, {-0.2F, 0}}, dark).take();
        case Sprite::TurretGun:
            for (const float side : {-0.16F, 0.16F})
                shop.tube({{1, 0}, {1, 0.08F}, {0, 0.1F}}, pale, {side, 0, 0.06F}, 4);
            return shop.tower({{-0.2F, 0.42F}, {0.15F, 0.46F}, {0.34F, 0.26F}, {0.36F, 0}}, plain).take();
        case Sprite::Guided:
            return shop.rocket().crossedFins(-0.1F, -0.8F, 0.38F).take();
        case Sprite::Skimmer:
            shop.rocket().wings({{0, 0.34F, 0}, {0.85F, -0.06F, 0}, {0.85F, -0.28F, 0}, {0, -0.16F, 0}},
                                plain);
            return shop.wings({{0, -0.35F, 0}, {0.3F, -0.78F, 0.3F}, {0, -0.7F, 0}}, plain).take();
        case Sprite::HeatSeeker:
            shop.tube({{0.9F, 0}, {0.1F, 0.36F}, {0.2F, 0}}, plain, {}, 4);
            return shop.tube({{0.2F, 0.11F}, {-0.76F, 0.11F}}, pale, {}, 4).take();
        case Sprite::Shell:
            return shop.tube({{0.45F, 0}, {0.15F, 0.38F}, {-0.45F, 0}}, pale, {}, 5)
                .crossedFins(-0.1F, -0.7F, 0.24F)
                .take();
        case Sprite::Bolt:
            return shop.tube({{0.84F, 0}, {0.4F, 0.2F}, {-0.84F, 0}}, pale, {}, 4).take();
        case Sprite::Disc:
            return shop.tower({{-0.62F, 0}, {-0.34F, 0.52F}, {0.34F, 0.52F}, {0.62F, 0}}, plain, 8).take();
        case Sprite::Diamond:
            return shop.tower({{-0.8F, 0}, {0, 0.7F}, {0.8F, 0}}, plain, 4).take();
        case Sprite::Cross:
            shop.tube({{0.75F, 0}, {0.75F, 0.3F}, {-0.75F, 0.3F}, {-0.75F, 0}}, plain, {}, 4);
            return shop.tower({{0.75F, 0}, {0.75F, 0.3F}, {-0.75F, 0.3F}, {-0.75F, 0}}, plain, 4).take();
        case Sprite::Pennant:
            shop.tower({{-0.9F, 0.035F}, {0.85F, 0.035F}, {0.95F, 0}}, pale, 4);
            return shop
                .wings({{0, 0, 0.85F}, {0.5F, -0.25F, 0.85F}, {0.5F, -0.25F, -0.4F}, {0, 0, -0.05F}}, plain)
                .take();
        default:
            return buildShip(sprite);
    }
}

}  // namespace

const Model& modelOf(Sprite sprite) {
    static const std::vector<Model> models = [] {
        std::vector<Model> all;
        for (int index = 0; index <= static_cast<int>(Sprite::Arrow); ++index)
            all.push_back(buildModel(static_cast<Sprite>(index)));
        return all;
    }();
    return models.at(static_cast<std::size_t>(sprite));
}

}  // namespace seeker
