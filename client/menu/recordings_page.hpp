#pragma once

#include <future>
#include <optional>

#include "shared/recording/recording.hpp"

namespace seeker {

/// The list of a folder's recordings, the newest first. They are read on another thread.
class RecordingsPage {
public:
    /// The list goes no further back.
    static constexpr std::size_t maxListed = 200;

    struct Entry {
        std::filesystem::path file;
        /// Empty if it cannot be read.
        std::optional<RecordingGlance> glance;
    };

    void list(const std::filesystem::path& folder);
    /// Call it within a card. Gives the file that the player has picked.
    [[nodiscard]] std::optional<std::filesystem::path> show();

private:
    std::future<std::vector<Entry>> listing_;
    std::vector<Entry> entries_;
    /// The newest takes the focus, so that Enter plays it.
    bool hasOfferedOne_ = false;
};

/// A missing folder has none.
[[nodiscard]] std::vector<RecordingsPage::Entry> listRecordings(const std::filesystem::path& folder);

}  // namespace seeker
