#include "server/app/dedicated_server.hpp"

int main(int argc, char** argv) {
    seeker::ServerSettings settings;
    const seeker::Command server{
        .name = "seeker-server",
        .summary = "A dedicated Seeker server. It needs no display; Ctrl-C stops it.",
        .examples =
            "  seeker-server --name \"Friday night\" --map canyon --bots 4\n"
            "  seeker-server --map island.png --map-cell 4 --weapons weapons.toml\n"
            "  seeker-server --bind 127.0.0.1 --bots 16 --swarm 10000 --seconds 20 --stats stats.json",
        .flags = seeker::serverFlags(settings),
        .run =
            [&settings] {
                seeker::runDedicatedServer(settings);
                return 0;
            },
    };
    return seeker::runProgram(server, argc, argv);
}
