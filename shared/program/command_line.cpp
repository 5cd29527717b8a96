#include "shared/program/command_line.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <iostream>

#include "shared/content/input_error.hpp"
#include "shared/platform/process.hpp"
#include "shared/program/manual_page.hpp"

namespace seeker {
namespace {

constexpr int exitFailure = 1;
constexpr int exitBadInput = 2;

void logToStandardError() {
    spdlog::set_default_logger(
        std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_color_sink_mt>()));
    // With the same line end on every system.
    spdlog::set_formatter(std::make_unique<spdlog::pattern_formatter>(
        "%Y-%m-%d %T.%e %^%l%$: %v", spdlog::pattern_time_type::local, "\n"));
}

void addFlag(CLI::App& app, const Flag& flag) {
    const std::string name = flag.isPositional ? flag.name : "--" + flag.name;
    const auto set = [&flag, name](const std::string& value) {
        try {
            flag.set(value);
        } catch (const InputError& error) {
            throw InputError({.key = name}, error.what());
        }
    };
    if (flag.valueName.empty() && !flag.isPositional) {
        app.add_flag_callback(
            name, [set] { set("true"); }, flag.help);
        return;
    }
    // Values stay text, since CLI11 would read 010 as 8. The last one wins, so a script's flag can be
    // overridden.
    const auto setEach = [set](const std::vector<std::string>& values) {
        std::ranges::for_each(values, set);
    };
    CLI::Option* option = flag.isRepeated
                              ? app.add_option_function<std::vector<std::string>>(name, setEach, flag.help)
                              : app.add_option_function<std::string>(name, set, flag.help);
    option->type_name(flag.valueName == name ? "" : flag.valueName)->required(flag.isRequired);
    if (!flag.isPositional) option->take_last();
}

void describe(CLI::App& app, const Command& command) {
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", "Seeker " SEEKER_VERSION, "Show the version");
    app.footer(command.examples.empty() || command.examples.starts_with("Example")
                   ? command.examples
                   : "Examples:\n" + command.examples);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
    // It would fill the examples as one paragraph.
    app.get_formatter()->enable_footer_formatting(false);
#endif
    app.require_subcommand(0, 1);
    for (const Flag& flag : command.flags) addFlag(app, flag);
    for (const Command& subcommand : command.subcommands) {
        describe(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand);
    }
}

int runChosen(const CLI::App& app, const Command& command) {
    for (const Command& subcommand : command.subcommands) {
        const CLI::App& chosen = *app.get_subcommand(subcommand.name);
        if (chosen.parsed()) return runChosen(chosen, subcommand);
    }
    if (command.run) return command.run();
    std::cerr << app.help();
    throw InputError("a subcommand is required");
}

int parseAndRun(const Command& program, int argc, const char* const* argv) {
    CLI::App app(program.summary, program.name);
    describe(app, program);
    app.add_flag_callback(
        "--manual",
        [&program] {
            std::cout << manualPage(program, SEEKER_VERSION);
            throw CLI::Success{};
        },
        "Print the manual page, in roff");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        return app.exit(helpOrVersion);
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + " (see --help)");
    }
    return runChosen(app, program);
}

int fail(const Command& program, const std::string& message, int exitCode) {
    const std::string line = program.name + ": " + message;
    std::cerr << (program.formatFailure ? program.formatFailure(line) : line) << '\n';
    if (program.onFailure) program.onFailure(message);
    keepOwnConsoleOpen();
    return exitCode;
}

}  // namespace

std::string programVersion() {
    return SEEKER_VERSION;
}

int runProgram(const Command& program, int argc, const char* const* argv) {
    prepareProcess();
    try {
        logToStandardError();
        const int exitCode = parseAndRun(program, argc, argv);
        if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            return fail(program, "cannot write to standard output", exitFailure);
        }
        return exitCode;
    } catch (const InputError& error) {
        return fail(program, error.what(), exitBadInput);
    } catch (const std::exception& error) {
        return fail(program, error.what(), exitFailure);
    }
}

}  // namespace seeker
