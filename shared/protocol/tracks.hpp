// Tracks: every body's state on every tick. Both ends move each ship by the game's own rules, so all that
// travels is what they could not know: a control that has moved, a hit, a death, a spawn.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/sim/arena.hpp"
#include "shared/sim/ship.hpp"

namespace seeker {

/// A turn or a throttle, with as much of its past as helps to guess its next move.
struct Control {
    static constexpr std::uint8_t longestCalmTicks = 31;

    std::int8_t value = 0;
    std::int8_t former = 0;
    /// Ticks flown with this value.
    std::uint8_t calmTicks = longestCalmTicks;

    friend bool operator==(Control, Control) = default;
};

struct Track {
    [[nodiscard]] Input controls() const {
        return {.turn = turn.value, .throttle = throttle.value, .heightM = heightM};
    }

    Body body;
    /// These three mean something only for a ship.
    Control turn{.former = fullTurn};
    Control throttle{.former = 1};
    std::uint8_t heightM = defaultShipHeightM;

    friend bool operator==(const Track&, const Track&) = default;
};

/// One way in which a tick differs from "everything goes on as it was". A tick's changes apply in any order.
struct TrackChange {
    /// Those up to Whole are in the order of how often a fight has them.
    enum class Kind : std::uint8_t {
        /// `value` picks one of the throttle's other two settings.
        Throttle,
        Health,
        Height,
        Death,
        /// A new ship. `track` has its place, with z above the usual height; its shield; and its controls.
        Spawn,
        ShieldOff,
        /// A turret's turn.
        Spin,
        /// `track` is the result, for all that the rest cannot explain.
        Whole,
        /// The control that is likeliest to move has gone back to its former value. Most changes are this.
        Flip,
        /// The turn has moved by `value`; or for 0, to its likeliest value that a Flip would not give.
        Turn,
    };

    [[nodiscard]] bool isRanked() const { return kind >= Kind::Flip; }

    Kind kind = Kind::Whole;
    /// A slot; or for a Flip or a Turn a ship's rank, where the ship that moved a control last comes first.
    /// Ships that have just steered are the likeliest to steer again, so the gaps between ranks are short.
    std::uint16_t place = 0;
    std::int16_t value = 0;
    Track track;

    friend bool operator==(const TrackChange&, const TrackChange&) = default;
};

/// No slot has more than a turn, a throttle, a height, its health and its shield to tell.
inline constexpr std::size_t maxChangesPerTick = std::size_t{5} * maxSlots;

/// Every slot's track at one tick. The server finds the changes that lead to the next, and a client applies
/// them.
class Tracks {
public:
    /// The arena must outlive it.
    explicit Tracks(const Arena& arena) : arena_(arena) {}

    void clear() { tracks_.clear(); }
    /// Moves on by a tick. Any changes are safe: one that names nobody does nothing.
    void apply(std::span<const TrackChange> changes);
    /// Moves on to `frame`, and fills `changes` with what does so too: the Flips, the Turns, then the rest,
    /// each by rising place. `inputs` are what each slot's ship flew with. False ones cost bytes, no more.
    void follow(const Frame& frame, std::span<const Input> inputs, std::vector<TrackChange>& changes);

    [[nodiscard]] std::span<const Track> all() const { return tracks_; }

private:
    void beginTick();
    void applyTo(Slot slot, const TrackChange& change);
    void move(Slot slot);

    const Arena& arena_;
    std::vector<Track> tracks_;
    /// The tick before, which gives a change its meaning.
    std::vector<Track> before_;
    /// The slots of the ships, by rank, and the reverse.
    std::vector<Slot> ranking_;
    std::array<std::uint16_t, maxSlots> ranks_{};
    /// Whether a Whole has put the slot where it is at the end of this tick.
    std::array<bool, maxSlots> isPlaced_{};
};

/// A client moves the ships itself, so it sends this back to show that it has them right.
[[nodiscard]] std::uint8_t checkHashOf(const Frame& frame);

/// Fills `changes` with what makes these tracks from none.
void describeWhole(std::span<const Track> tracks, std::vector<TrackChange>& changes);

}  // namespace seeker
