#include "server/match/damage.hpp"

#include <algorithm>
#include <cmath>

namespace seeker {

std::uint8_t damageTo(Slot slot, const Body& body, const Explosion& explosion, const Weapon& weapon) {
    const bool canBeHurt = body.kind == BodyKind::Ship || body.kind == BodyKind::Turret;
    if (!canBeHurt || body.isShielded || explosion.impact == Impact::Dud) return 0;

    float damage = slot == explosion.victim ? weapon.directDamage : 0;
    const float distanceM = distance(explosion.point, body.position());
    if (distanceM < weapon.damageRadiusM)
        damage += weapon.radiusDamage * (1 - distanceM / weapon.damageRadiusM);
    return static_cast<std::uint8_t>(std::lround(std::min<float>(damage, fullHealth)));
}

}  // namespace seeker
