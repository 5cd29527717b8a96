#include <spdlog/spdlog.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "server/host/command_queue.hpp"
#include "server/ops/configuration.hpp"
#include "server/ops/line_writer.hpp"
#include "shared/content/input_error.hpp"
#include "tests/server/ops/says.hpp"
#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

class SettingsFile : public testing::Test {
protected:
    Configuration load(const std::string& toml, const std::map<std::string, std::string>& flags = {}) const {
        return loadConfiguration({folder.write("server.toml", toml), flags});
    }

    std::string refusalOf(const std::string& toml) const {
        try {
            static_cast<void>(prepareHost(load(toml)));
        } catch (const InputError& error) {
            return error.what();
        }
        return "accepted";
    }

    TemporaryFolder folder;
};

TEST_F(SettingsFile, KeysTakeDashesOrUnderscoresAndPathsStartFromTheFile) {
    const Configuration loaded = load(
        "max-players = 4\nscore_limit = 3\nturrets = false\nintermission = 2.5\nstate_dir = 'state'\n"
        "map = 'Flat'\nrotation = ['canyon', 'a,b/isle.png', '/maps/far.png']\nhttp = '127.0.0.1:0'");

    EXPECT_EQ(loaded.server.maxPlayers, 4);
    EXPECT_EQ(loaded.server.host.match.scoreLimit, 3);
    EXPECT_FALSE(loaded.server.host.match.hasTurrets);
    EXPECT_EQ(loaded.server.host.intermission, 2500ms);
    EXPECT_EQ(loaded.stateFolder, folder.file("state"));
    EXPECT_EQ(loaded.server.map.nameOrFile, "Flat");
    EXPECT_EQ(loaded.server.rotation,
              (std::vector<std::string>{"canyon", folder.file("a,b/isle.png"), "/maps/far.png"}));
    EXPECT_TRUE(loaded.monitoring.http);
}

TEST_F(SettingsFile, AFlagBeatsTheEnvironmentWhichBeatsTheFile) {
    const std::string toml = "password = 'file'";
    setenv("SEEKER_PASSWORD", "environment", 1);
    EXPECT_EQ(load(toml, {{"password", "flag"}}).server.host.password, "flag");
    EXPECT_EQ(load(toml).server.host.password, "environment");
    setenv("SEEKER_PASSWORD", "", 1);
    EXPECT_EQ(load(toml).server.host.password, "file");
    unsetenv("SEEKER_PASSWORD");
}

TEST_F(SettingsFile, FaultsAreGivenTheirLineAndKey) {
    const std::map<std::string, std::string> cases{
        {"bots = [1, 2]", "server.toml:1: bots: expected one value"},
        {"[match]\nbots = 1", "server.toml:1: match: settings are plain keys"},
        {"tick-ms = 16\ntick_ms = 16", "server.toml:2: tick_ms: is already set on line 1"},
        {"\nname = Friday", "server.toml:2: name: "},
        {"rotation = ['flat', '']", "server.toml:1: rotation: a name is empty"},
        {"map = 'flat'\nrotation = ['flat', 'lost.png']", "server.toml:2: rotation: "},
        {"\nweapons = 'lost.toml'", "server.toml:2: weapons: "},
        {"bots = 200\nmax_players = 56", "server.toml:2: max_players: "},
        {"password = 1.50", "server.toml:1: password: expected text in quotes"},
    };
    for (const auto& [toml, words] : cases) EXPECT_TRUE(says(refusalOf(toml), words));
}

TEST_F(SettingsFile, AWindowsPathInDoubleQuotesIsRefusedWithTheCure) {
    for (const char* toml : {R"(map = "C:\maps\x.png")", R"(map = "C:\temp\new.png")",
                             R"(state_dir = "C:\bans")", R"(rotation = ["flat", "maps\new.png"])"})
        EXPECT_TRUE(says(refusalOf(toml), "single quotes"));
    EXPECT_EQ(load(R"(password = "a:\tb")").server.host.password, "a:\tb");
    EXPECT_EQ(load("rotation = \"\"\"\nflat\ncanyon\n\"\"\"").server.rotation.size(), 2);
}

TEST_F(SettingsFile, NoRefusalShowsASecret) {
    for (const char* toml :
         {"password = xyzzy", "pasword = xyzzy", "pasword = 'xyzzy'", "admin_token=\"xyzzy",
          "password: xyzzy", "  \"password\" = xyzzy", "password = ['xyzzy']",
          "password = 'a'\npassword = 'xyzzy'", "bots = 1 password = 'xyzzy'"}) {
        EXPECT_TRUE(says(refusalOf(toml), "server.toml:"));
        EXPECT_FALSE(says(refusalOf(toml), "xyzzy"));
    }
}

TEST_F(SettingsFile, ThePrintedDefaultsNameEveryFlagAndChangeNothing) {
    const Configuration defaults = load("");
    const std::string printed = printConfiguration(defaults);

    ConfigurationSource unused;
    for (Flag& flag : configurationFlags(unused)) {
        std::ranges::replace(flag.name, '-', '_');
        EXPECT_EQ(static_cast<bool>(says(printed, flag.name + " = ")), flag.name != "config") << flag.name;
    }
    EXPECT_TRUE(says(printed, "\nport = 28000\n"));
    EXPECT_TRUE(changesBetween(defaults, load(printed)).empty());
    EXPECT_EQ(prepareHost(load(printed, {{"bots", "250"}, {"rotation", "flat"}})).arena->mapName, "flat");
}

TEST_F(SettingsFile, TheScoreLimitIsPrintedUnlessVotesMayChangeTheMode) {
    const auto limitPrintedFor = [this](const std::string& toml) {
        return load(printConfiguration(load(toml))).server.host.match.scoreLimit;
    };
    EXPECT_EQ(limitPrintedFor(""), 15);
    EXPECT_EQ(limitPrintedFor("mode = 'ctf'"), 5);
    EXPECT_EQ(limitPrintedFor("lobby = true"), std::nullopt);
    EXPECT_EQ(limitPrintedFor("lobby = true\nscore_limit = 9"), 9);
}

TEST_F(SettingsFile, WhatIsPrintedReadsBackButForTheSecrets) {
    const std::string printed =
        printConfiguration(load("admin_token = 'xyzzy'", {{"name", R"(a "b" \ (c))"},
                                                          {"bots", "010"},
                                                          {"seconds", ".5"},
                                                          {"seed", "9223372036854775807"},
                                                          {"rotation", "flat, isle.png"},
                                                          {"password", "xyzzy"}}));
    const Configuration loaded = load(printed);

    EXPECT_FALSE(says(printed, "xyzzy"));
    EXPECT_EQ(loaded.server.host.name, R"(a "b" \ (c))");
    EXPECT_EQ(loaded.server.host.match.bots, 10);
    EXPECT_EQ(loaded.server.duration, 500ms);
    EXPECT_EQ(loaded.server.seed, INT64_MAX);
    EXPECT_EQ(loaded.server.rotation.at(1), std::filesystem::absolute("isle.png"));
    EXPECT_EQ(printConfiguration(loaded).find("One is set"), std::string::npos);
}

TEST(ServerLog, NoMessageBecomesTwoLinesOrBreaksTheJson) {
    const std::string message = "a\n\r\x1b\xff\xe2\x80\xa8\",\"level\":\"x\\";
    constexpr Time time = 86'400'007ms;

    EXPECT_EQ(formatLogLine(LogFormat::Plain, time, "info", message),
              R"(1970-01-02T00:00:00.007Z info: a","level":"x\)");
    EXPECT_EQ(
        nlohmann::json::parse(formatLogLine(LogFormat::Json, time, "info", message)),
        (nlohmann::json{
            {"time", "1970-01-02T00:00:00.007Z"}, {"level", "info"}, {"message", R"(a","level":"x\)"}}));
}

TEST(ServerLog, DropsWhatNobodyReadsAndLaterSaysHowMuch) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const ServerLog log{ends[1], LogFormat::Plain};
    const std::string filler(1000, 'x');
    const std::size_t lineCount = 4 * LineWriter::maxQueuedBytes / filler.size();
    for (std::size_t count = 0; count < lineCount; ++count) spdlog::info(filler);
    const std::uint64_t dropped = log.droppedCount();
    ASSERT_GT(dropped, lineCount / 2);
    const auto readLine = [&ends] {
        std::string line;
        for (char letter = 0; read(ends[0], &letter, 1) == 1 && letter != '\n';) line += letter;
        return line;
    };

    std::uint64_t reported = 0;
    for (std::size_t kept = 0; kept <= lineCount - dropped;) {
        const std::string line = readLine();
        const std::size_t warning = line.find("warning: ");
        if (warning != std::string::npos) reported += std::stoul(line.substr(line.find(' ', warning)));
        if (warning == std::string::npos && ++kept == lineCount - dropped) spdlog::info("read again");
    }

    EXPECT_EQ(reported, dropped);
}

TEST(CommandQueue, ACommandWithoutAResultYetKeepsItsTurn) {
    CommandQueue queue;
    std::future<CommandResult> slow = queue.submit("slow");
    std::future<CommandResult> quick = queue.submit("quick");
    std::string tried;
    const auto finishOnSecondTry = [&tried](const std::string& line) {
        tried += line + ' ';
        return tried == "slow " ? std::nullopt : std::optional{CommandResult{true, line}};
    };

    queue.drain(finishOnSecondTry);
    queue.drain(finishOnSecondTry);

    ASSERT_EQ(tried, "slow slow quick ");
    EXPECT_EQ(slow.get().text, "slow");
    EXPECT_EQ(quick.get().text, "quick");
}

TEST(CommandQueue, RefusesAtOnceWhenFullOrClosed) {
    CommandQueue queue;
    EXPECT_FALSE(queue.submit(std::string(CommandQueue::maxLineBytes + 1, 'x')).get().isOk);
    std::future<CommandResult> last;
    for (std::size_t count = 0; count < CommandQueue::capacity; ++count) last = queue.submit("echo");
    EXPECT_FALSE(queue.submit("one more").get().isOk);

    queue.drain([](const std::string& line) { return CommandResult{true, line}; });
    EXPECT_EQ(last.get().text, "echo");

    last = queue.submit("too late");
    queue.close();
    EXPECT_FALSE(last.get().isOk);
    EXPECT_FALSE(queue.submit("later still").get().isOk);
}

}  // namespace
}  // namespace seeker
