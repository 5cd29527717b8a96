#include "server/ops/ban_list.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/ops/address_range.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/input_file.hpp"
#include "shared/platform/atomic_file.hpp"

namespace seeker {

BanList::BanList(const std::filesystem::path& stateFolder) {
    if (stateFolder.empty()) return;
    std::error_code unknown;
    if (exists(stateFolder, unknown) && !is_directory(stateFolder, unknown)) {
        throw InputError({.key = "--state-dir"}, stateFolder.string() + " is not a folder");
    }
    file_ = stateFolder / "bans.json";
    reread();
}

void BanList::add(const std::string& address, const Ban& ban, Time unixTime) {
    if (!refusalUnder(address, unixTime) && countInForce(unixTime) >= maxBans)
        throw InputError(fmt::format("the limit is {} bans", maxBans));
    unsaved_[address] = ban;
}

void BanList::reread() {
    if (!hasFile() || readFile() || stored_->content.bans.empty()) return;
    throw InputError({file_.string()},
                     fmt::format("is missing, as if it were still being saved; reload again, or to lift all "
                                 "bans, write {} in it",
                                 emptyBanFile));
}

bool BanList::readFile() {
    if (std::error_code error; !hasFile() || (!exists(file_, error) && !error)) return false;
    std::string text = readTextFile(file_);
    if (text == stored_->text) return true;
    try {
        BanFile content = parseBanFile(text);
        adopt(std::move(text), std::move(content));
    } catch (const InputError& error) {
        throw InputError(
            {file_.string()},
            fmt::format("cannot be used until it is mended, and was left as it is: {}", error.what()));
    }
    return true;
}

std::optional<std::string> BanList::save(Time unixTime) {
    if (unsaved_.empty()) return std::nullopt;
    try {
        readFile();
        writeFile({}, unixTime);
    } catch (const std::exception& error) {
        spdlog::warn("a ban was not saved: {}", error.what());
        return error.what();
    }
    return std::nullopt;
}

bool BanList::remove(const std::string& address, Time unixTime) {
    // What the disk never took can be lifted without it.
    if (!stored_->content.bans.contains(address) && unsaved_.erase(address) > 0) return true;
    readFile();
    if (!refusalUnder(address, unixTime)) return false;
    writeFile({{address, std::nullopt}}, unixTime);
    return true;
}

void BanList::writeFile(BanChanges changes, Time unixTime) {
    changes.insert(unsaved_.begin(), unsaved_.end());
    std::string text = changedBanFile(stored_->text, changes, unixTime);
    BanFile content = parseBanFile(text);
    if (stored_->content.hasRepeatedKey) {
        const std::string copy = file_.string() + ".old";
        writeFileAtomically(copy, stored_->text);
        spdlog::warn("{}: only the last of each repeated key is saved; the rest are in {}", file_.string(),
                     copy);
    }
    if (hasFile()) writeFileAtomically(file_, text);
    adopt(std::move(text), std::move(content));
    unsaved_.clear();
}

void BanList::adopt(std::string text, BanFile content) {
    for (const std::string& warning : content.warnings) {
        if (std::ranges::count(warnings(), warning) == 0) spdlog::warn("{}: {}", file_.string(), warning);
    }
    stored_ = std::make_shared<const Stored>(Stored{std::move(text), std::move(content)});
}

Bans BanList::inForce(Time unixTime) const {
    Bans bans = stored_->content.bans;
    for (const auto& [address, ban] : unsaved_) bans[address] = ban;
    std::erase_if(bans, [unixTime](const auto& each) { return each.second.hasEnded(unixTime); });
    return bans;
}

std::size_t BanList::countInForce(Time unixTime) const {
    const auto isInForce = [unixTime](const auto& each) { return !each.second.hasEnded(unixTime); };
    const auto standsAlone = [&](const auto& each) { return isInForce(each) && !isUnsaved(each.first); };
    return std::ranges::count_if(unsaved_, isInForce) +
           std::ranges::count_if(stored_->content.bans, standsAlone);
}

std::optional<std::string> BanList::refusalFor(const std::string& address, Time unixTime) const {
    for (const std::string& range : rangesHolding(address)) {
        if (auto refusal = refusalUnder(range, unixTime)) return refusal;
    }
    return std::nullopt;
}

std::optional<std::string> BanList::refusalUnder(const std::string& range, Time unixTime) const {
    const Bans& bans = isUnsaved(range) ? unsaved_ : stored_->content.bans;
    const auto found = bans.find(range);
    if (found == bans.end() || found->second.hasEnded(unixTime)) return std::nullopt;
    return found->second.refusal(unixTime);
}

}  // namespace seeker
