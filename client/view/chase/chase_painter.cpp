#include "client/view/chase/chase_painter.hpp"

#include <spdlog/spdlog.h>

#include <SFML/System/Err.hpp>
#include <sstream>

#include "client/media/sfml_versions.hpp"
#include "client/view/chase/shaders.hpp"
#include "client/view/landscape.hpp"

// Last, since on Windows it defines macros with common names.
#include <SFML/OpenGL.hpp>

namespace seeker {
namespace {

constexpr int grainSidePx = 256;
constexpr int leastDepthBits = 16;
constexpr float throughGroundOpacity = 0.4F;

/// It repeats without a seam. Red is the ground's grain, and green the clouds.
Image paintGrain() {
    Image image{grainSidePx};
    for (int y = 0; y < grainSidePx; ++y) {
        for (int x = 0; x < grainSidePx; ++x) {
            const auto octave = [x, y](int period) {
                const float scale = static_cast<float>(period) / grainSidePx;
                return landscape::noise(static_cast<float>(x + 7 * period) * scale + 0.3F,
                                        static_cast<float>(y) * scale, period);
            };
            image.set(x, y,
                      {0.2F * octave(8) + 0.25F * octave(32) + 0.25F * octave(64) + 0.3F * octave(128),
                       0.45F * octave(4) + 0.28F * octave(8) + 0.15F * octave(16) + 0.08F * octave(32) +
                           0.04F * octave(64),
                       0, 1});
        }
    }
    return image;
}

bool compile(sf::Shader& shader, std::string_view vertex, std::string_view fragment) {
    std::ostringstream complaint;
    std::streambuf* const usual = sf::err().rdbuf(complaint.rdbuf());
    const bool isCompiled = shader.loadFromMemory(std::string{shaders::common}.append(vertex),
                                                  std::string{shaders::common}.append(fragment));
    sf::err().rdbuf(usual);
    if (!isCompiled) spdlog::warn("the graphics driver refused a shader: {}", complaint.str());
    return isCompiled;
}

void aim(sf::Shader& shader, const Lens& lens) {
    const auto set = [&shader](const char* name, Vec3 value) {
        shader.setUniform(name, sf::Glsl::Vec3{value.x, value.y, value.z});
    };
    set("eye", lens.eye());
    set("right", lens.axes().right);
    set("forward", lens.axes().forward);
    set("up", lens.axes().up);
    set("towardSun", towardSun);
    shader.setUniform("spread", lens.spread());
    shader.setUniform("depthRange", Point{Lens::nearM, Lens::farM});
}

void drawVertices(GLenum primitive, const std::vector<Picture::Vertex>& vertices) {
    if (vertices.empty()) return;
    constexpr GLsizei stride = sizeof(Picture::Vertex);
    glVertexPointer(3, GL_FLOAT, stride, &vertices[0].position);
    glTexCoordPointer(2, GL_FLOAT, stride, &vertices[0].texelX);
    glColorPointer(4, GL_UNSIGNED_BYTE, stride, vertices[0].colour.data());
    glDrawArrays(primitive, 0, static_cast<GLsizei>(vertices.size()));
}

/// OpenGL counts rows from the bottom.
void confineTo(Box frame, unsigned targetHeightPx) {
    const auto whole = [](float pixels) { return static_cast<GLint>(std::lround(pixels)); };
    const GLint bottom = static_cast<GLint>(targetHeightPx) - whole(frame.bottom());
    glViewport(whole(frame.left), bottom, whole(frame.width), whole(frame.height));
    glScissor(whole(frame.left), bottom, whole(frame.width), whole(frame.height));
}

}  // namespace

ChasePainter::ChasePainter() {
    GLint depthBits = 0;
    glGetIntegerv(GL_DEPTH_BITS, &depthBits);
    const Image grain = paintGrain();
    isUsable_ = depthBits >= leastDepthBits && sf::Shader::isAvailable() &&
                compile(ground_, shaders::groundVertex, shaders::groundFragment) &&
                compile(sky_, shaders::skyVertex, shaders::skyFragment) &&
                compile(sprites_, shaders::spriteVertex, shaders::spriteFragment) &&
                resizeTexture(grain_, grain.sizePx());
    if (!isUsable_) return;
    grain_.update(grain.bytes.data());
    grain_.setSmooth(true);
    grain_.setRepeated(true);
    // Without mipmaps, far ground only shimmers.
    if (grain_.generateMipmap()) {
        // Blending two levels would double the cost of each pixel where there is no graphics chip.
        sf::Texture::bind(&grain_);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        sf::Texture::bind(nullptr);
    }
    ground_.setUniform("grain", grain_);
    ground_.setUniform("contourStepM", landscape::contourStepM);
    sky_.setUniform("grain", grain_);
}

void ChasePainter::draw(sf::RenderTarget& target, const Picture& picture, const sf::Texture& atlas) {
    // This leaves the arrays of positions, colours and texels switched on.
    target.resetGLStates();
    confineTo(picture.lens.frame(), target.getSize().y);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    drawGround(picture);
    glDepthMask(GL_FALSE);
    // With 16 bits, the sky's depth rounds to that of an empty pixel.
    glDepthFunc(GL_LEQUAL);
    drawSky(picture.lens);

    aim(sprites_, picture.lens);
    sprites_.setUniform("atlas", atlas);
    sprites_.setUniform("atlasSizePx", Point{atlas.getSize()});
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    // What the ground hides shows faintly, since from above it hides nothing.
    useSprites(throughGroundOpacity);
    glDepthFunc(GL_GREATER);
    drawVertices(GL_TRIANGLES, picture.solids);
    drawVertices(GL_QUADS, picture.marks);
    glDepthFunc(GL_LESS);

    useSprites(1);
    glDepthMask(GL_TRUE);
    drawVertices(GL_TRIANGLES, picture.solids);
    glDepthMask(GL_FALSE);
    drawVertices(GL_QUADS, picture.glows);
    drawVertices(GL_QUADS, picture.marks);
    glDisable(GL_DEPTH_TEST);
    drawVertices(GL_TRIANGLES, picture.ghosts);

    glDepthMask(GL_TRUE);
    target.resetGLStates();
}

void ChasePainter::drawGround(const Picture& picture) {
    aim(ground_, picture.lens);
    ground_.setUniform("slideShare", picture.slideShare);
    sf::Shader::bind(&ground_);
    glEnableClientState(GL_NORMAL_ARRAY);
    constexpr GLsizei stride = sizeof(GroundVertex);
    for (const ChunkMesh* chunk : picture.ground) {
        const GroundVertex& first = chunk->vertices.front();
        glVertexPointer(3, GL_FLOAT, stride, &first.position);
        glColorPointer(4, GL_UNSIGNED_BYTE, stride, first.colour.data());
        // With the reach, which follows it.
        glTexCoordPointer(4, GL_FLOAT, stride, &first.coarsePosition);
        glNormalPointer(GL_FLOAT, stride, &first.coarseColour);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(chunk->indices.size()), GL_UNSIGNED_SHORT,
                       chunk->indices.data());
    }
    glDisableClientState(GL_NORMAL_ARRAY);
}

/// After the ground, so that only the pixels that are left cost anything.
void ChasePainter::drawSky(const Lens& lens) {
    aim(sky_, lens);
    sf::Shader::bind(&sky_);
    drawVertices(GL_QUADS, {{{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}}});
}

void ChasePainter::useSprites(float opacity) {
    sprites_.setUniform("opacity", opacity);
    sf::Shader::bind(&sprites_);
}

}  // namespace seeker
