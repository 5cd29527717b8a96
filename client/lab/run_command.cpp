#include "client/lab/run_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "client/lab/experiment/built_in_experiment.hpp"
#include "client/lab/experiment/manifest.hpp"
#include "client/lab/experiment/scenario_file.hpp"
#include "client/lab/report/page.hpp"
#include "client/lab/report/report.hpp"
#include "shared/content/input_error.hpp"
#include "shared/platform/clock.hpp"
#include "shared/platform/signals.hpp"
#include "shared/platform/streams.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

constexpr int maxThreads = 1024;

struct RunOptions {
    fs::path scenarioFile;
    fs::path folder;
    bool isForced = false;
    int threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
};

/// A bar on a terminal, and otherwise a line for every twentieth of the work.
class Progress {
public:
    explicit Progress(std::size_t total) : total_(total) { show(); }

    void advance() {
        ++done_;
        if (isTerminal_ || done_ * 20 / total_ != (done_ - 1) * 20 / total_) show();
    }

    void finish() const {
        if (isTerminal_) std::fputs("\n", stderr);
    }

    [[nodiscard]] bool isComplete() const { return done_ == total_; }

private:
    void show() const {
        constexpr std::size_t width = 40;
        std::string text =
            fmt::format("{} of {} runs, {:.0f} s", done_, total_, toMs(steadyNow() - start_) / 1000);
        text = isTerminal_
                   ? fmt::format("\r[{:<{}}] {}", std::string(done_ * width / total_, '#'), width, text)
                   : text + '\n';
        std::fputs(text.c_str(), stderr);
    }

    std::size_t total_;
    std::size_t done_ = 0;
    Time start_ = steadyNow();
    bool isTerminal_ = isTerminal(standardError);
};

/// Runs until all are done, a signal comes, or one throws. Returns whether all are done.
bool runAll(const std::vector<NumberedRun>& runs, int threadCount, ResultsWriter& results, Summary& summary) {
    Progress progress(runs.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> hasFailed = false;
    std::exception_ptr failure;
    std::mutex mutex;
    const std::function<bool()> shouldStop = [&] { return hasFailed || isStopSignalled(); };
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < runs.size() && !shouldStop(); index = next++) {
                std::optional<Trial> trial = runTrial(*runs[index].plan, shouldStop);
                if (!trial) return;
                const std::scoped_lock lock(mutex);
                results.add(runs[index], *trial);
                summary.add(runs[index], std::move(trial->result));
                progress.advance();
            }
        } catch (const std::exception&) {
            if (!hasFailed.exchange(true)) failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> threads(std::min<std::size_t>(threadCount, runs.size()));
        for (std::jthread& thread : threads) thread = std::jthread(work);
    }
    progress.finish();
    if (failure) std::rethrow_exception(failure);
    return progress.isComplete();
}

void refuseEarlierResults(const RunOptions& options) {
    refuseToReplace(options.folder, {"results.csv", "clients.csv", "events.csv", "summary.csv",
                                     "manifest.json", "report.html", "series", "plots"});
    // Only the built-in experiment writes these.
    if (options.scenarioFile.empty()) refuseToReplace(options.folder, {"scenarios"});
}

/// Stale files would pass for this experiment's. Those with names that it never writes are the user's.
void removeEarlierResults(const fs::path& folder) {
    std::error_code absent;
    for (const char* name : {"report.html", "summary.csv"}) fs::remove(folder / name, absent);
    for (const auto& entry : fs::directory_iterator(folder / "series", absent)) {
        if (entry.path().filename().string().starts_with("run-")) fs::remove(entry.path());
    }
    removePlots(folder / "plots");
}

Experiment chooseExperiment(const RunOptions& options) {
    if (options.scenarioFile.empty()) return builtInExperiment(options.folder / "scenarios");
    return {.scenarios = {readScenario(options.scenarioFile)}};
}

int runExperiment(const RunOptions& options) {
    if (!options.isForced) refuseEarlierResults(options);
    const Experiment experiment = chooseExperiment(options);
    const std::string manifest = manifestOf(experiment);
    removeEarlierResults(options.folder);
    catchStopSignals();

    ResultsWriter results(options.folder, experiment);
    writeWholeFile(options.folder / "manifest.json", manifest);
    Summary summary(experiment);
    const bool isComplete = runAll(runsOf(experiment), options.threads, results, summary);
    results.finish();
    summary.finish();
    writeWholeFile(options.folder / "summary.csv", summary.csv());
    writeReport(options.folder, experiment, summary);
    fmt::print("{}\n{}\n", (options.folder / "results.csv").string(),
               (options.folder / "report.html").string());
    return isComplete ? 0 : 1;
}

}  // namespace

Command runCommand() {
    const auto options = std::make_shared<RunOptions>();
    Flag scenario =
        flagOf({.name = "SCENARIO",
                .field = pathField(options->scenarioFile),
                .help = "TOML: the server's match flags, the clients and their links; a list sweeps",
                .defaultNote = "the built-in experiment"});
    scenario.isPositional = true;
    Flag out =
        flagOf({"out", pathField(options->folder, "DIR"), "The folder for results.csv and report.html"});
    out.isRequired = true;
    return {.name = "run",
            .summary = "Run an experiment in virtual time, and write its results and a report",
            .examples =
                "  seeker-lab run --out results\n"
                "  seeker-lab run results/scenarios/loss.toml --out loss --force",
            .flags = {scenario,
                      out,
                      {.name = "force",
                       .help = "Replace earlier results in that folder",
                       .set = [options](const std::string& text) { options->isForced = parseBool(text); }},
                      flagOf({"threads", integerField(options->threads, 1, maxThreads),
                              "Runs at once; the results are the same"})},
            .run = [options] { return runExperiment(*options); }};
}

}  // namespace seeker
