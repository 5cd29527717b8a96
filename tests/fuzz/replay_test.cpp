// The fuzz targets without a fuzzer: their seeds, and the hard cases kept in regressions/.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "shared/content/input_file.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace seeker::fuzz {

void PrintTo(const Target& target, std::ostream* stream) {
    *stream << target.name;
}

namespace {

class FuzzTarget : public testing::TestWithParam<Target> {};

// A search that starts from refused inputs never gets past the first check.
TEST_P(FuzzTarget, AcceptsItsSeeds) {
    const Seeds seeds = GetParam().makeSeeds();
    ASSERT_FALSE(seeds.empty());
    for (std::size_t index = 0; index < seeds.size(); ++index) {
        EXPECT_TRUE(GetParam().run(seeds[index])) << "seed " << index + 1;
    }
}

INSTANTIATE_TEST_SUITE_P(Every, FuzzTarget, testing::ValuesIn(allTargets()));

TEST(FuzzRegressions, KeepEveryPromise) {
    const std::vector<Target> targets = allTargets();
    for (const auto& entry : std::filesystem::recursive_directory_iterator{SEEKER_REGRESSIONS}) {
        if (entry.is_directory()) continue;
        SCOPED_TRACE(entry.path());
        const auto target =
            std::ranges::find(targets, entry.path().parent_path().filename().string(), &Target::name);
        ASSERT_NE(target, targets.end()) << "its folder must be named after a target";
        EXPECT_NO_THROW(target->run(readBinaryFile(entry.path(), mebibyte)));
    }
}

}  // namespace
}  // namespace seeker::fuzz
