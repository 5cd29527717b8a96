// The arithmetic of steering and terrain following, written once for one projectile or many.
//
// flight.cpp includes it with `Real` a float, and the vector kernels once for each instruction set with
// `Real` a row of floats, so it has no include guard. The includer supplies Real, Mask, Vector, dot(),
// cross(), length(), min(), max(), select() and all(). Every expression is part of the protocol:
// reordering one changes the last bits of a flight.

/// A vector as a direction and a length. One that is too short has no direction worth using.
struct Measured {
    Vector unit;
    Real length;
};

inline Mask hasDirection(const Measured& measured) {
    return measured.length >= shortestVector;
}

inline Measured measure(Vector vector) {
    const Real size = length(vector);
    return {vector * (1.F / max(size, Real{shortestVector})), size};
}

inline Vector guidedVelocity(Vector velocity, const Measured& toTarget, const FlightRules& rules) {
    const Measured flying = measure(velocity);
    const Measured blend = measure(toTarget.unit * rules.guideShare + flying.unit * rules.keepShare);
    const Mask canSteer = hasDirection(toTarget) && hasDirection(flying) && hasDirection(blend);
    return select(canSteer, blend.unit * flying.length, velocity);
}

/// The unit vector square to `direction` on the side of `wanted`.
inline Vector sideToward(Vector direction, Vector wanted) {
    // Subtracting the projection instead would leave mostly rounding error when they are nearly opposite.
    const Measured side = measure(cross(cross(direction, wanted), direction));
    if (all(hasDirection(side))) return side.unit;
    const Measured clockwise = measure({direction.y, -direction.x, 0.F});
    return select(hasDirection(side), side.unit,
                  select(hasDirection(clockwise), clockwise.unit, Vector{1.F, 0.F, 0.F}));
}

inline Vector turnedVelocity(Vector velocity, Vector wanted, const FlightRules& rules) {
    const Measured flying = measure(velocity);
    // A chord tells small angles apart, which a cosine near 1 cannot.
    const Vector chord = wanted - flying.unit;
    const Mask isWithinReach = dot(chord, chord) <= rules.turnChordSquared;
    Vector direction = wanted;
    if (!all(isWithinReach)) {
        const Vector turned =
            flying.unit * rules.turnCosine + sideToward(flying.unit, wanted) * rules.turnSine;
        direction = select(isWithinReach, wanted, turned);
    }
    return select(hasDirection(flying), direction * flying.length, velocity);
}

inline Real followedHeight(Real height, Real ground, const FlightRules& rules) {
    const Real banded =
        min(max(height, ground + rules.weapon.minTerrainHeightM), ground + rules.weapon.maxTerrainHeightM);
    return min(max(banded, height - rules.followReachM), height + rules.followReachM);
}
