#include "shared/platform/atomic_file.hpp"

#include <gtest/gtest.h>

#include <fstream>

#include "tests/support/temporary_folder.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFile, MakesMissingFoldersAndLeavesNoDraft) {
    const TemporaryFolder folder;
    writeFileAtomically(folder.file("a/b/file"), "text");
    EXPECT_EQ(folder.read("a/b/file"), "text");
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.file("a/b")}, {}), 1);
}

TEST(AtomicFile, AReaderOfTheOldFileStillSeesAllOfIt) {
    const TemporaryFolder folder;
    std::ifstream reader{folder.write("file", "old")};
    writeFileAtomically(folder.file("file"), "new");
    std::string seen;
    reader >> seen;
    EXPECT_EQ(seen, "old");
    EXPECT_EQ(folder.read("file"), "new");
}

TEST(AtomicFile, FollowsALinkAndKeepsPermissions) {
    const TemporaryFolder folder;
    const fs::perms shared = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(folder.write("file", "old"), shared);
    fs::create_symlink("file", folder.file("link"));
    writeFileAtomically(folder.file("link"), "new");
    EXPECT_EQ(folder.read("file"), "new");
    EXPECT_EQ(fs::status(folder.file("file")).permissions(), shared);
}

TEST(AtomicFile, AFailureIsReportedAndLeavesNoDraft) {
    const TemporaryFolder folder;
    fs::create_directory(folder.file("taken"));
    EXPECT_THROW(writeFileAtomically(folder.file("taken"), "text"), std::runtime_error);
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 1);
}

}  // namespace
}  // namespace seeker
