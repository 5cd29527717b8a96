#include "shared/schemes/scheme_table.hpp"

#include <gmock/gmock.h>

namespace seeker {
namespace {

TEST(SchemeTable, ReleasedSchemesKeepTheirNumbers) {
    const auto released = schemeNames().first(4);
    EXPECT_THAT(std::vector(released.begin(), released.end()),
                testing::ElementsAre("full", "torque", "delta", "replay"));
}

TEST(SchemeTable, EverySchemeTravelsInSyncUnderANameOfItsOwn) {
    for (std::size_t number = 0; number < schemeNames().size(); ++number) {
        BitWriter writer;
        writeSync(writer, {.scheme = schemeNamed(schemeNames()[number])}, schemeNames().size());
        EXPECT_EQ(readSync(writer.bytes(), schemeNames().size()).value().scheme, static_cast<Scheme>(number));
    }
}

TEST(SchemeTable, SyncRefusesANumberBeyondTheTable) {
    BitWriter writer;
    writeSync(writer, {.scheme = Scheme{5}}, 6);
    EXPECT_TRUE(readSync(writer.bytes(), 6));
    EXPECT_FALSE(readSync(writer.bytes(), 5));
}

TEST(SchemeTable, TheFallbackNeedsNoReplay) {
    EXPECT_EQ(rowOf(fallbackScheme()).facts.flight, ClientFlight::Coasts);
}

}  // namespace
}  // namespace seeker
