#include "client/lab/experiment/results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/program/csv.hpp"

namespace seeker {
namespace {

std::string resultsHeader(const Experiment& experiment) {
    CsvRow names;
    names.add("run", "scenario", experiment.keys(), "status");
    for (const Column& column : experiment.scenarios.front().columns) names.add(column.name);
    return names.line();
}

std::string resultLine(const NumberedRun& run, const std::vector<std::string>& keys,
                       const RunResult& result) {
    CsvRow cells;
    cells.add(run.number, run.scenario->name);
    for (const std::string& key : keys) cells.add(run.scenario->valueIn(*run.plan, key));
    cells.add(nameOf(result.status));
    for (const Column& column : run.scenario->columns) {
        const Tally* tally = result.tallyFor(column);
        cells.add(tally != nullptr ? column.measure->of(*tally) : std::nullopt);
    }
    return cells.line();
}

std::string clientsHeader() {
    CsvRow names;
    names.add("run", "client", "group", "status");
    for (const Measure& measure : allMeasures()) {
        if (measure.scope != Scope::Run) names.add(measure.name);
    }
    return names.line();
}

std::string clientLines(const NumberedRun& run, const Trial& trial) {
    std::string lines;
    int number = 0;
    for (const ClientResult& client : trial.clients) {
        CsvRow cells;
        cells.add(run.number, ++number, run.plan->groups[client.group].name, nameOf(client.status));
        for (const Measure& measure : allMeasures()) {
            if (measure.scope == Scope::Run) continue;
            cells.add(trial.result.status == RunStatus::Ok ? measure.of(client.tally) : std::nullopt);
        }
        lines += cells.line();
    }
    return lines;
}

std::string eventsHeader() {
    return csvLine("run", fightEventColumns);
}

std::string eventLines(const NumberedRun& run, const Trial& trial) {
    std::string lines;
    for (const FightEvent& event : trial.events) lines += event.addTo(CsvRow{}.add(run.number)).line();
    return lines;
}

}  // namespace

std::vector<NumberedRun> runsOf(const Experiment& experiment) {
    std::vector<NumberedRun> runs;
    for (const Scenario& scenario : experiment.scenarios) {
        const auto first = std::ssize(runs);
        for (const RunPlan& plan : scenario.runs) runs.push_back({runs.size() + 1, &scenario, &plan});
        std::ranges::sort(runs.begin() + first, runs.end(), {}, [&](const NumberedRun& run) {
            return std::pair{scenario.withoutSeed(run.plan->choices), run.number};
        });
    }
    return runs;
}

ResultsWriter::ResultsWriter(const std::filesystem::path& folder, const Experiment& experiment)
    : folder_(folder),
      keys_(experiment.keys()),
      results_(folder / "results.csv", resultsHeader(experiment)),
      clients_(folder / "clients.csv", clientsHeader()),
      events_(folder / "events.csv", eventsHeader()) {}

void ResultsWriter::add(const NumberedRun& run, const Trial& trial) {
    writeWholeFile(folder_ / "series" / fmt::format("run-{:04}.csv", run.number), trial.seriesCsv);
    events_.add(run.number, eventLines(run, trial));
    clients_.add(run.number, clientLines(run, trial));
    results_.add(run.number, resultLine(run, keys_, trial.result));
}

void ResultsWriter::finish() {
    for (RunOrderedFile* file : {&results_, &clients_, &events_}) file->finish();
}

}  // namespace seeker
