#include "client/menu/status_page.hpp"

#include <gtest/gtest.h>

#include "tests/client/view/says.hpp"

namespace seeker {
namespace {

TEST(StatusPage, WrapsALongReasonWithoutLosingAWord) {
    const std::string line(60, 'a');
    DrawList list;
    drawStatusPage(list, {.detail = line + " " + line + " end"}, {0, 0, 1280, 720});
    EXPECT_TRUE(says(list, line));
    EXPECT_TRUE(says(list, line + " end"));
}

}  // namespace
}  // namespace seeker
