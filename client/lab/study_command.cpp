#include "client/lab/study_command.hpp"

#include <fmt/core.h>

#include "client/lab/experiment/result_files.hpp"
#include "client/lab/report/page.hpp"
#include "client/lab/study/study_files.hpp"
#include "client/lab/study/study_report.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

struct StudyOptions {
    std::vector<std::filesystem::path> participantFolders;
    std::filesystem::path folder;
    bool isForced = false;
};

int reportOnStudy(const StudyOptions& options) {
    if (!options.isForced)
        refuseToReplace(options.folder, {"report.html", "summary.csv", "all-trials.csv", "plots"});
    const Gathering gathering = gatherParticipants(options.participantFolders, options.folder);
    removePlots(options.folder / "plots");
    writeWholeFile(options.folder / "summary.csv", studySummaryCsv(gathering.cohorts));
    writeWholeFile(options.folder / "all-trials.csv", allTrialsCsv(gathering.cohorts));
    writeStudyReport(options.folder, gathering);
    fmt::print("{}\n", (options.folder / "report.html").string());
    return 0;
}

}  // namespace

Command studyCommand() {
    const auto options = std::make_shared<StudyOptions>();
    Flag out =
        flagOf({"out", pathField(options->folder, "DIR"), "The folder for report.html and its tables"});
    out.isRequired = true;
    return {
        .name = "study",
        .summary = "Make one report from the folders that `seeker --study` wrote",
        .examples =
            "  seeker-lab study data/p1 data/p2 --out report\n"
            "  seeker-lab study data --out report --force",
        .flags = {{.name = "DIR",
                   .valueName = "DIR",
                   .help = "A participant's folder, or one that holds such folders",
                   .set =
                       [options](const std::string& text) { options->participantFolders.emplace_back(text); },
                   .isRequired = true,
                   .isPositional = true,
                   .isRepeated = true},
                  out,
                  {.name = "force",
                   .help = "Replace an earlier report in that folder",
                   .set = [options](const std::string& text) { options->isForced = parseBool(text); }}},
        .run = [options] { return reportOnStudy(*options); }};
}

}  // namespace seeker
