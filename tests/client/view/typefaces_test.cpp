#include "client/view/typefaces.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "client/view/font.hpp"

namespace seeker {
namespace {

// `./run test` installs a font that has all three.
TEST(Typefaces, ChineseJapaneseAndKoreanComeFromTheSystemAndTheRestIsBuiltIn) {
    const auto isBuiltIn = [](char32_t character) { return typefaceFor(character).file == fontBytes(); };
    for (int wait = 0; wait < 600 && isBuiltIn(U'林'); ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds{50});

    for (const char32_t character : std::u32string_view{U"林さ한"}) {
        EXPECT_FALSE(isBuiltIn(character));
        EXPECT_NEAR(typefaceFor(character).advance, 1, 0.15);
    }
    EXPECT_TRUE(isBuiltIn(U'Я'));
}

}  // namespace
}  // namespace seeker
