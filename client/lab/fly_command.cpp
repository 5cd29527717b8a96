#include "client/lab/fly_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <memory>

#include "client/lab/flight_plot.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/values.hpp"
#include "shared/content/weapons.hpp"
#include "shared/program/common_settings.hpp"
#include "shared/program/output_file.hpp"
#include "shared/sim/trial_shot.hpp"

namespace seeker {
namespace {

struct FlyOptions {
    std::string weaponsFile;
    std::string weaponName;
    MapChoice map{.nameOrFile = "flat"};
    int tickMs = defaultTickMs;
    TrialShot shot;
    std::filesystem::path plotFile;
};

Vec3 parseDirection(const std::string& text) {
    const Vec3 typed = parseVec3(text);
    const float longest = std::max({std::abs(typed.x), std::abs(typed.y), std::abs(typed.z)});
    if (longest == 0) throw InputError("expected a direction, but 0,0,0 points nowhere");
    // Scaled first, because the square of a tiny float is zero.
    const Vec3 scaled = typed / longest;
    return scaled / length(scaled);
}

Weapon chooseWeapon(const FlyOptions& options) {
    const WeaponFile file = loadWeapons(options.weaponsFile);
    for (const std::string& warning : file.warnings) spdlog::warn(warning);
    if (const auto index = findWeapon(file.weapons, options.weaponName)) return file.weapons[*index];

    std::vector<std::string_view> names;
    names.reserve(file.weapons.size());
    for (const Weapon& weapon : file.weapons) names.emplace_back(weapon.name);
    throw InputError(fmt::format("--weapon: expected one of {}, not {}", fmt::join(names, ", "),
                                 inQuotes(options.weaponName)));
}

int fly(const FlyOptions& options) {
    if (!options.shot.target && options.shot.targetVelocity != Vec3{}) {
        throw InputError("--target-velocity: needs --target");
    }
    const FlightRules rules(chooseWeapon(options), options.tickMs);
    const Terrain terrain = loadMap(options.map);
    const std::vector<FlightSample> flight = flyTrialShot(options.shot, rules, terrain);
    fmt::print("tick,x,y,z,vx,vy,vz,event\n");
    for (std::size_t tick = 0; tick < flight.size(); ++tick) {
        const auto& [at, velocity, event] = flight[tick];
        fmt::print("{},{},{},{},{},{},{},{}\n", tick, at.x, at.y, at.z, velocity.x, velocity.y, velocity.z,
                   nameOf(event));
    }
    if (!options.plotFile.empty()) {
        const std::string svg = plotFlight(flight, options.shot, terrain, options.weaponName, options.tickMs);
        OutputFile file(options.plotFile);
        file.write(svg);
        file.close();
    }
    return 0;
}

/// They write to `options`, which must outlive them.
std::vector<Flag> flyFlags(FlyOptions& options) {
    TrialShot& shot = options.shot;
    std::vector<Flag> flags{
        {.name = "FILE",
         .valueName = "FILE",
         .help = "Weapons to add to the built-in ones",
         .set = [&options](const std::string& text) { options.weaponsFile = text; },
         .isPositional = true},
        {.name = "weapon",
         .valueName = "NAME",
         .help = "The weapon to fire",
         .set = [&options](const std::string& text) { options.weaponName = text; },
         .isRequired = true},
        {.name = "from",
         .valueName = "X,Y,Z",
         .help = "Where it starts, in metres east, north and up",
         .set = [&shot](const std::string& text) { shot.from = parseVec3(text); },
         .isRequired = true},
        {.name = "direction",
         .valueName = "X,Y,Z",
         .help = "The way it leaves, at any length; the weapon's elevation is not added",
         .set = [&shot](const std::string& text) { shot.aim = parseDirection(text); },
         .isRequired = true},
        {.name = "target",
         .valueName = "X,Y,Z",
         .help = "Where a ship to home on starts (default: no ship)",
         .set = [&shot](const std::string& text) { shot.target = parseVec3(text); }},
        {.name = "target-velocity",
         .valueName = "X,Y,Z",
         .help = "That ship's velocity in m/s (default: at rest)",
         .set = [&shot](const std::string& text) { shot.targetVelocity = parseVec3(text); }},
        flagOf({"tick-ms", integerField(options.tickMs, minTickMs, maxTickMs), "Milliseconds per tick"}),
        flagOf({"plot", pathField(options.plotFile),
                "Also draw it from above and from the side, as SVG; needs gnuplot"}),
        flagOf(mapSetting(options.map)),
    };
    appendRows(flags, flagsOf(heightmapSettings(options.map)));
    return flags;
}

}  // namespace

Command flyCommand() {
    const auto options = std::make_shared<FlyOptions>();
    return {
        .name = "fly",
        .summary = "Fire one shot by the server's rules, and print its flight as CSV",
        .examples =
            "  seeker-lab fly --weapon mortar --from 0,0,30 --direction 0,1,1\n"
            "  seeker-lab fly --weapon guided --from 0,0,30 --direction 0,1,0 --target 200,100,40 --plot "
            "shot.svg\n"
            "  seeker-lab fly weapons.toml --weapon dart --map hills --from 500,500,200 --direction 1,0,0",
        .flags = flyFlags(*options),
        .run = [options] { return fly(*options); }};
}

}  // namespace seeker
