#include <gmock/gmock.h>

#include "shared/content/text_encoding.hpp"
#include "shared/content/toml_file.hpp"
#include "shared/content/values.hpp"
#include "shared/content/weapons.hpp"
#include "tests/shared/content/refusal.hpp"
#include "tests/shared/content/saved_forms.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Encodings, EveryFormDecodesToTheSameText) {
    for (const SavedForm& form : savedForms("# Fus\xE9s\n\na = 1\n")) {
        EXPECT_EQ(decodeText(form.bytes), "# Fusés\n\na = 1\n") << form.name;
    }
}

TEST(Encodings, CharactersBeyondLatin1Survive) {
    EXPECT_EQ(decodeText("\xFF\xFE\xAC\x20\x3D\xD8\x80\xDE"), "€🚀");
    EXPECT_EQ(decodeText("é \xE9 \x80\x9F 🚀\x1A"), "é é €Ÿ 🚀");
}

TEST(Encodings, BytesThatWindows1252LeavesUndefinedBecomeReplacementCharacters) {
    EXPECT_EQ(decodeText("\x80\x81\x8D\x8F\x90\x9D\xFF"), "€\uFFFD\uFFFD\uFFFD\uFFFD\uFFFDÿ");
}

TEST(Encodings, WhatIsNotWholeTextIsRefusedWithTheCause) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"\xFF\xFEx\0y"s, "truncated"},
        {"\xFF\xFE\x3D\xD8x\0"s, "half of a character"},
        {"\xFF\xFE\0\0x\0\0\0"s, "UTF-32"},
        {"x\0\0\0y\0\0\0"s, "zero byte"},
        {"a = 1\nb = 2"s + std::string(512, '\0'), "text:2: is not text"}};
    for (const auto& fault : faults) {
        EXPECT_THAT(refusalOf([&] { return decodeText(fault.first); }), HasSubstr(fault.second));
    }
}

TEST(Encodings, WeaponsReadTheSameInEveryForm) {
    const TemporaryFolder folder;
    const Weapon expected{.name = "Flèche", .muzzleVelocity = 90, .lifetimeMs = 5000, .isGuided = true};
    const std::vector<std::pair<std::string, std::string>> files{
        {"mes fusées.TOML",
         "# \xA9\n[WEAPON.\"Fl\xE8"
         "che\"]\nMuzzle_Velocity = 90\nLIFETIME = \"5000.0\"\nis_guided =\xA0True\n"},
        {"mes fusées.CS",
         "// \xA9\ndatablock ProjectileData(Fl\xE8"
         "che)\n{\nmuzzlevelocity = 90;\nLifetime = \"5000.0\";\nisGuided = True;\n};"}};
    for (const auto& file : files) {
        for (const SavedForm& form : savedForms(file.second)) {
            EXPECT_THAT(readWeaponFile(folder.write(file.first, form.bytes)).weapons, ElementsAre(expected))
                << form.name;
        }
    }
}

TEST(TomlFile, BooleansMayHaveAnyCaseButTextKeepsIts) {
    const TemporaryFolder folder;
    const TomlTable root = readTomlFile(folder.write("a.toml", "On = FALSE\nname = 'x = True'"));
    EXPECT_EQ(root.entries.at(0).key, "on");
    EXPECT_EQ(root.entries.at(0).single().text, "false");
    EXPECT_EQ(root.entries.at(1).single().text, "x = True");
}

TEST(Values, AWholeNumberMayEndInPointZeroUnlessThatCouldMeanThousands) {
    EXPECT_EQ(parseInteger("5.0", 0, 9999), 5);
    EXPECT_THAT(refusalOf([] { return parseInteger("5.000", 0, 9999); }), HasSubstr("whole number"));
}

}  // namespace
}  // namespace seeker
