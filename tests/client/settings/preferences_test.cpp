#include <gmock/gmock.h>

#include "client/settings/preferences_file.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;

TEST(PreferencesFile, WhatIsChangedComesBack) {
    const TemporaryFolder folder;
    const std::string path = folder.file("seeker/settings.toml");
    PreferencesFile file{path};
    Preferences& chosen = file.values();
    chosen = {.name = "Zoë \"%s\" 'Я'",
              .volume = 0.3F,
              .window = {1600, 900, true},
              .lastAddress = "attic:28001",
              .practice = {"canyon", 9, BotSkill::Hard, GameMode::Teams},
              .hostedName = "Den"};
    chosen.bindings.rebind(Action::Fire, 0, Key::E);
    chosen.bindings.rebindPad(Action::Chat, 0);
    file.save();

    PreferencesFile again{path};
    const Preferences& read = again.values();
    EXPECT_EQ(again.damage(), "");
    EXPECT_EQ(read.name, chosen.name);
    EXPECT_FLOAT_EQ(read.volume, 0.3F);
    EXPECT_EQ(read.window, chosen.window);
    EXPECT_EQ(read.lastAddress, "attic:28001");
    EXPECT_EQ(read.practice, chosen.practice);
    EXPECT_EQ(read.hosting, chosen.hosting);
    EXPECT_EQ(read.hostedName, "Den");
    EXPECT_EQ(read.bindings, chosen.bindings);
}

TEST(PreferencesFile, UnknownKeysAndAnotherGamesChangesAreKept) {
    const TemporaryFolder folder;
    const std::string path = folder.write("settings.toml", "future = [1.5]\n[window]\nvsync = true\n");
    PreferencesFile first{path};
    PreferencesFile second{path};
    first.values().name = "Ada";
    second.values().window.isFullScreen = true;
    first.save();
    second.save();

    for (const char* const part : {"1.5", "vsync = true", "Ada", "full_screen = true"})
        EXPECT_THAT(folder.read("settings.toml"), HasSubstr(part));
}

TEST(PreferencesFile, AnotherLetterCaseIsReadAndSavedInPlace) {
    const TemporaryFolder folder;
    const std::string path =
        folder.write("settings.toml", "[Player]\nName = 'Ada'\n[window]\nFullScreen = True\n");
    PreferencesFile file{path};
    EXPECT_EQ(file.values().name, "Ada");
    EXPECT_TRUE(file.values().window.isFullScreen);

    file.values().name = "Bo";
    file.save();

    EXPECT_EQ(PreferencesFile{path}.values().name, "Bo");
    EXPECT_THAT(folder.read("settings.toml"), testing::Not(HasSubstr("Ada")));
}

TEST(PreferencesFile, WhatFlagsChangedIsNotSaved) {
    const TemporaryFolder folder;
    const std::string path = folder.write("settings.toml", "player.name = 'Ada'\n");
    PreferencesFile file{path};
    file.values().name = "Guest";
    file.keepChangesUnsaved();
    file.values().volume = 0;
    file.save();

    PreferencesFile again{path};
    EXPECT_EQ(again.values().name, "Ada");
    EXPECT_EQ(again.values().volume, 0);
}

TEST(PreferencesFile, ADamagedFileIsReportedAndNeverWritten) {
    for (const std::string fault :
         {"[player", "sound.volume = 101", "window = 3", "player.name = 7", "controls.fire = ['Escape']",
          "controls.fire = ['G', 'H', 'J']", "host.map = 'moon'", "\xFF\xFE"}) {
        const TemporaryFolder folder;
        PreferencesFile file{folder.write("settings.toml", "# Mine\n" + fault)};
        EXPECT_THAT(file.damage(), HasSubstr("settings.toml:")) << fault;
        file.values().volume = 0;
        file.save();
        EXPECT_EQ(folder.read("settings.toml"), "# Mine\n" + fault);
    }
}

TEST(PreferencesFile, AFileDamagedWhileTheGameRunsIsKeptToo) {
    const TemporaryFolder folder;
    PreferencesFile file{folder.file("settings.toml")};
    folder.write("settings.toml", "[player");
    file.values().volume = 0;
    EXPECT_THROW(file.save(), std::runtime_error);
    EXPECT_EQ(folder.read("settings.toml"), "[player");
}

}  // namespace
}  // namespace seeker
