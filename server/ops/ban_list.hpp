#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/ops/ban_file.hpp"

namespace seeker {

/// The bans in force: those of a file, and those that have yet to be saved in it. Each save starts from the
/// file as it is then, so that an edit by hand is not lost.
///
/// reread(), save() and remove() wait for the disk. A copy is cheap, so the main loop has another thread call
/// them on one, and then takes that copy back.
class BanList {
public:
    /// With an empty folder nothing is saved. Throws InputError for a damaged file, and never touches one.
    explicit BanList(const std::filesystem::path& stateFolder);

    /// The address may be a range, as parseAddressRange() spells it.
    /// It is in force at once, and stays so whether or not it can be saved. Throws InputError at the limit.
    void add(const std::string& address, const Ban& ban, Time unixTime);

    /// Throws InputError, also if the file has gone and held bans: an editor may be about to write it anew.
    void reread();
    /// Writes the bans that were added. Gives the reason if it cannot, and keeps them for the next time.
    [[nodiscard]] std::optional<std::string> save(Time unixTime);
    /// Returns false if it was not banned. Throws, and lifts nothing, if the file cannot be changed.
    bool remove(const std::string& address, Time unixTime);

    [[nodiscard]] Bans inForce(Time unixTime) const;
    [[nodiscard]] std::optional<std::string> refusalFor(const std::string& address, Time unixTime) const;
    [[nodiscard]] bool isUnsaved(const std::string& address) const { return unsaved_.contains(address); }
    /// About the file as it was last read. Each is also logged, when it is new.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return stored_->content.warnings; }
    [[nodiscard]] bool hasFile() const { return !file_.empty(); }

private:
    struct Stored {
        std::string text{emptyBanFile};
        BanFile content;
    };

    /// By the ban of exactly that address or range.
    [[nodiscard]] std::optional<std::string> refusalUnder(const std::string& range, Time unixTime) const;
    [[nodiscard]] std::size_t countInForce(Time unixTime) const;
    /// Returns false, and keeps what it has, if there is no file.
    bool readFile();
    /// Writes the unsaved bans too, where the changes say nothing else.
    void writeFile(BanChanges changes, Time unixTime);
    void adopt(std::string text, BanFile content);

    std::filesystem::path file_;
    std::shared_ptr<const Stored> stored_ = std::make_shared<const Stored>();
    /// Each stands in for any stored ban of its address.
    Bans unsaved_;
};

}  // namespace seeker
