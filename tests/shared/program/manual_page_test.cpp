#include "shared/program/manual_page.hpp"

#include <gmock/gmock.h>

#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;

TEST(ManualPage, GivesASettingsDefaultAndRange) {
    int bots = 4;
    const Command program{.name = "host", .flags = {flagOf({"max-bots", integerField(bots, 0, 9), "Ships"})}};

    EXPECT_THAT(manualPage(program, "1"),
                HasSubstr(".TP\n\\fB\\-\\-max\\-bots\\fR \\fIN\\fR\nShips (default 4).\nFrom 0 to 9.\n"));
}

TEST(ManualPage, HelpThatLooksLikeRoffStaysText) {
    const Command program{.name = "lab",
                          .subcommands = {{.name = "fly", .flags = {{"map", "", R"(.ter, as in C:\new)"}}}}};

    EXPECT_THAT(manualPage(program, "1"), HasSubstr("\n\\&.ter, as in C:\\enew.\n"));
}

}  // namespace
}  // namespace seeker
