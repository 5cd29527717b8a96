#include <spdlog/spdlog.h>

#include <iostream>
#include <map>
#include <random>
#include <set>

#include "client/app/play.hpp"
#include "client/app/study_run.hpp"
#include "client/view/font.hpp"
#include "server/host/local_server.hpp"
#include "shared/content/input_error.hpp"
#include "shared/link/link_parser.hpp"
#include "shared/platform/desktop/display.hpp"
#include "shared/platform/signals.hpp"
#include "shared/platform/user.hpp"
#include "shared/program/common_settings.hpp"
#include "shared/program/output_paths.hpp"

namespace seeker {
namespace {

struct Request {
    PlayOptions play;
    StudyRequest study;
    /// Empty unless it was given.
    std::string name;
    std::optional<View> view;
    std::filesystem::path recordFolder;
    std::filesystem::path watchedFile;
    std::optional<Time> watchFrom;
    /// The flags that were given and that only a match of the player's own can obey, with their values.
    std::map<std::string, std::string> localFlags;
    std::set<std::string> givenFlags;
    bool showsLicence = false;
};

Flag switchFlag(std::string name, std::string help, bool& value) {
    return {std::move(name), "", std::move(help), [&value](const std::string&) { value = true; }};
}

/// Checked now, so that a typing error does not cost the match's picture.
std::string checkedScreenshotPath(const std::string& text) {
    const std::filesystem::path file{text};
    if (file.extension() != ".png")
        throw InputError{"expected a file name ending in .png, not " + inQuotes(text)};
    std::error_code unreadable;
    if (file.has_parent_path() && !is_directory(file.parent_path(), unreadable)) {
        throw InputError{"there is no folder " + inQuotes(file.parent_path().string())};
    }
    return text;
}

/// A name is left for the window to look up, since that can take seconds. All else is checked now.
std::string checkedAddress(const std::string& text) {
    const std::size_t hostEnd = std::min(text.find(':'), text.size());
    const bool isName = text.find_first_not_of("0123456789.") < hostEnd && std::ranges::count(text, ':') < 2;
    std::ignore = resolve(isName ? "127.0.0.1" + text.substr(hostEnd) : text);
    return text;
}

SettingField participantField(std::string& id) {
    SettingField field = nameField(id);
    field.valueName = "ID";
    return field;
}

std::vector<Flag> localFlags(Request& request) {
    std::vector<Flag> flags{{"play", "",
                             "Skip the menu: play against bots, on a server that only this machine can join",
                             [](const std::string&) {}}};
    appendRows(flags, flagsOf(matchSettings(request.play.match)));
    for (Flag& flag : flags) {
        flag.set = [&request, name = flag.name, set = flag.set](const std::string& text) {
            request.localFlags[name] = text;
            set(text);
        };
    }
    return flags;
}

std::vector<Flag> requestFlags(Request& request) {
    std::vector<Flag> flags{
        {"connect", "HOST[:PORT]", "Join a server",
         [&request](const std::string& text) { request.play.address = checkedAddress(text); }},
        flagOf({.name = "name",
                .field = nameField(request.name),
                .help = "Your name",
                .defaultNote = "the one in your settings, or else your login"}),
        passwordFlag(request.play.session.password, "The password of the game that you join or host"),
        flagOf({.name = "view",
                .field = choiceField(request.view, viewNames),
                .help = "From behind the ship, or from above",
                .defaultNote = "the one in your settings"}),
        switchFlag("spectate", "Watch, without a ship", request.play.session.isSpectator),
        flagOf({"record", pathField(request.recordFolder, "DIR"),
                "Record each match to a new file in this folder"}),
        flagOf({"watch", pathField(request.watchedFile), "Skip the menu: watch a recording"}),
        flagOf({"at", secondsField(request.watchFrom, 0, toMs(longestRecording) / 1000),
                "The second to watch it from"}),
        flagOf({"study", pathField(request.study.file, "FILE.toml"),
                "Skip the menu: take part in a blind study"}),
        flagOf({"participant", participantField(request.study.participant), "Who takes part, such as p1"}),
        flagOf({"out", pathField(request.study.folder, "DIR"),
                "Where that one's trials are saved, and go on from"}),
        switchFlag("autopilot", "Let a bot fly your ship", request.play.session.hasAutopilot),
        flagOf(durationSetting(request.play.duration, "Quit after this long")),
        {"screenshot", "FILE.png", "Save the last frame",
         [&request](const std::string& text) { request.play.screenshotFile = checkedScreenshotPath(text); }},
        {"link", "SPEC",
         "Play through an emulated link: lan, wifi, dsl, mobile, or such as \"delay 50ms loss 5%\"",
         [&request](const std::string& text) {
             request.play.link = parseLink(text);
             for (const std::string& warning : request.play.link->warnings) spdlog::warn(warning);
             request.play.linkText = text;
         }},
        switchFlag("net-graph", "Start with the net graph open; F3 toggles it", request.play.showsNetGraph),
        flagOf({"net-log", pathField(request.play.netLogFile),
                "Write the connection's figures as CSV, a row a second"}),
        flagOf({"packet-log", pathField(request.play.packetLogFile),
                "Write each packet, decoded, as a line of JSON"}),
        switchFlag("font-licence", "Print the notice of the built-in font, and exit", request.showsLicence)};
    appendRows(flags, localFlags(request));
    for (Flag& flag : flags) {
        flag.set = [&request, name = flag.name, set = flag.set](const std::string& text) {
            request.givenFlags.insert(name);
            set(text);
        };
    }
    return flags;
}

void obeyFlags(const Request& request, Preferences& preferences) {
    if (!request.name.empty()) preferences.name = request.name;
    preferences.view = request.view.value_or(preferences.view);
    if (!request.recordFolder.empty()) preferences.recordsMatches = true;
    if (!request.play.address.empty()) preferences.lastAddress = request.play.address;
    for (MatchChoices* match : {&preferences.practice, &preferences.hosting}) {
        if (request.localFlags.contains("map")) match->map = request.play.match.map.nameOrFile;
        for (const Setting& setting : choiceSettings(*match)) {
            if (request.localFlags.contains(setting.name))
                setting.field.set(request.localFlags.at(setting.name));
        }
    }
}

/// Nothing without --play. Either way, a bad map or weapons file is refused before the window opens.
std::optional<Destination> startOwnMatch(const Request& request) {
    if (request.localFlags.contains("play")) return startOwnServer(request.play.match, false);
    if (!request.localFlags.empty()) std::ignore = prepareHost(request.play.match);
    return std::nullopt;
}

/// A bad file or folder is refused before the window opens.
void prepareRecordings(Request& request) {
    PlayOptions& options = request.play;
    requireWritableFolder("--record", request.recordFolder);
    options.recordingsFolder =
        request.recordFolder.empty() ? dataFolder() / "seeker" / "recordings" : request.recordFolder;
    if (request.watchedFile.empty()) {
        if (request.watchFrom) throw InputError{"--at needs --watch"};
        return;
    }
    if (!options.address.empty() || request.localFlags.contains("play"))
        throw InputError{
            fmt::format("--watch cannot go with --{}", options.address.empty() ? "play" : "connect")};
    options.recording = std::make_shared<const Recording>(request.watchedFile);
    options.recording->requireTicks();
    options.watchFromSecond = toMs(request.watchFrom.value_or(Time{})) / 1000;
    const double lengthS =
        options.recording->secondsIn(static_cast<double>(options.recording->survey().span.count()));
    if (options.watchFromSecond > lengthS)
        throw InputError({.key = "--at"}, fmt::format("the recording is only {:.1f} s long", lengthS));
}

int run(Request& request) {
    if (request.showsLicence) {
        std::cout << fontNotice();
        return 0;
    }
    PlayOptions& options = request.play;
    checkStudyFlags(request.givenFlags);
    if (request.givenFlags.contains("study")) return runStudy(request.study, request.view, options);
    if (!options.address.empty() && !request.localFlags.empty()) {
        throw InputError{"--" + request.localFlags.begin()->first +
                         " is for a match of your own, and cannot go with --connect"};
    }
    requireDistinctFiles({{"--watch", request.watchedFile},
                          {"--net-log", options.netLogFile},
                          {"--packet-log", options.packetLogFile},
                          {"--screenshot", options.screenshotFile}});
    prepareRecordings(request);
    catchStopSignals();
    options.session.autopilotSeed = options.match.seed.value_or(std::random_device{}());
    options.linkSeed = options.session.autopilotSeed;
    options.match.host.password = options.session.password;

    PreferencesFile preferences{usualPreferencesPath()};
    if (!preferences.damage().empty()) spdlog::warn("{}", preferences.damage());
    obeyFlags(request, preferences.values());
    preferences.keepChangesUnsaved();
    std::optional<Destination> ownMatch = startOwnMatch(request);
    // For the games that are set up in the menu.
    MatchRules& rules = options.match.host.match;
    rules.hasLobby = rules.hasLobby || !request.localFlags.contains("lobby");
    rules.hasPickups = rules.hasPickups || !request.localFlags.contains("pickups");
    return play(std::move(ownMatch), options, preferences);
}

}  // namespace
}  // namespace seeker

int main(int argc, char** argv) {
    seeker::Request request;
    request.play.match.host.match.bots = seeker::MatchChoices{}.bots;
    return seeker::runProgram({.name = "seeker",
                               .summary = "An arcade dogfight with homing missiles.",
                               .examples = "  seeker\n"
                                           "  seeker --play --map canyon --bots 8\n"
                                           "  seeker --connect 192.168.1.20 --name Ada\n"
                                           "  seeker --watch match.seekrec --at 90\n"
                                           "  seeker --study delay.toml --participant p1 --out data/p1\n"
                                           "  seeker --play --net-graph --link mobile --swarm 1000\n"
                                           "  seeker --play --autopilot --seconds 20 --screenshot fight.png",
                               .flags = seeker::requestFlags(request),
                               .run = [&request] { return seeker::run(request); },
                               .onFailure = seeker::showFailureIfUnseen},
                              argc, argv);
}
