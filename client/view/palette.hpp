// The game's colours. Friend and foe differ in blue against orange, and in shape, never in red against green.
#pragma once

#include <algorithm>
#include <cstdint>

#include "shared/sim/body.hpp"

namespace seeker {

/// Shares from 0 to 1, already multiplied by the alpha. So light that only adds is a colour whose alpha is 0,
/// and smoke and fire go into one batch.
struct Colour {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 0;

    [[nodiscard]] constexpr Colour faded(float share) const {
        return {red * share, green * share, blue * share, alpha * share};
    }
    [[nodiscard]] constexpr Colour lit(float light) const {
        return {red * light, green * light, blue * light, alpha};
    }
    [[nodiscard]] constexpr Colour asLight() const { return {red, green, blue, 0}; }
};

/// From 0xRRGGBB.
[[nodiscard]] constexpr Colour rgb(std::int32_t hex) {
    const auto share = [hex](int shift) { return static_cast<float>((hex >> shift) & 0xFF) / 255; };
    return {share(16), share(8), share(0), 1};
}

[[nodiscard]] constexpr Colour mix(Colour from, Colour to, float share) {
    return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
            from.blue + (to.blue - from.blue) * share, from.alpha + (to.alpha - from.alpha) * share};
}

[[nodiscard]] constexpr std::uint8_t toByte(float share) {
    return static_cast<std::uint8_t>(std::clamp(share * 255, 0.F, 255.F));
}

namespace palette {

inline constexpr Colour clear{};
inline constexpr Colour white = rgb(0xFFFFFF);
inline constexpr Colour black = rgb(0x000000);
inline constexpr Colour night = rgb(0x0A111C);
inline constexpr Colour panel = night.faded(0.8F);
inline constexpr Colour groove = white.faded(0.14F);
inline constexpr Colour text = rgb(0xF0F5FA);
inline constexpr Colour dimText = rgb(0x9DAFC2);
inline constexpr Colour own = rgb(0x7FE3FF);
inline constexpr Colour enemy = rgb(0xFF7A4D);
inline constexpr Colour blueTeam = rgb(0x4D9BFF);
inline constexpr Colour orangeTeam = rgb(0xFFA133);
inline constexpr Colour turret = rgb(0xE8B48A);
inline constexpr Colour lock = rgb(0xFFE45C);
inline constexpr Colour danger = rgb(0xFF4A4A);
inline constexpr Colour fire = rgb(0xFF9433);
inline constexpr Colour ember = rgb(0xD8481C);
inline constexpr Colour flash = rgb(0xFFF0C8);
inline constexpr Colour smoke = rgb(0x26242A);
inline constexpr Colour dust = rgb(0xC4B596);
inline constexpr Colour soil = rgb(0x7FA35E);

[[nodiscard]] constexpr Colour ofBody(BodyKind kind, Team team, bool isOwn) {
    if (team != Team::None) return mix(team == Team::Blue ? blueTeam : orangeTeam, white, isOwn ? 0.5F : 0);
    if (isOwn) return own;
    return kind == BodyKind::Turret ? turret : enemy;
}

[[nodiscard]] constexpr Colour ofName(Team team, bool isOwn) {
    return team == Team::None && !isOwn ? text : ofBody(BodyKind::Ship, team, isOwn);
}

[[nodiscard]] constexpr Colour ofHealth(int health) {
    if (health > 60) return own;
    return health > 30 ? lock : danger;
}

}  // namespace palette
}  // namespace seeker
