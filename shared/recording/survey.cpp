#include "shared/recording/survey.hpp"

#include <set>

#include "shared/protocol/roster_change.hpp"

namespace seeker {
namespace {

class Surveyor {
public:
    void note(const RecordReader& records) {
        const Tick tick = records.tick();
        const TickRecord& record = records.record();
        if (records.kind() != RecordReader::Kind::Step)
            survey.keys.add({tick, records.chunkOffset(), record.reachTicks});
        if (records.kind() == RecordReader::Kind::Repeat) return;
        if (records.kind() == RecordReader::Kind::Jump) {
            roster_.clear();
            unbroken_.first = tick;
        }
        if (survey.tickCount++ == 0) survey.span.first = tick;
        survey.span.last = unbroken_.last = tick;
        if (unbroken_.count() > survey.longestUnbroken.count()) survey.longestUnbroken = unbroken_;
        notePlayers(record);
        noteHighlights(tick, record);
    }

    Survey survey;

private:
    void notePlayers(const TickRecord& record) {
        applyChange(roster_, record.roster);
        for (const PlayerRecord& player : record.roster.changed) {
            if (names_.size() < Survey::maxPlayers && names_.insert(player.name).second)
                survey.players.push_back(player.name);
        }
    }

    void noteHighlights(Tick tick, const TickRecord& record) {
        for (const Kill& kill : record.kills) {
            // Turrets do not count.
            if (find(kill.victim) != nullptr)
                survey.kills.add({tick, teamOf(kill.killer), kill.killer, kill.victim});
        }
        for (const Feat& feat : record.feats) {
            if (feat.kind == Feat::Kind::Capture) survey.captures.add({tick, teamOf(feat.actor), feat.actor});
        }
    }

    [[nodiscard]] const PlayerRecord* find(Slot slot) const {
        const auto found = std::ranges::find(roster_, slot, &PlayerRecord::slot);
        return found == roster_.end() ? nullptr : &*found;
    }

    [[nodiscard]] Team teamOf(Slot slot) const {
        const PlayerRecord* player = find(slot);
        return player != nullptr ? player->team : Team::None;
    }

    std::vector<PlayerRecord> roster_;
    std::set<std::string> names_;
    TickSpan unbroken_;
};

}  // namespace

Survey surveyOf(RecordReader& records) {
    Surveyor surveyor;
    while (records.next()) surveyor.note(records);
    surveyor.survey.hasEnd = records.hasMetEnd();
    surveyor.survey.hasDamage = records.hasMetDamage();
    return std::move(surveyor.survey);
}

}  // namespace seeker
