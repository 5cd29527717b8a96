#include "client/lab/export_command.hpp"

#include <spdlog/spdlog.h>

#include "client/lab/measure/fight_log.hpp"
#include "shared/program/common_settings.hpp"
#include "shared/program/csv.hpp"
#include "shared/program/output_file.hpp"
#include "shared/program/output_paths.hpp"
#include "shared/program/trace_file.hpp"
#include "shared/recording/doubts.hpp"

namespace seeker {
namespace {

struct ExportRequest {
    std::filesystem::path recording;
    TraceSettings trace;
    std::filesystem::path events;
    std::filesystem::path ships;
};

void requireNothingOverwritten(const ExportRequest& request) {
    const std::vector<NamedFile> files{{"the recording", request.recording},
                                       {"--trace", request.trace.file},
                                       {"--events", request.events},
                                       {"--ships", request.ships}};
    requireDistinctFiles(files);
    for (const NamedFile& output : std::span{files}.subspan(1)) {
        if (isRecordingFile(output.path))
            throw InputError({.key = std::string{output.name}},
                             output.path.string() + " is a recording; name a CSV file to write");
    }
}

std::string shipLines(const TickView& view) {
    std::string lines;
    for (const PlayerRecord& player : view.roster) {
        if (player.slot >= view.frame.size() || view.frame[player.slot].kind != BodyKind::Ship) continue;
        const Body& ship = view.frame[player.slot];
        const Input& controls = view.inputs[player.slot];
        const Vec3 at = ship.position();
        lines +=
            csvLine(view.tick, player.slot, player.name, teamNames.at(static_cast<std::size_t>(ship.team)),
                    at.x, at.y, at.z, degFromAngle(ship.heading),
                    static_cast<float>(ship.speed) / speedStepsPerMps, int{ship.health}, int{controls.turn},
                    int{controls.throttle}, int{controls.heightM}, player.score, player.deaths);
    }
    return lines;
}

class Exporter {
public:
    Exporter(const ExportRequest& request, const Recording& recording)
        : request_(request), recording_(recording) {
        if (!request.trace.file.empty()) trace_.emplace(request.trace);
        if (!request.events.empty()) {
            events_.emplace(request.events);
            events_->write(csvLine(fightEventColumns));
        }
        if (!request.ships.empty()) {
            ships_.emplace(request.ships);
            ships_->write(csvLine("tick", "slot", "name", "team", "x", "y", "z", "heading_deg", "speed_mps",
                                  "health", "turn", "throttle", "wanted_height_m", "score", "deaths"));
        }
    }

    void writeAll(const Doubts& doubts) {
        for (Playhead playhead{recording_}; playhead.step();) {
            const TickView view = playhead.view();
            if (trace_ && !doubts.cover(view.tick)) {
                trace_->record(
                    playhead.moment().unixTime, view.tick, view.projectiles,
                    [](const ProjectileGroup& group, std::size_t row) { return group.position[row]; });
            }
            if (ships_ && view.tick % request_.trace.everyTicks == 0) ships_->write(shipLines(view));
            if (events_ && !recording_.header().facts.isSwarm) writeEvents(view);
        }
        if (trace_) trace_->close();
        if (events_) events_->close();
        if (ships_) ships_->close();
    }

private:
    void writeEvents(const TickView& view) {
        fight_.record(view);
        std::string lines;
        for (const FightEvent& event : fight_.takeEvents()) lines += event.addTo(CsvRow{}).line();
        if (!lines.empty()) events_->write(lines);
    }

    const ExportRequest& request_;
    const Recording& recording_;
    std::optional<TraceFile> trace_;
    std::optional<OutputFile> events_;
    std::optional<OutputFile> ships_;
    FightLog fight_{{}};
};

int exportRecording(const ExportRequest& request) {
    if (request.trace.file.empty() && request.events.empty() && request.ships.empty())
        throw InputError("say what to write: --trace FILE, --events FILE or --ships FILE");
    requireNothingOverwritten(request);
    const Recording recording{request.recording};
    if (const std::string flaw = recording.flaw(); !flaw.empty())
        spdlog::warn("{} {}", recording.name(), flaw);
    const Doubts doubts{recording};
    Exporter{request, recording}.writeAll(doubts);
    if (!request.trace.file.empty() && doubts.tickCount() > 0) {
        spdlog::warn(
            "the trace leaves out {} of the {} ticks, in which not every projectile is known for certain",
            doubts.tickCount(), recording.survey().tickCount);
    }
    doubts.requireNoDifference();
    return 0;
}

}  // namespace

Command exportCommand() {
    const auto request = std::make_shared<ExportRequest>();
    std::vector<Setting> settings = traceSettings(request->trace);
    settings.back().help = "In the trace and the ships, only ticks divisible by this";
    settings.push_back(
        {"events", pathField(request->events), "Write launches, hits, kills, pickups, captures and waves"});
    settings.push_back(
        {"ships", pathField(request->ships), "Write each ship's place, health and controls, a row a tick"});
    std::vector<Flag> flags = flagsOf(settings);
    Flag& file = flags.emplace_back(flagOf({"FILE", pathField(request->recording), "A recording"}));
    file.isRequired = file.isPositional = true;
    return {.name = "export",
            .summary = "Write a recorded match as CSV",
            .examples =
                "  seeker-lab export match.seekrec --events events.csv --ships ships.csv\n"
                "  seeker-lab export match.seekrec --trace trace.csv --trace-every 8",
            .flags = std::move(flags),
            .run = [request] { return exportRecording(*request); }};
}

}  // namespace seeker
