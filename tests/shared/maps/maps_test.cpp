#include "shared/maps/maps.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "shared/sim/random.hpp"
#include "tests/shared/maps/map_files.hpp"
#include "tests/support/png_encoder.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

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

TEST(BuiltInMaps, AreSquareWhateverTheCell) {
    ASSERT_EQ(builtInMapNames().size(), 6);
    for (const std::string_view name : builtInMapNames()) {
        const Terrain terrain = loadMap({.nameOrFile = std::string(name), .cellM = 1});
        EXPECT_EQ(terrain.widthM(), name == "crater" ? 1408 : 2048);
        EXPECT_EQ(terrain.depthM(), terrain.widthM());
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
    EXPECT_EQ(hashOf(loadMap({"spires"})), 1741906847033607114U);
    EXPECT_EQ(hashOf(loadMap({"crater"})), 13544489883191623603U);
    EXPECT_EQ(hashOf(loadMap({"divide"})), 12479419361980065734U);
}

class MapFiles : public testing::Test {
protected:
    MapReading load(std::string_view name, std::string_view bytes) const {
        return readMap({folder.write(name, bytes)});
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
    const MapReading map = load("a.PNG", encodePng({3, 2}, "\x00\x01\x02\xFF\x80\x03"s));
    EXPECT_EQ(map.terrain.shape().columns, 3);
    EXPECT_THAT(samplesOf(map), ElementsAre(0xFFFF, 0x8080, 0x0303, 0, 0x0101, 0x0202));
    EXPECT_FLOAT_EQ(map.terrain.heightAt(0, 0), 256);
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

TEST_F(MapFiles, TorqueTerrainHasItsOwnScaleWithSouthFirst) {
    const std::string version7 = "\7\2\0\0\0\x20\0\x40\0\x60\0\0\1mmmm"s;
    const Terrain small = loadMap({.nameOrFile = folder.write("a.TER", version7), .heightM = 999});
    EXPECT_EQ(small.widthM(), 1);
    EXPECT_EQ(small.heightAt(0, 0), 1);
    EXPECT_EQ(small.heightAt(1, 1), 8);
    EXPECT_EQ(loadMap({folder.file("a.TER"), 3}).widthM(), 3);

    for (char version = 1; version <= 6; ++version) {
        const Terrain flat = load("a.ter", version + std::string(std::size_t{3} * 256 * 256, '\1')).terrain;
        EXPECT_EQ(flat.widthM(), 255 * 8);
        EXPECT_EQ(flat.minHeightM(), 257.F / 32);
    }

    for (const std::size_t size : {0, 3, 12, 16}) {
        EXPECT_THAT(refusal("a.ter", version7.substr(0, size)), HasSubstr("truncated")) << size;
    }
    EXPECT_THAT(refusal("a.ter", "TERRAGENTERRAIN "), HasSubstr("Terragen"));
    EXPECT_THAT(refusal("a.ter", "\x21"), HasSubstr("version byte is 33"));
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
    EXPECT_THAT(refusal("a.png", "GIF89a"), HasSubstr("is a GIF image"));
    EXPECT_THAT(refusal("a.png", encodePng({1, 2}, "ab")), HasSubstr("1 x 2 samples"));
    EXPECT_THAT(refusal("a.jpg", ""), HasSubstr("hills, canyon, flat"));
}

TEST_F(MapFiles, AFormatThatIsNotReadIsNamedWithThoseThatAre) {
    const std::vector<std::array<std::string, 3>> files{
        {"level.ter", "\x09\0\4\0\0"s, "BeamNG's terrain (version 9)"},
        {"region.raw", std::string(std::size_t{13} * 256 * 256, '\x14'), "OpenSim"},
        {"photo.png", "\xFF\xD8\xFF\xE0", "JPEG"},
        {"N46E007.hgt", "PK\3\4 and so on", "zip archive; unpack it"},
        {"dem.tif", "\n<!DOCTYPE HTML><title>Log in</title>", "web page"},
        {"grass.asc", "north: 4299000.00\nsouth: 4247000.00\n", "GRASS"},
        {"dem.bil", "", "neither a built-in map"}};
    for (const auto& file : files) {
        EXPECT_THAT(refusal(file[0], file[1]),
                    testing::AllOf(HasSubstr(file[2]), HasSubstr(".png, .pgm, .bmp, .tif")));
    }
    EXPECT_THAT(refusal("a.tif", encodePng({2, 2}, "abcd")),
                HasSubstr("is a PNG image, so its name must end in .png"));
}

TEST_F(MapFiles, ARawFileMayBeginLikeAnotherFormat) {
    EXPECT_EQ(load("a.raw", "GIF89a..").terrain.shape().columns, 2);
}

TEST_F(MapFiles, StretchMultipliesHeightsOfEitherKind) {
    const std::string file = folder.write("a.raw", encodeRaw({-100, 0, 0, 300}, MapLayout::S16Le));
    EXPECT_THAT(heightsOf(readMap({.nameOrFile = file, .layout = MapLayout::S16Le, .stretch = 0.5})),
                ElementsAre(-50, 0, 0, 150));
    EXPECT_NEAR(readMap({.nameOrFile = file, .stretch = 2}).terrain.maxHeightM(), 511.2, 0.1);
    EXPECT_THAT(warningsOf(readMap({.nameOrFile = file, .heightM = 99, .layout = MapLayout::S16Le})),
                HasSubstr("--map-height does not apply to it; --map-stretch does"));
    EXPECT_THAT(
        refusalOf([&] { return readMap({.nameOrFile = file, .layout = MapLayout::S16Le, .stretch = 100}); }),
        HasSubstr("from -10000 to 30000 m, past the limit of 25000 m"));
}

TEST(ScaleAdvice, NamesFlagsThatLeaveNothingMoreToAdvise) {
    struct Case {
        float cellM;
        float stretch;
        std::string fault;
    };
    const std::string ground = encodeRaw(gridOf(65, 65, rolling(0, 300)), MapLayout::S16Le);
    for (const Case& poor : std::vector<Case>{{900, 10, "large"},
                                              {900, 0.1F, "large"},
                                              {1, 0.05F, "small"},
                                              {1, 5, "small"},
                                              {30, 20, "steep"},
                                              {30, 0.004F, "flat"}}) {
        MapChoice choice{"a.raw", poor.cellM, 256, MapLayout::S16Le, poor.stretch};
        const std::vector<std::string> warnings = readBytes(choice, ground).warnings;
        ASSERT_THAT(warnings, ElementsAre(HasSubstr("too " + poor.fault)));
        std::istringstream words(warnings[0]);
        for (std::string word; words >> word;) {
            if (word == "--map-cell") words >> *choice.cellM;
            if (word == "--map-stretch") words >> choice.stretch;
        }
        EXPECT_THAT(readBytes(choice, ground).warnings, ElementsAre()) << warnings[0];
    }
}

TEST_F(MapFiles, AnOversizedRawFileIsRefusedByItsSizeAlone) {
    const std::string raw = folder.write("huge.r16", "");
    std::filesystem::resize_file(raw, 2ULL * 8194 * 8194);
    EXPECT_THAT(refusalOf([&] { return loadMap({raw}); }), HasSubstr("limit of 8193"));
}

}  // namespace
}  // namespace seeker
