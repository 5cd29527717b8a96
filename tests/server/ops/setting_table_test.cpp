// What holds for every row of the server's table, so that a new row is tested as soon as it is added.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cctype>
#include <set>

#include "server/ops/live_settings.hpp"
#include "shared/link/memory_network.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

class SettingTable : public testing::Test {
protected:
    Configuration load(const std::string& toml) const {
        return loadConfiguration({folder.write("server.toml", toml), {}});
    }

    /// What the row's variable holds.
    static std::string heldIn(Configuration configuration, const Setting& row) {
        return findSetting(settingTable(configuration), row.name)->field.text;
    }

    static std::string assignment(const Setting& row, const std::string& text) {
        return fmt::format("{} = {}\n", row.key(), formatToml(row.typed(text)));
    }

    /// One that is good, and is not the default.
    std::string otherValue(const Setting& row) const {
        const std::map<std::string, std::string> special{
            {"map-layout", "s16le"},
            {"bind", "127.0.0.1"},
            {"http", "127.0.0.1:0"},
            {"swarm-weapon", "mortar"},
            {"map", "canyon"},
            {"rotation", "canyon"},
            {"weapons", folder.write("arms.toml", "[weapon.dart]")}};
        if (special.contains(row.name)) return special.at(row.name);
        if (row.isNumeric()) return row.field.min == row.defaultText() ? "2" : row.field.min;
        if (row.field.type != SettingType::Choice) return "other";
        const std::string& names = row.field.valueName;
        const std::string first = names.substr(0, names.find('|'));
        return first == row.defaultText() ? names.substr(names.rfind('|') + 1) : first;
    }

    InputPlace placeOfFault(const std::string& toml) const {
        try {
            static_cast<void>(prepareHost(load(toml)));
        } catch (const InputError& error) {
            return error.place();
        }
        return {};
    }

    TemporaryFolder folder;
    Configuration defaults;
    std::vector<Setting> table = settingTable(defaults);
};

TEST_F(SettingTable, EveryRowHasANameOfItsOwnAndHelp) {
    std::set<std::string> keys;
    for (const Setting& row : table) {
        EXPECT_TRUE(keys.insert(row.key()).second) << row.name;
        EXPECT_NE(row.help, "") << row.name;
        EXPECT_NE(row.field.valueName, "") << row.name;
    }
}

TEST_F(SettingTable, EveryPrintedDefaultReadsBackAsTheSameValue) {
    const Configuration printed = load(printConfiguration(defaults));
    for (const Setting& row : table) {
        EXPECT_EQ(heldIn(printed, row), row.noteWhenStated.empty() ? row.field.text : row.usual) << row.name;
        if (row.defaultText().empty()) continue;
        EXPECT_EQ(heldIn(load(assignment(row, row.defaultText())), row), row.defaultText());
    }
}

TEST_F(SettingTable, NoDefaultIsAChangeHoweverItIsWritten) {
    for (const Setting& row : table) {
        std::string text = row.defaultText();
        if (text.empty()) continue;
        if (row.isNumeric()) text.insert(0, "0");
        if (row.field.type == SettingType::Choice) text[0] = static_cast<char>(std::toupper(text[0]));
        EXPECT_TRUE(changesBetween(defaults, load(fmt::format("{} = '{}'", row.key(), text))).empty())
            << row.name;
    }
}

TEST_F(SettingTable, TheDefaultScoreLimitIsThatOfTheModeBeingPlayed) {
    const auto flagsTo = [this](GameMode usualIn) {
        return load(fmt::format("mode = 'ctf'\nscore_limit = {}", factsOf(usualIn).usualScoreLimit(false)));
    };
    const Configuration flags = load("mode = 'ctf'");
    EXPECT_TRUE(changesBetween(flags, flagsTo(GameMode::CaptureTheFlag)).empty());
    EXPECT_EQ(changesBetween(flags, flagsTo(GameMode::FreeForAll)).size(), 1U);
    EXPECT_EQ(changesBetween(defaults, flags).size(), 1U) << "only the mode";
}

TEST_F(SettingTable, EveryRowSetsItsOwnVariableAndNoOther) {
    for (const Setting& row : table) {
        const Configuration changed = load(assignment(row, otherValue(row)));
        for (const Setting& other : table)
            EXPECT_EQ(heldIn(changed, other) != other.field.text, &other == &row)
                << row.name << ", " << other.name;
    }
}

TEST_F(SettingTable, EveryValueButASecretSurvivesPrinting) {
    for (const Setting& row : table) {
        const Configuration changed = load(assignment(row, otherValue(row)));
        EXPECT_EQ(heldIn(load(printConfiguration(changed)), row), row.isSecret() ? "" : heldIn(changed, row))
            << row.name;
    }
}

TEST_F(SettingTable, EveryNumberTakesTheEndsOfItsRangeAndNothingBeyond) {
    for (const Setting& row : table) {
        if (!row.isNumeric()) continue;
        for (const std::string& end : {row.field.min, row.field.max})
            EXPECT_EQ(heldIn(load(assignment(row, end)), row), end) << row.name;
        EXPECT_THROW(row.field.set(fmt::format("{}", std::stod(row.field.min) - 1)), InputError) << row.name;
        EXPECT_THROW(row.field.set(fmt::format("{:.0f}", std::stod(row.field.max) + 1)), InputError)
            << row.name;
    }
}

TEST_F(SettingTable, AReloadDoesWhatEachRowSays) {
    folder.write("pit.raw", std::string(18, '\x10'));
    const std::string usualMap = "map = 'pit.raw'\n";
    for (const Setting& row : table) {
        const Configuration before = load(usualMap);
        const HostSetup setup = prepareHost(before);
        MemoryNetwork network{1};
        Host host{setup.options, setup.arena, network.server()};
        LiveSettings live{host, before};
        folder.write("server.toml", (row.name == "map" ? "" : usualMap) + assignment(row, otherValue(row)));

        const std::string answer = live.apply(live.settingsReader()(), {});

        const std::string applied = "reloaded; applied: " + row.key();
        const std::map<OnReload, std::string> answers{
            {OnReload::AtOnce, applied + "; the match goes on"},
            {OnReload::OnJoining,
             applied + "; the match goes on, and those in it keep their " + row.key() + " until the next"},
            {OnReload::NewMatch, applied + "; a new match has begun"},
            {OnReload::NewArena, applied + "; a new match has begun"},
            {OnReload::NewMap, applied + "; a new match has begun"},
            {OnReload::NeedsRestart, "reloaded; the match goes on; needs a restart: " + row.key()}};
        EXPECT_EQ(answer, answers.at(row.onReload));
    }
}

TEST_F(SettingTable, AFaultCarriesItsFileLineAndKey) {
    const std::map<std::string, std::string> keyByFault{{"bots = -1", "bots"},
                                                        {"bost = 1", "bost"},
                                                        {"password = xyzzy", "password"},
                                                        {"swarm_weapon = 'dart'", "swarm_weapon"},
                                                        {"weapons = 'lost.toml'", "weapons"},
                                                        {"map = 'lost.png'", "map"},
                                                        {"rotation = ['flat', 'lost.png']", "rotation"},
                                                        {"send_every = 20", "send_every"},
                                                        {"max_players = 255\nbots = 1", "max_players"}};
    for (const auto& [fault, key] : keyByFault) {
        const InputPlace place = placeOfFault("port = 0\n" + fault);

        EXPECT_EQ(place.file, folder.file("server.toml")) << fault;
        EXPECT_EQ(place.line, 2) << fault;
        EXPECT_EQ(place.key, key);
    }
}

}  // namespace
}  // namespace seeker
