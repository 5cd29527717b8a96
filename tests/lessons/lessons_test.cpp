// Follows each lesson as its reader would: runs its commands, and looks up its tables in the reports.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <regex>

#include "tests/client/app/desktop.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

using Cells = std::vector<std::string>;
/// Its cells, by their headings.
using Row = std::map<std::string, std::string>;

std::vector<std::string> linesOf(const fs::path& file) {
    std::ifstream stream{file};
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

Cells matchesIn(const std::string& line, const std::string& pattern) {
    const std::regex regex{pattern};
    return {std::sregex_token_iterator{line.begin(), line.end(), regex, 1}, {}};
}

Row rowOf(const Cells& headings, const Cells& cells) {
    Row row;
    for (std::size_t index = 0; index < cells.size(); ++index) row[headings.at(index)] = cells[index];
    return row;
}

std::vector<Row> rowsOfReport(const fs::path& file) {
    std::vector<Row> rows;
    Cells headings;
    for (const std::string& line : linesOf(file)) {
        if (line.starts_with("<tr><th")) headings = matchesIn(line, "<th[^>]*>([^<]*)");
        if (line.starts_with("<tr><td"))
            rows.push_back(rowOf(headings, matchesIn(line, "<td[^>]*>([^<]*[^< ])")));
    }
    return rows;
}

class Lesson : public testing::TestWithParam<std::string> {
protected:
    /// This `./run` builds nothing, and closes a window after ten seconds.
    void SetUp() override {
        const std::string lab = GetParam().starts_with("8-") ? SEEKER_READERS_LAB : programPath("seeker-lab");
        fs::create_directory_symlink(SEEKER_DOCS, home / "docs");
        fs::permissions(desktop.folder().write("run", fmt::format(R"(#!/bin/sh
case $1 in
    lab) shift; exec '{}' "$@" ;;
    --*) exec '{}' --play --seconds 10 "$@" ;;
esac
exit 2
)",
                                                                  lab, programPath("seeker"))),
                        fs::perms::owner_all);
    }

    void runCommand(const std::string& command) {
        const Outcome outcome = runToEnd({"bash", "-c", "cd \"$0\" && " + command, home.string()},
                                         desktop.environment(), std::chrono::minutes{2});
        ASSERT_EQ(outcome.exitCode, 0) << command << '\n' << outcome.log;
        EXPECT_NE(outcome.output, "") << command;
        for (const std::string& folder : matchesIn(command, "--out ([^ ]+)"))
            reported = rowsOfReport(home / folder / "report.html");
        ++commandCount;
    }

    /// A table that follows an experiment quotes its report.
    void checkTableLine(const std::string& line) {
        const Cells cells = matchesIn(line, R"(\| `?([^|`]*)`? (?=\|))");
        if (headings.empty()) {
            headings = cells;
        } else if (!cells.empty()) {
            EXPECT_THAT(reported, testing::Contains(testing::IsSupersetOf(rowOf(headings, cells)))) << line;
        }
    }

    Desktop desktop;
    fs::path home = desktop.folder().path();
    std::vector<Row> reported;
    Cells headings;
    int commandCount = 0;
};

TEST_P(Lesson, ShowsWhatItSays) {
    const fs::path folder = fs::path{SEEKER_DOCS} / "lessons";
    bool isInCommands = false;
    for (const std::string& line : linesOf(folder / GetParam())) {
        if (line.starts_with("```")) {
            isInCommands = line == "```sh";
        } else if (isInCommands) {
            runCommand(line);
        } else if (line.starts_with('|')) {
            checkTableLine(line);
        } else {
            headings.clear();
            for (const std::string& file : matchesIn(line, R"(\]\(([^)#]+))"))
                EXPECT_TRUE(exists(folder / file)) << file;
        }
    }
    EXPECT_GT(commandCount, 0);
}

/// Those that the contents page lists.
Cells lessonFiles() {
    Cells files;
    for (const std::string& line : linesOf(SEEKER_DOCS "/lessons/README.md")) {
        for (const std::string& file : matchesIn(line, R"(\]\(([0-9]-[-a-z]+\.md)\))")) files.push_back(file);
    }
    return files;
}

INSTANTIATE_TEST_SUITE_P(Lessons, Lesson, testing::ValuesIn(lessonFiles()));

}  // namespace
}  // namespace seeker
