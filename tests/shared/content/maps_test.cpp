#include "shared/content/maps.hpp"

#include <gmock/gmock.h>
#include <stb_image_write.h>

#include "shared/sim/random.hpp"
#include "tests/shared/content/refusal.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::size_t pngWidthOffset = 16;
constexpr std::size_t pngHeaderOffset = 8;
constexpr std::size_t pngHeaderBytes = 25;

std::string bigEndian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
}

std::string pngChunk(const std::string& nameAndData) {
    std::uint32_t crc = ~0U;
    for (const char byte : nameAndData) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc & 1U) * 0xEDB88320U;
    }
    return bigEndian(nameAndData.size() - 4) + nameAndData + bigEndian(~crc);
}

std::string encodePng(int columns, int rows, int channels, const std::string& pixels) {
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    };
    stbi_write_png_to_func(append, &png, columns, rows, channels, pixels.data(), 0);
    return png;
}

/// stb writes only 8 bits and no palettes, so this gives 8-bit grey rows a header that reads them otherwise.
std::string encodePngAs(int columns, int depth, int colourType, const std::string& twoRows,
                        const std::string& chunks = "") {
    const std::string header = bigEndian(columns) + bigEndian(2) + static_cast<char>(depth) +
                               static_cast<char>(colourType) + "\0\0\0"s;
    stbi_write_force_png_filter = 0;
    return encodePng(static_cast<int>(twoRows.size() / 2), 2, 1, twoRows)
        .replace(pngHeaderOffset, pngHeaderBytes, pngChunk("IHDR" + header) + chunks);
}

std::vector<std::uint16_t> samplesOf(const Terrain& terrain) {
    return {terrain.samples().begin(), terrain.samples().end()};
}

std::uint64_t hashOf(const Terrain& terrain) {
    std::uint64_t hash = 0;
    for (const std::uint16_t sample : terrain.samples()) hash = mixBits(hash + sample);
    return hash;
}

/// Of straight shots 400 m long, between points 30 m above the ground.
double blockedShare(const Terrain& terrain) {
    constexpr int shots = 1000;
    Random random(1);
    int blocked = 0;
    for (int shot = 0; shot < shots; ++shot) {
        const float x = random.between(0, 1600);
        const float y = random.between(0, 2048);
        const Vec3 from{x, y, terrain.heightAt(x, y) + 30};
        const Vec3 to{x + 400, y, terrain.heightAt(x + 400, y) + 30};
        if (terrain.firstContact(from, to)) ++blocked;
    }
    return static_cast<double>(blocked) / shots;
}

TEST(BuiltInMaps, AreAll2048MetresSquare) {
    ASSERT_EQ(builtInMapNames().size(), 3);
    for (const std::string_view name : builtInMapNames()) {
        const Terrain terrain = loadMap({.nameOrFile = std::string(name), .cellM = 1});
        EXPECT_EQ(terrain.widthM(), 2048);
        EXPECT_EQ(terrain.depthM(), 2048);
    }
}

TEST(BuiltInMaps, FlatIsAtHeightZero) {
    EXPECT_EQ(loadMap({"Flat"}).maxHeightM(), 0);
}

TEST(BuiltInMaps, GiveCoverFromSomeStraightShotsButNotMost) {
    for (const char* name : {"hills", "canyon"}) {
        const double share = blockedShare(loadMap({name}));
        EXPECT_GT(share, 0.15) << name;
        EXPECT_LT(share, 0.5) << name;
    }
}

TEST(BuiltInMaps, AreTheSameOnEveryMachine) {
    EXPECT_EQ(hashOf(loadMap({"hills"})), 1204226549494048917U);
    EXPECT_EQ(hashOf(loadMap({"canyon"})), 7102927135922643012U);
}

class MapFiles : public testing::Test {
protected:
    Terrain load(std::string_view name, std::string_view bytes) const {
        return loadMap({folder.write(name, bytes)});
    }
    std::string refusal(std::string_view name, std::string_view bytes) const {
        return refusalOf([&] { return load(name, bytes); });
    }

public:
    TemporaryFolder folder;
};

TEST_F(MapFiles, RawIsLittleEndianWithNorthFirst) {
    EXPECT_THAT(samplesOf(load("a.R16", "\x01\x02\x03\x04\x05\x06\xFF\xFF")),
                ElementsAre(0x0605, 0xFFFF, 0x0201, 0x0403));
}

TEST_F(MapFiles, ADeepPngKeepsItsLowBytes) {
    EXPECT_THAT(samplesOf(load("a.png", encodePngAs(2, 16, 0, "\x01\x02\x03\x04\x05\x06\xFF\xFE"))),
                ElementsAre(0x0506, 0xFFFE, 0x0102, 0x0304));
}

TEST_F(MapFiles, AShallowPngSpansTheSameHeightsAndNeedNotBeSquare) {
    const Terrain terrain = load("a.png", encodePng(3, 2, 1, "\x00\x01\x02\xFF\x80\x03"s));
    EXPECT_EQ(terrain.shape().columns, 3);
    EXPECT_THAT(samplesOf(terrain), ElementsAre(0xFFFF, 0x8080, 0x0303, 0, 0x0101, 0x0202));
    EXPECT_FLOAT_EQ(terrain.heightAt(0, 0), 256);
}

TEST_F(MapFiles, GreySavedAsColourReadsAsGrey) {
    EXPECT_THAT(samplesOf(load("a.png", encodePng(2, 2, 3, "\1\1\1\2\2\2\3\3\3\xFF\xFF\xFF"))),
                ElementsAre(0x0303, 0xFFFF, 0x0101, 0x0202));
}

TEST_F(MapFiles, TheFlagsGiveTheScaleAndTheFileTheTitle) {
    const MapChoice choice{folder.write("High Côte.r16", std::string(18, '\xFF')), 2.5F, 100};
    EXPECT_EQ(loadMap(choice).widthM(), 5);
    EXPECT_FLOAT_EQ(loadMap(choice).minHeightM(), 100);
    EXPECT_EQ(mapTitle(choice), "High Côte");
}

TEST_F(MapFiles, BadFilesAreRefusedWithTheCause) {
    EXPECT_THAT(refusal("a.r16", "123456"), HasSubstr("a.r16: its 6 bytes are not a square"));
    EXPECT_THAT(refusal("a.r16", ""), HasSubstr("0 x 0 samples"));
    EXPECT_THAT(refusal("a.png", "GIF89a"), HasSubstr("not a PNG"));
    EXPECT_THAT(refusal("a.png", encodePng(1, 2, 1, "ab")), HasSubstr("1 x 2 samples"));
    EXPECT_THAT(refusal("a.jpg", ""), HasSubstr("hills, canyon, flat"));
}

TEST_F(MapFiles, APngCutAnywhereInItsDataIsRefused) {
    constexpr std::size_t endChunkBytes = 12;
    const std::string png = encodePng(2, 2, 1, "abcd");
    for (std::size_t size = 0; size < png.size() - endChunkBytes; ++size) {
        EXPECT_THAT(refusal("a.png", png.substr(0, size)), HasSubstr("PNG image")) << size;
    }
}

TEST_F(MapFiles, OversizedMapsAreRefusedByTheirSizeAlone) {
    const std::string png = encodePng(2, 2, 1, "abcd").replace(pngWidthOffset, 4, "\0\0\x20\x02"s);
    EXPECT_THAT(refusal("a.png", png), HasSubstr("8194 x 2 samples; the limit is 2 to 8193"));

    const std::string raw = folder.write("huge.r16", "");
    std::filesystem::resize_file(raw, 2ULL * 8194 * 8194);
    EXPECT_THAT(refusalOf([&] { return loadMap({raw}); }), HasSubstr("limit of 8193"));
}

}  // namespace
}  // namespace seeker
