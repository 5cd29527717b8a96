#include <gtest/gtest.h>

#include "client/view/text.hpp"

namespace seeker {
namespace {

/// In a font whose ellipsis is twice as wide as its letters.
std::string shownIn(float maxWidthPx, std::string_view text) {
    const auto advanceOf = [](char32_t character) { return character == U'…' ? 20.F : 10.F; };
    return toUtf8(shortenedTo(maxWidthPx, fromUtf8(text), advanceOf));
}

TEST(Shortening, ATextThatJustFitsStaysWhole) {
    EXPECT_EQ(shownIn(60, "Flèche"), "Flèche");
}

TEST(Shortening, AWiderOneLosesWholeLettersUntilTheEllipsisFitsToo) {
    EXPECT_EQ(shownIn(59, "Flèche"), "Flè…");
    EXPECT_EQ(shownIn(50, "Flèche"), "Flè…");
    EXPECT_EQ(shownIn(49, "Flèche"), "Fl…");
    EXPECT_EQ(shownIn(5, "Flèche"), "…");
}

}  // namespace
}  // namespace seeker
