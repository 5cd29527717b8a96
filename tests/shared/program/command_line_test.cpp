#include "shared/program/command_line.hpp"

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/child_process.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;
using Values = std::map<std::string, std::string>;

/// What a program's flags are handed, and its exit code under "exit".
Values parse(std::vector<const char*> arguments) {
    Values values;
    const auto keep = [&values](const char* name) {
        return [&values, name](const std::string& text) { values[name] = text; };
    };
    const Command program{.name = "tool",
                          .flags = {{"from", "X,Y,Z", "", keep("from")}, {"play", "", "", keep("play")}},
                          .run = [] { return 0; }};
    arguments.insert(arguments.begin(), "tool");
    const int exitCode = runProgram(program, static_cast<int>(arguments.size()), arguments.data());
    values["exit"] = std::to_string(exitCode);
    return values;
}

TEST(CommandLine, ValuesArriveExactlyAsTyped) {
    for (const char* value : {"-1,0,0", "-.5,0,1", "010", "[a,b]", "delay 50ms loss 5%", ""}) {
        EXPECT_EQ(parse({"--from", value}), (Values{{"from", value}, {"exit", "0"}}));
    }
    EXPECT_EQ(parse({"--from=-5,0,1"}).at("from"), "-5,0,1");
}

TEST(CommandLine, TheLastOfARepeatedFlagWins) {
    EXPECT_EQ(parse({"--from", "1", "--play", "--from", "2", "--play"}),
              (Values{{"from", "2"}, {"play", "true"}, {"exit", "0"}}));
}

TEST(CommandLine, AFailureWhileRunningExitsWithOne) {
    const Command program{.name = "tool", .run = []() -> int { throw std::runtime_error("port in use"); }};
    const char* const name = "tool";
    EXPECT_EQ(runProgram(program, 1, &name), 1);
}

Outcome lab(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), programPath("seeker-lab"));
    return runToEnd(arguments);
}

TEST(LabProgram, HelpAndVersionGoToStandardOutput) {
    const Outcome help = lab({"inspect", "--help"});
    EXPECT_EQ(help.exitCode, 0);
    EXPECT_THAT(help.output, HasSubstr("Examples:\n  seeker-lab inspect"));
    EXPECT_THAT(lab({"--version"}).output, testing::MatchesRegex("Seeker [0-9.]+\n"));
}

TEST(LabProgram, BadFlagsAndFilesAreNamedAndExitWithTwo) {
    const TemporaryFolder folder;
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "a subcommand is required"},
        {{"inspcet"}, "inspcet"},
        {{"inspect", "--colour"}, "--colour"},
        {{"inspect", "--map-cell"}, "--map-cell"},
        {{"inspect", "hills", "--map-cell", "0"}, "--map-cell: expected a number from 0.01 to 1000"},
        {{"inspect", folder.file("gone.toml")}, "gone.toml: cannot be read"},
        {{"inspect", folder.write("bad.toml", "[weapon.a]\nlifetme = 1")}, "bad.toml:2: lifetme"},
        {{"inspect", folder.write("bad.r16", "abc")}, "bad.r16: "},
    };
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = lab(arguments);
        EXPECT_EQ(outcome.exitCode, 2) << message;
        EXPECT_EQ(outcome.output, "");
        EXPECT_THAT(outcome.log, HasSubstr(message));
    }
}

TEST(LabProgram, OutputThatCannotBeWrittenIsAFailure) {
    const Outcome outcome =
        runToEnd({"sh", "-c", "\"$0\" inspect flat >/dev/full", programPath("seeker-lab")});
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_THAT(outcome.log, HasSubstr("cannot write"));
}

TEST(LabProgram, InspectPrintsAWeaponWithItsDefaults) {
    const TemporaryFolder folder;
    const Outcome outcome = lab({"inspect", folder.write("a.toml", "[weapon.dart]\nisGuided = true")});

    const auto weapons = nlohmann::json::parse(outcome.output).at("weapons");
    EXPECT_EQ(weapons.size(), 1);
    EXPECT_EQ(weapons.at("dart").at("is_guided").dump(), "true");
    EXPECT_EQ(weapons.at("dart").at("lifetime").dump(), "20000");
    EXPECT_EQ(weapons.at("dart").at("bounce_friction").dump(), "0.3");
}

TEST(LabProgram, InspectPrintsAMapAtTheScaleOfTheFlags) {
    const TemporaryFolder folder;
    const std::string file = folder.write("a.r16", "\x01\x01\xFF\xFF\x02\x02\x03\x03");

    const auto map = nlohmann::json::parse(lab({"inspect", file, "--map-height", "255"}).output);

    EXPECT_EQ(map.at("columns").get<int>(), 2);
    EXPECT_EQ(map.at("rows").get<int>(), 2);
    EXPECT_FLOAT_EQ(map.at("min_height").get<float>(), 1);
    EXPECT_FLOAT_EQ(map.at("max_height").get<float>(), 255);
    EXPECT_FLOAT_EQ(map.at("south_west_height").get<float>(), 2);
}

TEST(LabProgram, ItsOutputCanBeAwaitedAsAChildProcess) {
    ChildProcess child({programPath("seeker-lab"), "inspect", "flat"});
    EXPECT_EQ(child.waitForOutput("\"rows\": ([0-9]+)"), "257");
    EXPECT_EQ(child.waitForLog("never said"), std::nullopt);
    EXPECT_EQ(child.waitForExit(), 0);
}

}  // namespace
}  // namespace seeker
