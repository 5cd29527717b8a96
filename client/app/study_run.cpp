#include "client/app/study_run.hpp"

#include <spdlog/spdlog.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "client/app/game_window.hpp"
#include "client/app/study_screen.hpp"
#include "client/lab/study/trial_order.hpp"
#include "shared/platform/clock.hpp"
#include "shared/platform/signals.hpp"
#include "shared/program/output_paths.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

constexpr auto studyFlags = std::to_array<std::string_view>({"study", "participant", "out"});
/// A name is never shown or stored, so a launcher that always gives one does no harm.
constexpr auto harmlessFlags =
    std::to_array<std::string_view>({"autopilot", "seconds", "screenshot", "view", "name"});

Study studyWithView(const std::filesystem::path& file, std::optional<View> view) {
    Study study = readStudy(file);
    const std::string asked = fields::nameAmong(viewNames, view.value_or(View::Chase));
    if (study.view.empty()) study.view = asked;
    if (view && study.view != asked)
        throw InputError({.key = "--view"}, fmt::format("{} asks for {}", file.string(), study.view));
    return study;
}

}  // namespace

void checkStudyFlags(const std::set<std::string>& givenFlags) {
    const bool isStudy = givenFlags.contains("study");
    for (const std::string_view flag : studyFlags) {
        if (givenFlags.contains(std::string{flag}) == isStudy) continue;
        throw InputError{isStudy ? fmt::format("--study needs --{}", flag)
                                 : fmt::format("--{} needs --study", flag)};
    }
    for (const std::string& flag : givenFlags) {
        if (isStudy && std::ranges::count(studyFlags, flag) == 0 &&
            std::ranges::count(harmlessFlags, flag) == 0)
            throw InputError{fmt::format("--{} cannot go with --study, whose file decides the trials", flag)};
    }
}

int runStudy(const StudyRequest& request, std::optional<View> view, const PlayOptions& options) {
    if (request.folder.empty()) throw InputError({.key = "--out"}, "expected a folder");
    requireWritableFolder("--out", request.folder);
    Sitting sitting{studyWithView(request.file, view), request.participant, options.session.hasAutopilot,
                    request.folder};
    if (!isNumbered(request.participant))
        spdlog::warn(
            "the id has no number, so its order is not balanced against the others'; use p1, p2 and so on");
    catchStopSignals();

    // Keys, volume and window are the machine's. Nothing is saved back.
    PreferencesFile file{usualPreferencesPath()};
    if (!file.damage().empty()) spdlog::warn("{}", file.damage());
    Preferences& preferences = file.values();
    preferences.view = static_cast<View>(parseChoice(sitting.study().view, viewNames));
    preferences.showsKillCam = false;
    GameWindow window{preferences};
    StudyScreen screen{sitting, preferences};
    window.run(screen, options.duration ? std::optional{steadyNow() + *options.duration} : std::nullopt);

    const nlohmann::ordered_json progress{{"participant", request.participant},
                                          {"trials_done", sitting.data().trials.size()},
                                          {"trials", sitting.study().trialCount()},
                                          {"is_complete", sitting.isComplete()}};
    std::cout << progress << std::endl;
    if (!options.screenshotFile.empty()) window.saveScreenshot(screen, options.screenshotFile);
    return screen.hasUnsavedResult() ? 1 : 0;
}

}  // namespace seeker
