// What seeker-lab run says of groups, outcomes, outages and bottlenecks.
#include <nlohmann/json.hpp>
#include <set>

#include "tests/client/lab/lab_fixture.hpp"

namespace seeker {
namespace {

const std::string endlessFight = "map = 'flat'\nscore_limit = 0\ntime_limit = 0\n";

TEST_F(Lab, EachGroupHasItsOwnLinkAndTechniques) {
    ASSERT_EQ(run(endlessFight + "seconds = 3\nlink = 'delay 20ms'\n[group.near]\ncount = 2\n"
                                 "[group.far]\nlink = ['delay 120ms', 'delay 220ms']\n"
                                 "[group.Patient]\nInterpolation-ms = 300\n[group.absent]\ncount = 0")
                  .exitCode,
              0);

    const std::vector<Record> clients = rowsOf("clients.csv");
    ASSERT_EQ(clients.size(), 8U);
    const std::vector<std::pair<std::string, double>> displayDelaysMs{
        {"near", 57}, {"near", 57}, {"far", 157}, {"Patient", 320}};
    for (std::size_t row = 0; row < displayDelaysMs.size(); ++row) {
        EXPECT_EQ(clients[row].at("group"), displayDelaysMs[row].first);
        EXPECT_NEAR(numberIn(clients[row], "display_delay_ms"), displayDelaysMs[row].second, 3);
    }
    EXPECT_GT(numberIn(clients[6], "ship_error_p50_m"), 3 * numberIn(clients[4], "ship_error_p50_m"));
    const Record second = results().at(1);
    EXPECT_EQ(second.at("far.link"), "delay 220ms");
    EXPECT_EQ(second.at("clients"), "4");
    EXPECT_EQ(second.at("display_delay_ms"), clients[4].at("display_delay_ms"));
    EXPECT_EQ(second.at("far.display_delay_ms"), clients[6].at("display_delay_ms"));
    EXPECT_EQ(second.at("absent.kills"), "");
}

TEST_F(Lab, EachClientsOutcomesAgreeWithTheEvents) {
    ASSERT_EQ(run(endlessFight + "seconds = 60\nbots = 2\nclients = 4\nclient_skill = 'hard'").exitCode, 0);

    std::map<std::string, std::map<std::string, double>> counted;
    std::set<std::string> launched;
    for (const Record& event : rowsOf("events.csv")) {
        const std::string& kind = event.at("kind");
        auto& actor = counted[event.at("actor")];
        if (kind == "launch") launched.insert(event.at("projectile"));
        actor["shots"] += kind == "launch" ? 1 : 0;
        actor["kills"] += kind == "kill" ? 1 : 0;
        counted[event.at("target")]["deaths"] += kind == "kill" ? 1 : 0;
        counted[event.at("target")]["chased"] += kind == "launch" ? 1 : 0;
        if (kind == "hit" && !event.at("actor").empty())
            actor["hits"] += static_cast<double>(launched.erase(event.at("projectile")));
    }
    for (const Record& client : rowsOf("clients.csv")) {
        auto& own = counted[client.at("client")];
        for (const char* name : {"shots", "hits", "kills", "deaths"})
            EXPECT_EQ(numberIn(client, name), own[name]) << name;
        EXPECT_NEAR(numberIn(client, "hit_rate"), own["hits"] / own["shots"], 1e-6);
        EXPECT_GT(numberIn(client, "missiles_faced"), 0);
        EXPECT_LE(numberIn(client, "missiles_faced"), own["chased"]);
    }
    EXPECT_GT(numberIn(results().at(0), "kills"), 5);
    EXPECT_NEAR(numberIn(results().at(0), "dodge_rate"), 0.4, 0.3);
}

TEST_F(Lab, TwoGroupsInATeamMatchAreItsTeams) {
    ASSERT_EQ(run(endlessFight +
                  "seconds = 20\nmode = 'teams'\nturrets = false\n[group.one]\n[group.many]\ncount = 4")
                  .exitCode,
              0);

    int aimed = 0;
    for (const Record& event : rowsOf("events.csv")) {
        if (event.at("actor").empty() || event.at("target").empty()) continue;
        EXPECT_NE(event.at("actor") == "1", event.at("target") == "1");
        ++aimed;
    }
    EXPECT_GT(aimed, 10);
}

TEST_F(Lab, EventsHoldPickupsCapturesAndWaves) {
    ASSERT_EQ(run("map = 'crater'\nbots = 3\nmode = ['ctf', 'storm']\npickups = true\nseconds = 90").exitCode,
              0);

    std::set<std::string> seen;
    for (const Record& event : rowsOf("events.csv")) seen.insert(event.at("kind") + " " + event.at("target"));
    EXPECT_TRUE(seen.contains("pickup salvo"));
    EXPECT_TRUE(seen.contains("capture blue") || seen.contains("capture orange"));
    EXPECT_TRUE(seen.contains("wave 2"));
}

TEST_F(Lab, ASwarmMakesNoEvents) {
    ASSERT_EQ(run(smallMatch + "seconds = 2").exitCode, 0);

    EXPECT_TRUE(rowsOf("events.csv").empty());
    EXPECT_EQ(results().at(0).at("hit_rate"), "");
}

TEST_F(Lab, AnOutageShowsAsTimeFrozen) {
    ASSERT_EQ(run(smallMatch + "seconds = 12\nlink = ['delay 50ms', 'delay 50ms outage 6s 4s']").exitCode, 0);

    EXPECT_EQ(results().at(0).at("freeze_share"), "0");
    EXPECT_EQ(results().at(0).at("resyncs"), "0");
    EXPECT_NEAR(numberIn(results().at(1), "freeze_share"), 1.0 / 3, 0.06);
    EXPECT_GE(numberIn(results().at(1), "resyncs"), 1);
    EXPECT_PRED2(contains, folder.read("out/plots/1-link-freeze_share.gp"), "Time frozen");
}

TEST_F(Lab, AMatchThatEndsWhileMeasuringIsCountedAndFlagged) {
    const Outcome outcome =
        run("map = 'flat'\nwarmup = 1\nseconds = 6\nintermission = 0\ntime_limit = [0, 3]");

    EXPECT_EQ(results().at(0).at("matches_ended"), "0");
    EXPECT_EQ(results().at(1).at("matches_ended"), "2");
    EXPECT_PRED2(contains, outcome.log, "In 1 of the runs a match ended");
    EXPECT_PRED2(contains, folder.read("out/report.html"), "a match ended in 1");
}

const std::string fourHungryClients =
    "map = 'flat'\nswarm = 500\nscheme = 'torque'\nclients = 4\nseconds = 10\nbottleneck = 'rate 2mbit limit "
    "60'\n";

class Bottleneck : public Lab {};

TEST_F(Bottleneck, FourHungryClientsFillItInEqualShares) {
    ASSERT_EQ(run(fourHungryClients + "link = ['none', 'delay 20ms', 'delay 50ms']").exitCode, 0);

    ASSERT_EQ(results().size(), 3U);
    for (const Record& row : results()) {
        EXPECT_NEAR(numberIn(row, "total_delivered_kbit_s"), 1900, 120);
        EXPECT_GT(numberIn(row, "jain_index"), 0.9);
    }
}

TEST_F(Bottleneck, TheOrderOfTheGroupsDecidesNothing) {
    ASSERT_EQ(
        run("map = 'flat'\nswarm = 200\nscheme = 'torque'\nseconds = 4\nbottleneck = 'rate 1mbit limit 60'\n"
            "seed = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\n[group.a]\ncount = 4\n[group.b]\ncount = 4")
            .exitCode,
        0);

    const auto isFirstAhead = [](const Record& row) {
        return numberIn(row, "a.display_delay_ms") < numberIn(row, "b.display_delay_ms");
    };
    EXPECT_NEAR(std::ranges::count_if(results(), isFirstAhead), 5, 3);
}

TEST_F(Lab, ShortRunsOnALinkWithBurstsAreWarnedOf) {
    EXPECT_PRED2(contains, run(smallMatch + "seconds = 1\nlink = 'mobile'").log, "A link has bursts");
    EXPECT_FALSE(contains(run(smallMatch + "seconds = 1\nlink = 'dsl'", {"--force"}).log, "bursts"));
}

TEST_F(Bottleneck, CrossTrafficTakesItsRateFromThem) {
    ASSERT_EQ(run(fourHungryClients + "cross_traffic = '800kbit'").exitCode, 0);

    EXPECT_NEAR(numberIn(results().at(0), "total_delivered_kbit_s"), 1150, 150);
}

TEST_F(Lab, JainsIndexIsOfTheBytesDelivered) {
    ASSERT_EQ(run(smallMatch + "seconds = 3\n[group.clean]\n[group.lossy]\nlink = 'down loss 40%'").exitCode,
              0);

    const double clean = numberIn(rowsOf("clients.csv").at(0), "delivered_kbit_s");
    const Record lossy = rowsOf("clients.csv").at(1);
    const double less = numberIn(lossy, "delivered_kbit_s");
    EXPECT_NEAR(less / numberIn(lossy, "down_kbit_s"), 0.6, 0.15);
    EXPECT_NEAR(numberIn(results().at(0), "jain_index"),
                (clean + less) * (clean + less) / (2 * (clean * clean + less * less)), 1e-6);
}

TEST_F(Lab, TheSummaryHasEachFiguresMeanAndIntervalOverTheSeeds) {
    const Outcome outcome = run(smallMatch + "seconds = 1\nseed = [1, 2]\nscheme = ['delta', 'torque']");

    const double first = numberIn(results().at(1), "down_kbit_s");
    const double second = numberIn(results().at(3), "down_kbit_s");
    const std::vector<Record> summary = rowsOf("summary.csv");
    const Record& row = *std::ranges::find_if(summary, [](const Record& each) {
        return each.at("scheme") == "torque" && each.at("figure") == "down_kbit_s";
    });
    EXPECT_NE(first, second);
    EXPECT_NEAR(numberIn(row, "mean"), (first + second) / 2, 1e-3);
    EXPECT_NEAR(numberIn(row, "ci95_high") - numberIn(row, "ci95_low"), 12.7062 * std::abs(first - second),
                1e-2);
    EXPECT_EQ(row.at("runs"), "2");
    EXPECT_FALSE(row.contains("seed"));
    EXPECT_PRED2(contains, outcome.log, "Too few runs");
    EXPECT_FALSE(
        contains(run(smallMatch + "seconds = 1\nseed = [1, 2, 3, 4, 5]", {"--force"}).log, "Too few"));
}

TEST_F(Lab, TheManifestHoldsTheScenarioAndAHashOfEachInput) {
    folder.write("link.trace", "1\n");
    folder.write("arms.toml", "[weapon.dart]");
    const std::string scenario =
        "map = 'flat'\nseconds = 1\nweapons = 'arms.toml'\nlink = 'trace link.trace'\n";
    ASSERT_EQ(run(scenario).exitCode, 0);

    const auto manifest = nlohmann::json::parse(folder.read("out/manifest.json"));
    EXPECT_PRED2(contains, runToEnd({programPath("seeker-lab"), "--version"}).output,
                 manifest["version"].get<std::string>());
    const auto& read = manifest["scenarios"][0];
    EXPECT_EQ(read["text"], scenario);
    EXPECT_EQ(read["settings"]["seed"][0], "1");
    ASSERT_EQ(read["inputs"].size(), 3U);
    EXPECT_EQ(read["inputs"][1]["path"], "arms.toml");
    EXPECT_EQ(read["inputs"][2]["path"], "link.trace");
    EXPECT_EQ(read["inputs"][2]["sha256"],
              "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865");
}

TEST_F(Lab, AGroupsNameAndThePlotsTitleStayText) {
    const std::string name = "=`touch ran`<script>%s";
    const Outcome outcome =
        runToEnd(commandFor(smallMatch + "seconds = 1\n[group.b]\n[group.'" + name +
                            "']\nlink = ['delay 5ms', 'delay 9ms']\n[plot]\ntitle = '<script>'"));
    ASSERT_EQ(outcome.exitCode, 0) << outcome.log;

    EXPECT_EQ(rowsOf("clients.csv").at(1).at("group"), "'" + name);
    EXPECT_TRUE(results().at(0).contains("'" + name + ".link"));
    EXPECT_FALSE(contains(outcome.log, "Plots are missing"));
    EXPECT_FALSE(contains(folder.read("out/report.html"), "<script"));
    EXPECT_FALSE(std::filesystem::exists(folder.file("out/plots/ran")));
}

}  // namespace
}  // namespace seeker
