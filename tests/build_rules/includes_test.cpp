#include <gmock/gmock.h>

#include "tests/support/child_process.hpp"

namespace seeker {
namespace {

using testing::HasSubstr;

/// Checks a file of one line, in a folder that links shared/sim and shared/platform.
Outcome check(const std::string& folder, const std::string& line) {
    const TemporaryFolder root;
    create_directories(root.path() / folder);
    const std::string file = root.write(folder + "/file.cpp", line + "\n");
    return runToEnd({SEEKER_CMAKE, "-DROOT=" + root.path().string(), "-DFILES=" + file,
                     "-DALLOWED=shared/sim;shared/platform;" + folder, "-P", SEEKER_INCLUDE_CHECK});
}

TEST(Includes, AFolderMayUseItselfWhatItLinksAndLibraries) {
    for (const char* header :
         {"\"client/view/top/trails.hpp\"", "\"shared/sim/vec3.hpp\"", "<vector>", "<toml++/toml.h>"}) {
        const Outcome outcome = check("client/view", std::string{"#include "} + header);
        EXPECT_EQ(outcome.exitCode, 0) << outcome.log;
    }
}

TEST(Includes, AnyOtherFolderFailsTheBuild) {
    for (const char* header : {"\"shared/net/transport.hpp\"", "\"shared/platform/desktop/display.hpp\"",
                               "\"../../shared/net/transport.hpp\"", "<SFML/Graphics.hpp>"}) {
        const Outcome outcome = check("client/replica", std::string{"#include "} + header);
        EXPECT_NE(outcome.exitCode, 0) << header;
        EXPECT_THAT(outcome.log, HasSubstr("client/replica/file.cpp"));
    }
}

TEST(Includes, OnlyThePlatformHasSystemHeaders) {
    for (const char* header : {"<unistd.h>", "<sys/socket.h>", "<windows.h>", "<csignal>"}) {
        const std::string line = std::string{"#  include "} + header;
        EXPECT_NE(check("server/ops", line).exitCode, 0) << header;
        EXPECT_EQ(check("shared/platform", line).exitCode, 0) << header;
    }
}

}  // namespace
}  // namespace seeker
