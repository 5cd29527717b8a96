#include <iostream>

#include "server/app/dedicated_server.hpp"
#include "shared/platform/clock.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

struct Request {
    ConfigurationSource source;
    bool shouldPrint = false;
    bool shouldCheck = false;
    /// Plain until the settings have been read.
    LogFormat logFormat = LogFormat::Plain;
};

std::vector<Flag> requestFlags(Request& request) {
    std::vector<Flag> flags = configurationFlags(request.source);
    flags.push_back({"print-config", "", "Print these settings as a commented file, less secrets, and exit",
                     [&request](const std::string& /*text*/) { request.shouldPrint = true; }});
    flags.push_back({"check-config", "", "Check the settings, maps, weapons and bans, and exit",
                     [&request](const std::string& /*text*/) { request.shouldCheck = true; }});
    flags.push_back(flagOf({"FILE", pathField(request.source.file), "The same as --config FILE"}));
    flags.back().isPositional = true;
    return flags;
}

int serve(Request& request) {
    const Configuration configuration = loadConfiguration(request.source);
    if (request.shouldCheck) checkConfiguration(configuration);
    if (request.shouldPrint) {
        std::cout << printConfiguration(configuration);
    } else if (request.shouldCheck) {
        std::cout << "the settings are good\n";
    } else {
        request.logFormat = configuration.logFormat;
        runDedicatedServer(configuration);
    }
    return 0;
}

std::string formatFailure(LogFormat format, const std::string& line) {
    return format == LogFormat::Plain ? line : formatLogLine(format, unixNow(), "error", line);
}

}  // namespace
}  // namespace seeker

int main(int argc, char** argv) {
    seeker::Request request;
    const seeker::Command server{
        .name = "seeker-server",
        .summary =
            "A dedicated Seeker server. It needs no display. Type help for its commands; Ctrl-C stops it.",
        .examples =
            "  seeker-server --name \"Friday night\" --map canyon --bots 4\n"
            "  seeker-server --bots 4 --state-dir state --print-config > server.toml\n"
            "  seeker-server --config server.toml\n"
            "  seeker-server --map island.png --map-cell 4 --weapons weapons.toml\n"
            "  seeker-server --bind 127.0.0.1 --bots 16 --swarm 10000 --seconds 20 --stats stats.json",
        .flags = seeker::requestFlags(request),
        .run = [&request] { return seeker::serve(request); },
        .formatFailure =
            [&request](const std::string& line) { return seeker::formatFailure(request.logFormat, line); },
    };
    return seeker::runProgram(server, argc, argv);
}
