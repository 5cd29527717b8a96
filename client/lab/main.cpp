#include "client/lab/clients_command.hpp"
#include "client/lab/discover_command.hpp"
#include "client/lab/export_command.hpp"
#include "client/lab/fly_command.hpp"
#include "client/lab/inspect_command.hpp"
#include "client/lab/link_inspection.hpp"
#include "client/lab/relay_command.hpp"
#include "client/lab/run_command.hpp"
#include "client/lab/study_command.hpp"
#include "shared/program/command_line.hpp"

int main(int argc, char** argv) {
    seeker::Command lab{
        .name = "seeker-lab",
        .summary = "Seeker's tools for trying weapons, maps and netcode without a window.",
        .examples =
            "  seeker-lab run --out results\n"
            "  seeker-lab inspect weapons.toml\n"
            "  seeker-lab fly --weapon mortar --from 0,0,30 --direction 0,1,1\n"
            "  seeker-lab clients --connect 127.0.0.1:28000 --count 8 --seconds 10",
    };
    lab.subcommands.push_back(seeker::runCommand());
    lab.subcommands.push_back(seeker::studyCommand());
    lab.subcommands.push_back(seeker::flyCommand());
    lab.subcommands.push_back(seeker::withLinkInspection(seeker::inspectCommand()));
    lab.subcommands.push_back(seeker::exportCommand());
    lab.subcommands.push_back(seeker::clientsCommand());
    lab.subcommands.push_back(seeker::relayCommand());
    lab.subcommands.push_back(seeker::discoverCommand());
    return seeker::runProgram(lab, argc, argv);
}
