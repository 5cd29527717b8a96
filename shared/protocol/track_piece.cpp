// A piece is three lists: the Flips, the Turns, and the rest. Each is a count, and for each change the gap
// from the place before, so a body with nothing to tell costs no bit of its own.
#include "shared/protocol/track_piece.hpp"

#include "shared/protocol/golomb_scale.hpp"

namespace seeker {
namespace {

using Kind = TrackChange::Kind;

/// Golomb orders that suit a map of 2 km. Any coordinate fits, and costs two more bits for each doubling.
constexpr int levelOrder = 16;
constexpr int heightOrder = 12;

template <class Stream>
void codePlace(Stream& stream, Body& body) {
    for (std::int32_t* coordinate : {&body.x, &body.y}) {
        // Few are negative, so those go as large numbers, and the rest need no sign.
        auto bits = static_cast<std::uint32_t>(*coordinate);
        stream.golomb(bits, levelOrder);
        *coordinate = static_cast<std::int32_t>(bits);
    }
    stream.bits(body.heading, 16);
}

template <class Stream, class Value>
void codeHealth(Stream& stream, Value& health) {
    stream.bits(health, 7);
    stream.require(health <= fullHealth);
}

/// In two or three bits if it is 0 or at either end.
template <class Stream>
void codeSetting(Stream& stream, std::int8_t& setting, int most) {
    bool isBetween = setting % most != 0;
    stream.flag(isBetween);
    const int unit = isBetween ? 1 : most;
    auto units = static_cast<std::int8_t>(setting / unit);
    stream.signedGolomb(units, isBetween ? 5 : 0);
    stream.require(std::abs(units * unit) <= most);
    setting = static_cast<std::int8_t>(units * unit);
}

template <class Stream>
void codeControls(Stream& stream, Track& ship) {
    codeSetting(stream, ship.turn.value, fullTurn);
    codeSetting(stream, ship.throttle.value, 1);
    bool isUsualHeight = ship.heightM == defaultShipHeightM;
    stream.flag(isUsualHeight);
    if (!isUsualHeight) stream.bits(ship.heightM, 7);
}

template <class Stream>
void codeSpawn(Stream& stream, Track& ship) {
    codePlace(stream, ship.body);
    stream.signedGolomb(ship.body.z);
    stream.flag(ship.body.isShielded);
    codeControls(stream, ship);
}

template <class Stream>
void codeWhole(Stream& stream, Track& track) {
    Body& body = track.body;
    stream.bits(body.kind, 2);
    stream.bits(body.team, 2);
    stream.require(body.team <= Team::Orange);
    stream.golomb(body.life, 6);
    codePlace(stream, body);
    stream.signedGolomb(body.z, heightOrder);
    stream.signedGolomb(body.turn);
    stream.signedGolomb(body.speed, 8);
    stream.signedGolomb(body.climb, 4);
    codeHealth(stream, body.health);
    stream.flag(body.isShielded);
    if (body.kind != BodyKind::Ship) return;
    stream.flag(body.isCarrying);
    codeControls(stream, track);
    codeSetting(stream, track.turn.former, fullTurn);
    codeSetting(stream, track.throttle.former, 1);
    static_assert(Control::longestCalmTicks == (1 << 5) - 1);
    stream.bits(track.turn.calmTicks, 5);
    stream.bits(track.throttle.calmTicks, 5);
}

template <class Stream>
void codeContent(Stream& stream, TrackChange& change) {
    if (!change.isRanked()) {
        auto kind = static_cast<std::uint8_t>(change.kind);
        stream.golomb(kind, 1);
        stream.require(kind <= static_cast<std::uint8_t>(Kind::Whole));
        change.kind = static_cast<Kind>(kind);
    }
    switch (change.kind) {
        case Kind::Throttle:
            return stream.bits(change.value, 1);
        case Kind::Height:
            return stream.bits(change.value, 7);
        case Kind::Health:
            return codeHealth(stream, change.value);
        case Kind::Spin:
            return stream.signedGolomb(change.value, 6);
        case Kind::Spawn:
            return codeSpawn(stream, change.track);
        case Kind::Whole:
            return codeWhole(stream, change.track);
        default:
            return;
    }
}

struct ListShape {
    /// Whole stands for every kind that names a slot.
    Kind kind;
    int countOrder;
    /// The gap to expect at first. Each gap then teaches the size of the next.
    std::uint32_t firstGap;

    [[nodiscard]] bool holds(const TrackChange& change) const {
        return kind == (change.isRanked() ? change.kind : Kind::Whole);
    }
};

constexpr std::array listShapes{ListShape{Kind::Flip, 2, 0}, ListShape{Kind::Turn, 0, 16},
                                ListShape{Kind::Whole, 1, 24}};

/// Codes one list's changes in turn.
class ListCoder {
public:
    explicit ListCoder(const ListShape& shape) : gaps_(shape.firstGap, gapMemory) {}

    template <class Stream>
    void code(Stream& stream, TrackChange& change) {
        auto gap = static_cast<std::uint16_t>(change.place - leastPlace_);
        stream.golomb(gap, gaps_.order());
        gaps_.learn(gap);
        stream.require(leastPlace_ + gap < maxSlots);
        change.place = static_cast<std::uint16_t>(leastPlace_ + gap);
        // A ship has one Flip or Turn at most, but a slot may have several of the rest.
        leastPlace_ = change.place + (change.isRanked() ? 1 : 0);
        if (change.kind != Kind::Turn) return codeContent(stream, change);
        stream.signedGolomb(change.value, turns_.order());
        turns_.learn(2 * static_cast<std::uint64_t>(std::abs(change.value)));
    }

private:
    /// Short, since the gaps grow quickly along the ranks.
    static constexpr std::uint64_t gapMemory = 4;

    GolombScale gaps_;
    /// Keys and bots give mostly 0, and mice small steps.
    GolombScale turns_{0};
    int leastPlace_ = 0;
};

void writeLists(BitWriter& writer, std::span<const TrackChange> changes) {
    for (const ListShape& shape : listShapes) {
        const auto count = static_cast<std::size_t>(
            std::ranges::count_if(changes, [&](const TrackChange& change) { return shape.holds(change); }));
        writer.golomb(count, shape.countOrder);
        ListCoder list{shape};
        for (TrackChange change : changes.first(count)) list.code(writer, change);
        changes = changes.subspan(count);
    }
}

}  // namespace

std::size_t writeTrackPiece(BitWriter& writer, std::span<const TrackChange> changes) {
    for (;;) {
        writer.rewind();
        writeLists(writer, changes);
        if (writer.byteCount() <= maxPieceBytes) return changes.size();
        changes =
            changes.first(std::max<std::size_t>(1, changes.size() * maxPieceBytes / writer.byteCount()));
    }
}

void readTrackPiece(BitReader& reader, std::vector<TrackChange>& changes) {
    for (const ListShape& shape : listShapes) {
        std::uint16_t count = 0;
        reader.golomb(count, shape.countOrder);
        ListCoder list{shape};
        for (; count > 0 && !reader.hasFailed(); --count)
            list.code(reader, changes.emplace_back(TrackChange{.kind = shape.kind}));
    }
}

}  // namespace seeker
