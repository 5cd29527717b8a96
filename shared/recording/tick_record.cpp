#include "shared/recording/tick_record.hpp"

#include <cmath>

#include "shared/content/player_text.hpp"

namespace seeker {
namespace {

/// Beyond any real flight, and small enough that squares and sums of it stay finite.
constexpr float largestRecordedFloat = 1e12F;
constexpr std::uint32_t mostRecordedTicks = 1 << 24;
constexpr std::size_t maxRecordedLines = 256;
constexpr int maxRecordedLineCharacters = 250;
constexpr std::size_t maxRecordedNews = 4096;

// Files hold these limits too. One that is raised needs a new format, and one that is lowered must stay as it
// was for reading.
static_assert(maxSlots == 512 && maxLiveProjectiles == 2'000'000 && maxWeapons == 255 &&
              maxNameCharacters == 32 && maxPickups == 24 && maxBeacons == 32 && maxWaveWeapons == 4);

/// Files hold the numbers of these, so none may move.
constexpr bool areNumberedInOrder(auto... values) {
    int next = 0;
    return ((static_cast<int>(values) == next++) && ...);
}
static_assert(areNumberedInOrder(BodyKind::None, BodyKind::Ship, BodyKind::Turret, BodyKind::Flare));
static_assert(areNumberedInOrder(Team::None, Team::Blue, Team::Orange));
static_assert(areNumberedInOrder(Impact::Hit, Impact::Ground, Impact::Dud));
static_assert(areNumberedInOrder(PickupKind::Repair, PickupKind::Flares, PickupKind::Salvo));
static_assert(areNumberedInOrder(GameMode::FreeForAll, GameMode::Teams, GameMode::CaptureTheFlag,
                                 GameMode::Storm));
static_assert(areNumberedInOrder(Wave::Phase::Warning, Wave::Phase::Salvo, Wave::Phase::Strike,
                                 Wave::Phase::Calm));
static_assert(areNumberedInOrder(Feat::Kind::Pickup, Feat::Kind::FlagTaken, Feat::Kind::FlagDropped,
                                 Feat::Kind::FlagReturned, Feat::Kind::Capture, Feat::Kind::Rescue,
                                 Feat::Kind::WaveWarned, Feat::Kind::WaveBegun, Feat::Kind::WaveSurvived,
                                 Feat::Kind::HalfTime));

template <class Stream>
class RecordCoder {
public:
    RecordCoder(Stream& stream, TickRecord& record, std::size_t weaponCount)
        : stream_(stream), record_(record), weaponCount_(weaponCount) {}

    void codeAll() {
        stream_.signedNumber(record_.lateUs);
        codeItems(stream_, record_.bodies, maxSlots,
                  [this](BodyChange& change) { stream_.fixed(change.parts); });
        for (BodyChange& change : record_.bodies) code(change);

        // The order gives each section its bit. The seven that most ticks make do with fit in one byte.
        std::uint32_t sections = 0;
        if constexpr (!Stream::isReading)
            forEachSection([&](std::uint32_t bit, const auto& part, auto...) {
                if (isPresent(part)) sections |= bit;
            });
        stream_.number(sections, 0xFFFF);
        forEachSection([&](std::uint32_t bit, auto& part, auto... limit) {
            if ((sections & bit) != 0) codeSection(part, limit...);
        });
    }

private:
    void forEachSection(const auto& visit) {
        visit(1U << 0, record_.ends, maxLiveProjectiles);
        visit(1U << 1, record_.launches, maxLiveProjectiles);
        visit(1U << 2, record_.lures, maxLiveProjectiles);
        visit(1U << 3, record_.hits, maxLiveProjectiles);
        visit(1U << 4, record_.kills, maxRecordedNews);
        visit(1U << 5, record_.roster.changed, maxSlots);
        visit(1U << 6, record_.check);
        visit(1U << 7, record_.roster.removed, maxSlots);
        visit(1U << 8, record_.states, maxLiveProjectiles);
        visit(1U << 9, record_.feats, maxRecordedNews);
        visit(1U << 10, record_.standing);
        visit(1U << 11, record_.props);
        visit(1U << 12, record_.chat, maxRecordedLines);
        visit(1U << 13, record_.skippedIds, UINT32_MAX);
        visit(1U << 14, record_.doubtedTicks, mostRecordedTicks);
        visit(1U << 15, record_.reachTicks, mostRecordedTicks);
    }

    template <class Item>
    static bool isPresent(const std::vector<Item>& items) {
        return !items.empty();
    }
    static bool isPresent(const auto& part) { return static_cast<bool>(part); }

    template <class Item>
    void codeSection(std::vector<Item>& items, std::size_t maxCount) {
        codeItems(stream_, items, maxCount, [this](Item& item) { code(item); });
    }
    template <class Value>
    void codeSection(std::optional<Value>& value) {
        code(value ? *value : value.emplace());
    }
    void codeSection(std::uint32_t& count, std::uint32_t max) { stream_.number(count, max); }

    template <class Value>
    void codeOptional(std::optional<Value>& value) {
        bool isSet = value.has_value();
        stream_.number(isSet);
        if (isSet) codeSection(value);
    }
    template <class Enum>
    void codeChoice(Enum& value, Enum last) {
        stream_.number(value, static_cast<std::uint64_t>(last));
    }
    void codeText(std::string& text, int maxCharacters) {
        stream_.text(text, std::size_t{4} * maxCharacters);
        if constexpr (Stream::isReading) text = cleanText(text, maxCharacters);
    }
    void codeWeapon(WeaponId& weapon) { stream_.number(weapon, weaponCount_ - 1); }
    /// One more than the slot, or 0 for none.
    void codeAnySlot(Slot& slot) {
        auto shifted = static_cast<Slot>(slot + 1);
        stream_.number(shifted, maxSlots);
        slot = static_cast<Slot>(shifted - 1);
    }
    void requireBodyIn(Slot slot) { stream_.require(slot < record_.bodies.size()); }

    void code(Slot& slot) { stream_.number(slot, maxSlots - 1); }
    void code(std::uint32_t& check) { stream_.fixed(check); }
    void code(Tick& tick) { stream_.signedNumber(tick); }
    void code(Vec3& vector) {
        for (float* part : {&vector.x, &vector.y, &vector.z}) {
            stream_.real(*part);
            stream_.require(std::abs(*part) < largestRecordedFloat);
        }
    }

    void code(BodyChange& change) {
        const auto has = [&change](BodyChange::Part part) { return (change.parts & part) != 0; };
        Body& body = change.body;
        const bool isWhole = has(BodyChange::Whole);
        if (has(BodyChange::TurnControl)) stream_.fixed(change.controls.turn);
        if (has(BodyChange::ThrottleControl)) stream_.fixed(change.controls.throttle);
        if (has(BodyChange::HeightControl)) stream_.fixed(change.controls.heightM);
        if (isWhole || has(BodyChange::Climb)) stream_.signedNumber(body.climb);
        if (isWhole || has(BodyChange::Turn)) stream_.signedNumber(body.turn);
        if (isWhole || has(BodyChange::Speed)) stream_.signedNumber(body.speed);
        if (isWhole || has(BodyChange::Condition)) {
            stream_.fixed(body.health);
            stream_.number(body.isShielded);
            stream_.number(body.isCarrying);
        }
        if (!isWhole) return;
        codeChoice(body.kind, BodyKind::Flare);
        codeChoice(body.team, Team::Orange);
        stream_.number(body.life);
        stream_.fixed(body.heading);
        for (std::int32_t* coordinate : {&body.x, &body.y, &body.z}) stream_.signedNumber(*coordinate);
    }

    void code(TickRecord::End& end) {
        stream_.number(end.idsBack);
        auto both = static_cast<std::uint8_t>(static_cast<int>(end.impact) << 4 | end.share);
        stream_.number(both, 0x2F);
        end.impact = static_cast<Impact>(both >> 4);
        end.share = both & 0xF;
        if (end.impact != Impact::Ground) codeAnySlot(end.victim);
    }

    void code(Aim& aim) {
        stream_.fixed(aim.heading);
        stream_.fixed(aim.elevation);
    }

    void code(Launch& launch) {
        code(launch.shooter);
        requireBodyIn(launch.shooter);
        codeWeapon(launch.weapon);
        codeAnySlot(launch.target);
        if (launch.target != noSlot) requireBodyIn(launch.target);
        codeOptional(launch.aim);
    }

    void code(TickRecord::Lure& lure) {
        stream_.number(lure.idsBack);
        code(lure.target);
        requireBodyIn(lure.target);
    }

    void code(TickRecord::State& state) {
        Projectile& projectile = state.projectile;
        stream_.number(state.idsBack);
        stream_.number(state.isBounce);
        codeWeapon(projectile.weapon);
        codeAnySlot(projectile.shooter);
        codeAnySlot(projectile.target.slot);
        stream_.number(projectile.target.life);
        stream_.number(projectile.ageTicks, mostRecordedTicks);
        code(projectile.position);
        code(projectile.velocity);
        stream_.number(projectile.lockAgeTicks, static_cast<std::uint64_t>(projectile.ageTicks));
        if (projectile.lockAgeTicks != 0) code(projectile.wanted);
    }

    void code(TickRecord::Damage& damage) {
        stream_.number(damage.idsBack);
        codeAnySlot(damage.hit.shooter);
        code(damage.hit.victim);
        codeWeapon(damage.hit.weapon);
        stream_.fixed(damage.hit.damage);
    }

    void code(Kill& kill) {
        codeAnySlot(kill.killer);
        code(kill.victim);
        codeWeapon(kill.weapon);
    }

    void code(Feat& feat) {
        codeChoice(feat.kind, Feat::Kind::HalfTime);
        codeAnySlot(feat.actor);
        // A kind of pickup, or a team.
        stream_.number(feat.detail, feat.kind <= Feat::Kind::Capture ? 2 : INT32_MAX);
    }

    void code(PlayerRecord& player) {
        code(player.slot);
        codeText(player.name, maxNameCharacters);
        codeChoice(player.team, Team::Orange);
        stream_.number(player.isBot);
        stream_.signedNumber(player.score);
        stream_.signedNumber(player.deaths);
    }

    void code(Standing& standing) {
        codeChoice(standing.mode, GameMode::Storm);
        stream_.signedNumber(standing.scoreLimit);
        codeOptional(standing.endTick);
        for (std::int32_t& score : standing.teamScores) stream_.signedNumber(score);
        stream_.number(standing.isOver);
        codeAnySlot(standing.winner);
        codeChoice(standing.winningTeam, Team::Orange);
    }

    void code(Pickup& pickup) {
        codeChoice(pickup.kind, PickupKind::Salvo);
        code(pickup.position);
    }

    void code(TeamFlag& flag) {
        codeChoice(flag.team, Team::Orange);
        stream_.require(flag.team != Team::None);
        code(flag.base);
        code(flag.position);
        codeAnySlot(flag.carrier);
        codeOptional(flag.returnTick);
    }

    void code(Beacon& beacon) {
        codeAnySlot(beacon.pilot);
        code(beacon.position);
    }

    void code(Wave& wave) {
        stream_.signedNumber(wave.number);
        codeChoice(wave.phase, Wave::Phase::Calm);
        code(wave.phaseEndTick);
        stream_.signedNumber(wave.missiles);
        codeItems(stream_, wave.weapons, maxWaveWeapons, [this](WeaponId& weapon) { codeWeapon(weapon); });
        code(wave.origin);
    }

    void code(Props& props) {
        codeSection(props.pickups, maxPickups);
        codeSection(props.flags, 2);
        codeSection(props.beacons, maxBeacons);
        codeOptional(props.wave);
    }

    void code(TickRecord::Line& spoken) {
        stream_.number(spoken.ticksAgo);
        codeText(spoken.line.name, maxNameCharacters);
        codeChoice(spoken.line.team, Team::Orange);
        stream_.number(spoken.line.isForTeam);
        codeText(spoken.line.text, maxRecordedLineCharacters);
    }

    Stream& stream_;
    TickRecord& record_;
    std::size_t weaponCount_;
};

std::uint32_t weighed(std::uint32_t name, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    return (2 * name + 1) * (x + 3 * y + 5 * z);
}

}  // namespace

void TickRecord::clear() {
    const auto clearAll = [](auto&... lists) { (lists.clear(), ...); };
    clearAll(bodies, ends, launches, lures, states, hits, kills, feats, roster.changed, roster.removed, chat);
    standing.reset();
    props.reset();
    check.reset();
    lateUs = 0;
    skippedIds = doubtedTicks = reachTicks = 0;
}

void writeRecord(ByteWriter& writer, TickRecord& record) {
    RecordCoder{writer, record, maxWeapons}.codeAll();
}

void readRecord(ByteReader& reader, TickRecord& record, std::size_t weaponCount) {
    record.clear();
    RecordCoder{reader, record, weaponCount}.codeAll();
}

std::uint32_t checkOf(const Frame& frame, const ProjectilePool& projectiles) {
    const auto bitsOf = [](auto value) { return std::bit_cast<std::uint32_t>(value); };
    std::uint32_t sum = 0;
    for (std::uint32_t slot = 0; slot < frame.size(); ++slot)
        sum += weighed(slot, bitsOf(frame[slot].x), bitsOf(frame[slot].y), bitsOf(frame[slot].z));
    for (const ProjectileGroup& group : projectiles.groups()) {
        const Vec3Columns& at = group.position;
        for (std::size_t row = 0; row < group.size(); ++row)
            sum += weighed(group.id[row], bitsOf(at.x[row]), bitsOf(at.y[row]), bitsOf(at.z[row]));
    }
    return sum;
}

}  // namespace seeker
