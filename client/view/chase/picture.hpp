#pragma once

#include "client/view/chase/chunk_mesh.hpp"
#include "client/view/chase/models.hpp"

namespace seeker {

/// All that one lens sees in a frame. Filling it needs no display. Each list is one draw call, or two for
/// those that show through the ground, and so is each chunk.
class Picture {
public:
    struct Vertex {
        Vec3 position;
        /// In the sprites' atlas.
        float texelX = 0;
        float texelY = 0;
        ColourBytes colour{};
    };
    struct Placing {
        Vec3 position;
        Axes axes;
        float radiusM = 1;
    };

    /// Empties it.
    void begin(const Lens& through);

    /// A lit model, and a pale one that can be seen through.
    void solid(Sprite shape, const Placing& placing, Colour colour) {
        addModel(solids, shape, placing, colour);
    }
    void ghost(Sprite shape, const Placing& placing, Colour colour = palette::white);
    /// These two face the lens. A mark also shows through the ground, faintly, as a solid does.
    void mark(Sprite shape, Vec3 centre, float radiusM, Colour tint) {
        addBillboard(marks, shape, centre, radiusM, tint);
    }
    void glow(Sprite shape, Vec3 centre, float radiusM, Colour tint);
    /// With soft sides.
    void ribbon(Vec3 from, Vec3 to, float widthM, Colour fromColour, Colour toColour);
    /// Corners in order round the edge; the first two take `first`, the others `second`.
    void sheet(const std::array<Vec3, 4>& corners, Colour first, Colour second);
    /// A sprite that lies on the ground.
    void decal(Sprite shape, const Terrain& terrain, const Placing& placing, Colour tint);
    /// The same point in the picture, a little nearer, since far ground is drawn only roughly where it is.
    [[nodiscard]] Vec3 clearOfGround(Vec3 position) const;

    Lens lens;
    float slideShare = 0;
    std::vector<const ChunkMesh*> ground;
    /// Triangles.
    std::vector<Vertex> solids;
    std::vector<Vertex> ghosts;
    /// Quadrilaterals.
    std::vector<Vertex> marks;
    std::vector<Vertex> glows;

private:
    void addModel(std::vector<Vertex>& list, Sprite shape, const Placing& placing, Colour colour) const;
    void addBillboard(std::vector<Vertex>& list, Sprite shape, Vec3 centre, float radiusM, Colour tint) const;
    /// What is about to pass the lens would fill the picture.
    [[nodiscard]] float nearFade(Vec3 position, float sizeM) const;

    /// Where the last ribbon ended, and its half width there. One that goes on from there joins it without a
    /// gap.
    Vec3 ribbonEnd_;
    Vec3 ribbonSide_;
};

}  // namespace seeker
