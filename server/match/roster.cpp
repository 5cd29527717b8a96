#include "server/match/roster.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace seeker {
namespace {

constexpr std::array callSigns{"Kestrel", "Flint",   "Nettle", "Gale",   "Magpie",  "Cinder",
                               "Tern",    "Bramble", "Squall", "Pike",   "Ember",   "Shrike",
                               "Quartz",  "Wasp",    "Sleet",  "Heron",  "Thistle", "Comet",
                               "Marten",  "Rook",    "Zephyr", "Gannet", "Tinder",  "Lynx"};

int blueness(Team team) {
    if (team == Team::None) return 0;
    return team == Team::Blue ? 1 : -1;
}

}  // namespace

void Roster::add(PlayerRecord record) {
    const auto place = std::ranges::lower_bound(records_, record.slot, {}, &PlayerRecord::slot);
    records_.insert(place, std::move(record));
    ++version_;
}

void Roster::remove(Slot slot) {
    std::erase_if(records_, [slot](const PlayerRecord& record) { return record.slot == slot; });
    ++version_;
}

void Roster::assign(const std::vector<PlayerRecord>& records) {
    if (records == records_) return;
    records_ = records;
    ++version_;
}

void Roster::score(const Kill& kill, Standing& standing) {
    scoreKill(kill, records_, standing);
    ++version_;
}

void Roster::award(Slot slot, int points) {
    const auto record = std::ranges::find(records_, slot, &PlayerRecord::slot);
    if (record != records_.end()) record->score += points;
    ++version_;
}

void Roster::setTeam(Slot slot, Team team) {
    const auto record = std::ranges::find(records_, slot, &PlayerRecord::slot);
    if (record != records_.end()) record->team = team;
    ++version_;
}

int Roster::blueSurplus() const {
    int surplus = 0;
    for (const PlayerRecord& record : records_) surplus += blueness(record.team);
    return surplus;
}

Team Roster::teamToJoin(bool isBot) const {
    int playerSurplus = 0;
    for (const PlayerRecord& record : records_) playerSurplus += record.isBot ? 0 : blueness(record.team);
    const int surplus = isBot || playerSurplus == 0 ? blueSurplus() : playerSurplus;
    return surplus > 0 ? Team::Orange : Team::Blue;
}

std::string Roster::freeCallSign(Random& random) const {
    const std::size_t first = random.below(callSigns.size());
    for (std::size_t tried = 0;; ++tried) {
        std::string name = callSigns.at((first + tried) % callSigns.size());
        if (tried >= callSigns.size()) name += ' ' + std::to_string(tried / callSigns.size() + 1);
        if (std::ranges::find(records_, name, &PlayerRecord::name) == records_.end()) return name;
    }
}

}  // namespace seeker
