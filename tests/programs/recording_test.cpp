// The real seeker-server records, and seeker-lab reads what it wrote.
#include <gmock/gmock.h>

#include <csignal>

#include "shared/recording/recording.hpp"
#include "tests/programs/watched_server.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;

class RecordingPrograms : public testing::Test {
protected:
    [[nodiscard]] Words recording(Words flags) const {
        flags.insert(flags.end(), {"--record", folder.file("kept/here"), "--seed=1"});
        return flags;
    }
    static std::string fileOf(ChildProcess& process) {
        return process.waitForLog("Recording to (.*)").value();
    }
    static Outcome lab(Words words) {
        words.insert(words.begin(), programPath("seeker-lab"));
        return runToEnd(words);
    }
    static nlohmann::json inspect(const std::string& file) {
        return nlohmann::json::parse(lab({"inspect", file}).output);
    }

    TemporaryFolder folder;
};

TEST_F(RecordingPrograms, TheExportedTraceIsTheServersOwnByteForByte) {
    WatchedServer server{recording({"--bots=15", "--tick-ms=8", "--trace", folder.file("server.csv")})};
    ChildProcess player{server.player("--name==1+1")};
    ASSERT_TRUE(server.reaches("seeker_tick_duration_seconds_count", 500));
    server.process.signal(SIGTERM);
    ASSERT_EQ(server.process.waitForExit(), 0);
    const std::string file = fileOf(server.process);

    const Outcome outcome = lab({"export", file, "--trace", folder.file("trace.csv"), "--events",
                                 folder.file("events.csv"), "--ships", folder.file("ships.csv")});

    ASSERT_EQ(outcome.exitCode, 0) << outcome.log;
    EXPECT_EQ(outcome.log, "");
    EXPECT_GT(folder.read("trace.csv").size(), 10'000U);
    EXPECT_TRUE(folder.read("trace.csv") == folder.read("server.csv"));
    EXPECT_THAT(folder.read("events.csv"), HasSubstr(",launch,"));
    EXPECT_THAT(folder.read("ships.csv"), HasSubstr(",'=1+1,none,"));
    const nlohmann::json facts = inspect(file);
    EXPECT_EQ(facts["format"], 1);
    EXPECT_EQ(facts["map"], "flat");
    EXPECT_EQ(facts["is_complete"], true);
    EXPECT_EQ(facts["players"].size(), 16U);
    EXPECT_EQ(facts["ticks"], std::stoi(server.process.waitForLog("stopped after ([0-9]+) ticks").value()));
    EXPECT_DOUBLE_EQ(facts["seconds"].get<double>(), facts["ticks"].get<double>() * 0.008);
}

TEST_F(RecordingPrograms, AfterAKillItOpensShortOfASecondAtMost) {
    WatchedServer server{recording({"--bots=4", "--swarm=50"})};
    ASSERT_TRUE(server.reaches("seeker_tick_duration_seconds_count", 70));
    const double ticks = server.metric("seeker_tick_duration_seconds_count");
    server.process.signal(SIGKILL);
    ASSERT_TRUE(server.process.waitForExit());

    const Outcome outcome = lab({"inspect", fileOf(server.process)});

    const nlohmann::json facts = nlohmann::json::parse(outcome.output);
    EXPECT_EQ(facts["is_complete"], false);
    EXPECT_GE(facts["ticks"], ticks - 1000.0 / 32);
    EXPECT_THAT(outcome.log, HasSubstr("is cut off, or still being written"));
}

TEST_F(RecordingPrograms, AFullDiskEndsTheRecordingWithAMessageAndTheMatchGoesOn) {
    // The limit holds for the log too, and is in blocks of 512 bytes.
    Words command{"sh", "-c", "ulimit -f 16 && exec \"$@\"", "sh"};
    for (const std::string& word : watchedCommand(recording({"--bots=60", "--swarm=2000", "--seconds=6"})))
        command.push_back(word);
    ChildProcess server{command};

    EXPECT_TRUE(server.waitForLog("The recording has stopped: cannot write .*seekrec: File too large"));
    EXPECT_TRUE(server.isRunning());
    EXPECT_EQ(server.waitForExit(), 0);
    EXPECT_GT(inspect(fileOf(server))["ticks"], 0);
}

TEST_F(RecordingPrograms, NeitherEndRecordsAPasswordATokenOrAnAddress) {
    WatchedServer server{recording({"--password=sesame-42"}), {std::string{"SEEKER_ADMIN_TOKEN="} + token}};
    Words playerCommand = server.player("--password=sesame-42");
    playerCommand.insert(playerCommand.end(), {"--record", folder.file("mine")});
    ChildProcess player{playerCommand};
    const Words files{fileOf(player), fileOf(server.process)};
    ASSERT_EQ(server.command("ban 127.0.0.1").status, 200);
    ASSERT_TRUE(player.waitForExit());
    server.process.signal(SIGTERM);
    ASSERT_EQ(server.process.waitForExit(), 0);

    for (const std::string& file : files) {
        std::ifstream stream{file, std::ios::binary};
        ChunkReader chunks{stream, std::filesystem::file_size(file)};
        ASSERT_TRUE(chunks.readSignature());
        std::string unpacked;
        while (const auto place = chunks.findNext()) {
            const Bytes content = chunks.readContent(*place).value();
            unpacked.append(content.begin(), content.end());
        }
        EXPECT_NE(unpacked.find("Client"), std::string::npos);
        for (const char* secret : {"sesame", token, "127.0.0.1"})
            EXPECT_EQ(unpacked.find(secret), std::string::npos);
    }
}

TEST_F(RecordingPrograms, BadPathsAreRefusedAndNothingIsLost) {
    const std::string file = folder.write("match.seekrec", "precious");
    const auto expectRefusal = [](const Outcome& outcome, const std::string& words) {
        EXPECT_EQ(outcome.exitCode, 2);
        EXPECT_THAT(outcome.log, HasSubstr(words));
    };

    expectRefusal(runToEnd(watchedCommand({"--record", file})), "--record: cannot write");
    expectRefusal(lab({"clients", "--connect=127.0.0.1:9", "--record", file}), "--record: cannot write");
    expectRefusal(lab({"inspect", file}), "is not a Seeker recording");
    expectRefusal(lab({"export", file}), "say what to write");
    expectRefusal(lab({"export", file, "--trace", file}), "--trace: is the same file as the recording");
    expectRefusal(lab({"export", "other.seekrec", "--ships", file}), "is a recording; name a CSV file");
    expectRefusal(lab({"export", file, "--trace=a.csv", "--ships=./a.csv"}),
                  "--ships: is the same file as --trace");
    expectRefusal(lab({"clients", "--connect=127.0.0.1:9", "--net-log", file, "--packet-log", file}),
                  "--packet-log: is the same file as --net-log");
    EXPECT_EQ(folder.read("match.seekrec"), "precious");
}

}  // namespace
}  // namespace seeker
