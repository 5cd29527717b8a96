#include "shared/content/maps.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "shared/sim/random.hpp"
#include "tests/shared/content/refusal.hpp"
#include "tests/support/png_encoder.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string bigEndian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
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

TEST_F(MapFiles, APngSpansTheHeightFlagAndNeedNotBeSquare) {
    const Terrain terrain = load("a.PNG", encodePng({3, 2}, "\x00\x01\x02\xFF\x80\x03"s));
    EXPECT_EQ(terrain.shape().columns, 3);
    EXPECT_THAT(samplesOf(terrain), ElementsAre(0xFFFF, 0x8080, 0x0303, 0, 0x0101, 0x0202));
    EXPECT_FLOAT_EQ(terrain.heightAt(0, 0), 256);
}

TEST_F(MapFiles, PgmIsScaledByItsLargestValueInEveryForm) {
    for (const std::string& pgm :
         {"P2\n# Made by hand\n3 2 # size\n5\n0 1 2\n3 4 5\n"s,
          "P2\r\n3 2\r\n1000\r\n0 200 400 600 800 1000"s, "P5 3 2 50\n\0\x0A\x14\x1E\x28\x32"s,
          "P5\r\n3 2\r\n5\r\n\0\1\2\3\4\5"s, "P5\n3 2\n1280\n\0\0\1\0\2\0\3\0\4\0\5\0"s}) {
        EXPECT_THAT(samplesOf(load("a.PGM", pgm)), ElementsAre(39321, 52428, 65535, 0, 13107, 26214)) << pgm;
    }
    EXPECT_THAT(samplesOf(load("a.pgm", "P5 2 2 255\n\n #\t")), ElementsAre(0x2323, 0x0909, 0x0A0A, 0x2020));
}

TEST_F(MapFiles, BadPgmsAreRefusedWithTheCause) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"P6 2 2 255\n", "not a PGM"},         {"P5 2 2 255\nabc", "truncated"},
        {"P2 2 2 99 10 20 30 ", "truncated"},  {"P2 2 2 9 1 2 3 10", "above its largest"},
        {"P2 2 2 9 1 2 3 4.5", "\"4.5\""},     {"P2 2 2 9 1 2 3 4 5", "more than"},
        {"P5 2 2 0\nabcd", "from 1 to 65535"}, {"P5 8194 2 255\n", "limit is 2 to 8193"}};
    for (const auto& fault : faults) EXPECT_THAT(refusal("a.pgm", fault.first), HasSubstr(fault.second));
}

/// A square of rolling ground, in which `encode` gives each sample's bytes.
std::string rollingGround(int side, const auto& encode) {
    std::string bytes;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            bytes +=
                encode(bigEndian(std::lround(30000 + 9000 * std::sin(column / 7.0) * std::cos(row / 5.0)))
                           .substr(2));
        }
    }
    return bytes;
}

TEST_F(MapFiles, UnityRawIsReadAtEitherDepthButNeverInTheWrongByteOrder) {
    const std::string little = rollingGround(33, [](const std::string& big) {
        return std::string{big[1], big[0]};
    });
    const std::string shallow = rollingGround(33, [](const std::string& big) { return big[0]; });
    const std::string shifted = rollingGround(33, [](const std::string& big) {
        return std::string{'\0', big[0]};
    });
    const std::string terraced = rollingGround(33, [](const std::string& big) {
        return big[0] == 0x52 ? "\0\0"s : std::string{'\xFF', static_cast<char>(big[1] | 0x0F)};
    });
    EXPECT_EQ(load("a.raw", terraced).samples()[0], 0x3FFF);
    EXPECT_EQ(load("a.RAW", little).samples()[0], 30000);
    EXPECT_EQ(load("a.raw", shallow).samples()[0], 0x7575);
    EXPECT_EQ(load("a.raw", shifted).samples()[0], 0x7500);
    EXPECT_THAT(refusal("a.raw", rollingGround(33, std::identity{})), HasSubstr("big-endian"));
    EXPECT_THAT(refusal("a.raw", little.substr(0, little.size() / 2)), HasSubstr("truncated"));
}

TEST_F(MapFiles, AnOblongRawFileWithASquaresSampleCountIsRefused) {
    const auto ground = [](int columns, int rows, const auto& heightAt) {
        std::string bytes;
        for (int index = 0; index < columns * rows; ++index) {
            const std::string big = bigEndian(std::lround(heightAt(index % columns, index / columns)));
            bytes += {big[3], big[2]};
        }
        return bytes;
    };
    const auto rolling = [](int x, int y) { return 30000 + 9000 * std::sin(x / 7.0) * std::cos(y / 5.0); };
    EXPECT_THAT(refusal("a.r16", ground(128, 32, rolling)), HasSubstr("looks like 128 x 32"));
    EXPECT_THAT(refusal("a.r16", ground(32, 128, rolling)), HasSubstr("looks like 32 x 128"));
    EXPECT_THAT(refusal("a.raw", ground(144, 16, rolling)), HasSubstr("looks like 144 x 16"));

    const std::vector<std::function<double(int, int)>> squares{
        rolling, [](int x, int) { return 500 * x; }, [](int, int y) { return 500 * y; },
        [&](int x, int y) { return rolling(x, y) + (x < 32 ? 20000 : 0); },
        [&](int x, int y) { return rolling(x % 32, y % 32); }};
    for (const auto& heightAt : squares)
        EXPECT_EQ(load("a.r16", ground(64, 64, heightAt)).shape().columns, 64);
}

TEST_F(MapFiles, TorqueTerrainHasItsOwnScaleWithSouthFirst) {
    const std::string version7 = "\7\2\0\0\0\x20\0\x40\0\x60\0\0\1mmmm"s;
    const Terrain small = loadMap({.nameOrFile = folder.write("a.TER", version7), .heightM = 999});
    EXPECT_EQ(small.widthM(), 1);
    EXPECT_EQ(small.heightAt(0, 0), 1);
    EXPECT_EQ(small.heightAt(1, 1), 8);
    EXPECT_EQ(loadMap({folder.file("a.TER"), 3}).widthM(), 3);

    const Terrain flat = load("a.ter", '\3' + std::string(std::size_t{3} * 256 * 256, '\1'));
    EXPECT_EQ(flat.widthM(), 255 * 8);
    EXPECT_EQ(flat.minHeightM(), 257.F / 32);

    for (const std::size_t size : {0, 3, 12, 16}) {
        EXPECT_THAT(refusal("a.ter", version7.substr(0, size)), HasSubstr("truncated")) << size;
    }
    EXPECT_THAT(refusal("a.ter", "TERRAGENTERRAIN "), HasSubstr("Terragen"));
    EXPECT_THAT(refusal("a.ter", "\5"), HasSubstr("version byte is 5"));
    EXPECT_THAT(refusal("a.ter", "\7\xFF\xFF\xFF\xFF"), HasSubstr("limit is 2 to 8193"));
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
    EXPECT_THAT(refusal("a.png", encodePng({1, 2}, "ab")), HasSubstr("1 x 2 samples"));
    EXPECT_THAT(refusal("a.jpg", ""), HasSubstr("hills, canyon, flat"));
}

TEST_F(MapFiles, AnOversizedRawFileIsRefusedByItsSizeAlone) {
    const std::string raw = folder.write("huge.r16", "");
    std::filesystem::resize_file(raw, 2ULL * 8194 * 8194);
    EXPECT_THAT(refusalOf([&] { return loadMap({raw}); }), HasSubstr("limit of 8193"));
}

}  // namespace
}  // namespace seeker
