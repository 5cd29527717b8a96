#include "client/lab/run_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "client/lab/built_in_experiment.hpp"
#include "client/lab/report.hpp"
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

/// Fills in the rows' results, until all are done, a signal comes, or one throws.
void runAll(std::vector<Row>& rows, int threadCount, ResultsWriter& results) {
    Progress progress(rows.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> hasFailed = false;
    std::exception_ptr failure;
    std::mutex mutex;
    const std::function<bool()> shouldStop = [&] { return hasFailed || isStopSignalled(); };
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < rows.size() && !shouldStop(); index = next++) {
                const std::optional<Trial> trial = runTrial(*rows[index].plan, shouldStop);
                if (!trial) return;
                const std::scoped_lock lock(mutex);
                rows[index].result = trial->result;
                results.add(rows[index], trial->seriesCsv);
                progress.advance();
            }
        } catch (const std::exception&) {
            if (!hasFailed.exchange(true)) failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> threads(std::min<std::size_t>(threadCount, rows.size()));
        for (std::jthread& thread : threads) thread = std::jthread(work);
    }
    progress.finish();
    if (failure) std::rethrow_exception(failure);
}

void refuseEarlierResults(const RunOptions& options) {
    for (const char* name : {"results.csv", "report.html", "series", "plots", "scenarios"}) {
        // Only the built-in experiment writes scenarios.
        if (name == std::string_view{"scenarios"} && !options.scenarioFile.empty()) continue;
        std::error_code unreadable;
        if (fs::exists(options.folder / name, unreadable)) {
            throw InputError(
                fmt::format("--out: {} exists; choose another folder, or replace it with --force",
                            (options.folder / name).string()));
        }
    }
}

/// Stale files would pass for this experiment's. Those with names that it never writes are the user's.
void removeEarlierResults(const fs::path& folder) {
    std::error_code absent;
    fs::remove(folder / "report.html", absent);
    for (const auto& entry : fs::directory_iterator(folder / "series", absent)) {
        if (entry.path().filename().string().starts_with("run-")) fs::remove(entry.path());
    }
    for (const auto& entry : fs::directory_iterator(folder / "plots", absent)) {
        const std::string name = entry.path().filename().string();
        const std::size_t digits = name.find_first_not_of("0123456789");
        if (digits > 0 && digits == name.find('-')) fs::remove(entry.path());
    }
}

Experiment chooseExperiment(const RunOptions& options) {
    if (options.scenarioFile.empty()) return builtInExperiment(options.folder / "scenarios");
    return {fmt::format("Every combination of the settings in {}.", options.scenarioFile.filename().string()),
            {readScenario(options.scenarioFile)}};
}

int runExperiment(const RunOptions& options) {
    if (!options.isForced) refuseEarlierResults(options);
    const Experiment experiment = chooseExperiment(options);
    removeEarlierResults(options.folder);
    catchStopSignals();

    std::vector<Row> rows = rowsOf(experiment);
    ResultsWriter results(options.folder, experiment);
    runAll(rows, options.threads, results);
    results.finish(rows);
    writeReport(options.folder, experiment, rows);
    fmt::print("{}\n{}\n", (options.folder / "results.csv").string(),
               (options.folder / "report.html").string());
    return std::ranges::all_of(rows, [](const Row& row) { return row.result.has_value(); }) ? 0 : 1;
}

}  // namespace

Command runCommand() {
    const auto options = std::make_shared<RunOptions>();
    Flag scenario =
        flagOf({.name = "SCENARIO",
                .field = pathField(options->scenarioFile),
                .help = "TOML: the server's match flags, link, clients, warmup and seconds; a list sweeps",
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
