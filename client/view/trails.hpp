#pragma once

#include <unordered_map>
#include <vector>

#include "client/view/palette.hpp"

namespace seeker {

/// The fading lines behind things that fly. They outlast what drew them.
class Trails {
public:
    static constexpr std::size_t maxTrails = 256;
    /// Of those, the room kept for what matters to the player.
    static constexpr std::size_t reservedTrails = 96;

    struct Style {
        Colour colour;
        float widthM = 1;
        float lifeS = 1;
        bool isImportant = false;
    };

    /// A straight piece of one.
    struct Streak {
        Vec3 from;
        Vec3 to;
        float widthM = 0;
        Colour fromColour;
        Colour toColour;
    };

    /// Call once a frame, before extend().
    void advance(float seconds);
    /// Moves the head of the key's trail, which it starts if there is room.
    void extend(std::uint64_t key, Vec3 position, const Style& style);

    void forEach(const auto& visit) const {
        for (const auto& [key, trail] : trails_) {
            for (std::size_t index = 1; index < trail.marks.size(); ++index) visit(streakOf(trail, index));
        }
    }

private:
    static constexpr std::size_t pointsPerTrail = 20;

    struct Mark {
        Vec3 position;
        double timeS = 0;
    };
    struct Trail {
        Style style;
        /// Oldest first; the last is the head.
        std::vector<Mark> marks;
    };

    [[nodiscard]] Streak streakOf(const Trail& trail, std::size_t endIndex) const;

    double nowS_ = 0;
    std::unordered_map<std::uint64_t, Trail> trails_;
};

}  // namespace seeker
