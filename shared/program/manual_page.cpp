#include "shared/program/manual_page.hpp"

#include <fmt/core.h>

#include <sstream>

#include "shared/content/names.hpp"

namespace seeker {
namespace {

/// So that it stays text, and its dashes can be pasted into a shell.
std::string roffText(std::string_view text) {
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char letter : text) {
        if (letter == '\\' || letter == '-') escaped += '\\';
        escaped += letter == '\\' ? 'e' : letter;
    }
    return escaped;
}

std::string roffFlags(const std::vector<Flag>& flags) {
    std::string page;
    for (const Flag& flag : flags) {
        const std::string term =
            flag.isPositional
                ? fmt::format("\\fI{}\\fR", roffText(flag.name))
                : fmt::format("\\fB{}\\fR \\fI{}\\fR", roffText("--" + flag.name), roffText(flag.valueName));
        page +=
            fmt::format(".TP\n{}\n{}.{}\n", term, roffText(flag.help), flag.isRequired ? " Required." : "");
        if (!flag.details.empty()) page += roffText(trimmed(flag.details)) + '\n';
    }
    return page;
}

std::string roffExamples(const std::string& examples) {
    std::string page = ".PP\n.EX\n";
    std::istringstream lines{examples};
    for (std::string line; std::getline(lines, line);) page += roffText(line) + '\n';
    return page + ".EE\n";
}

}  // namespace

std::string manualPage(const Command& program, std::string_view version) {
    const std::string name = roffText(program.name);
    const std::string gist = program.summary.substr(0, program.summary.find('.'));
    std::string page = fmt::format(
        ".TH {0} 6 \"\" \"Seeker {1}\"\n.ad l\n.SH NAME\n{0} \\- {2}\n"
        ".SH SYNOPSIS\n.B {0}\n{3}[\\fIFLAGS\\fR]\n.SH DESCRIPTION\n{4}\n.SH OPTIONS\n",
        name, version, roffText(gist), program.subcommands.empty() ? "" : "\\fICOMMAND\\fR\n",
        roffText(program.summary));
    page += roffFlags({{"help", "", "Show the flags"},
                       {"version", "", "Show the version"},
                       {"manual", "", "Print this page, in roff"}});
    page += roffFlags(program.flags);
    if (!program.subcommands.empty()) page += ".SH COMMANDS\n";
    for (const Command& command : program.subcommands) {
        page += fmt::format(".SS {}\n{}\n", roffText(command.name), roffText(command.summary));
        page += roffFlags(command.flags) + roffExamples(command.examples);
    }
    return page + ".SH EXAMPLES\n" + roffExamples(program.examples) +
           ".SH EXIT STATUS\n0 for success, 2 for a bad flag or file, and 1 for a failure while running.\n"
           ".SH SEE ALSO\nThe whole manual is in\n.I /usr/share/doc/seeker\nand\n.IR "
           "/usr/share/doc/seeker\\-server .\n";
}

}  // namespace seeker
