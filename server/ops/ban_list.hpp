#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "shared/sim/units.hpp"

namespace seeker {

struct Ban {
    /// Who had the address, as a reminder; may be empty, as may the reason.
    std::string name;
    std::string reason;
    /// Unix time; unless set, it never ends.
    std::optional<std::chrono::seconds> until;

    /// What the player is told.
    [[nodiscard]] std::string refusal(Time unixTime) const;
    /// Such as "2h 5m", or "for good".
    [[nodiscard]] std::string timeLeft(Time unixTime) const;
};

/// By IPv4 address.
using Bans = std::map<std::string, Ban>;

/// The bans, in memory and in a file. Each change starts from the file as it is then, so that an edit by hand
/// is not lost; a change that cannot be saved throws, and is not made.
class BanList {
public:
    /// With an empty folder nothing is saved. Throws InputError for a damaged file, and never touches one.
    explicit BanList(const std::filesystem::path& stateFolder);

    void reread();
    void add(const std::string& address, Ban ban, Time unixTime);
    /// Returns false if it was not banned.
    bool remove(const std::string& address, Time unixTime);

    [[nodiscard]] Bans inForce(Time unixTime) const;
    [[nodiscard]] std::optional<std::string> refusalFor(const std::string& address, Time unixTime) const;
    [[nodiscard]] bool isSaved() const { return !file_.empty(); }

private:
    void replaceWith(Bans bans);

    std::filesystem::path file_;
    Bans bans_;
};

}  // namespace seeker
