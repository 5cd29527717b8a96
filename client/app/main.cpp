#include <iostream>
#include <random>

#include "client/app/play.hpp"
#include "client/view/font.hpp"
#include "server/host/local_server.hpp"
#include "shared/content/input_error.hpp"
#include "shared/net/link_parser.hpp"
#include "shared/program/common_flags.hpp"
#include "shared/program/stop_signal.hpp"

namespace seeker {
namespace {

constexpr int defaultBots = 5;

struct Request {
    PlayOptions play;
    ServerSettings match;
    std::optional<Endpoint> server;
    /// A flag that was given and that only a match of the player's own can obey.
    std::string localFlag;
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

std::vector<Flag> localFlags(Request& request) {
    std::vector<Flag> flags{{"play", "", "Play against bots, on a server that only this machine can join",
                             [](const std::string&) {}}};
    appendFlags(flags, matchFlags(request.match));
    for (Flag& flag : flags) {
        flag.set = [&request, name = flag.name, set = flag.set](const std::string& text) {
            request.localFlag = name;
            set(text);
        };
    }
    return flags;
}

std::vector<Flag> flagsOf(Request& request) {
    std::vector<Flag> flags{
        {"connect", "HOST[:PORT]", "Join a server",
         [&request](const std::string& text) { request.server = resolve(text); }},
        nameFlag("Your name", request.play.session.name),
        switchFlag("autopilot", "Let a bot fly your ship", request.play.session.hasAutopilot),
        secondsFlag("Quit after this long", request.play.duration),
        {"screenshot", "FILE.png", "Save the last frame",
         [&request](const std::string& text) { request.play.screenshotFile = checkedScreenshotPath(text); }},
        {"link", "SPEC",
         "Play through an emulated link: lan, wifi, dsl, mobile, or such as \"delay 50ms loss 5%\"",
         [&request](const std::string& text) {
             request.play.link = parseLink(text);
             request.play.linkText = text;
         }},
        switchFlag("net-graph", "Start with the net graph open; F3 toggles it", request.play.showsNetGraph),
        fileFlag("net-log", "Write the connection's figures as CSV, a row a second", request.play.netLogFile),
        switchFlag("font-licence", "Print the notice of the built-in font, and exit", request.showsLicence)};
    appendFlags(flags, localFlags(request));
    return flags;
}

int run(Request& request) {
    if (request.showsLicence) {
        std::cout << fontNotice();
        return 0;
    }
    if (request.server && !request.localFlag.empty()) {
        throw InputError{"--" + request.localFlag +
                         " is for a match of your own, and cannot go with --connect"};
    }
    catchStopSignals();
    request.play.session.autopilotSeed = request.match.seed.value_or(std::random_device{}());
    request.play.linkSeed = request.play.session.autopilotSeed;
    if (request.server) return play(*request.server, nullptr, request.play);
    // Even a perfect link is emulated, so that it can be changed.
    if (!request.play.link) request.play.link.emplace();
    LocalServer server{request.match};
    return play(server.endpoint(), &server, request.play);
}

}  // namespace
}  // namespace seeker

int main(int argc, char** argv) {
    seeker::Request request;
    request.match.host.match.bots = seeker::defaultBots;
    return seeker::runProgram({.name = "seeker",
                               .summary = "An arcade dogfight with homing missiles.",
                               .examples = "  seeker --play --map canyon --bots 8\n"
                                           "  seeker --connect 192.168.1.20 --name Ada\n"
                                           "  seeker --net-graph --link mobile --swarm 1000\n"
                                           "  seeker --autopilot --seconds 20 --screenshot fight.png",
                               .flags = seeker::flagsOf(request),
                               .run = [&request] { return seeker::run(request); }},
                              argc, argv);
}
