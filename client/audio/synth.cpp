#include "client/audio/synth.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "shared/sim/random.hpp"

namespace seeker {
namespace {

constexpr float turnRad = 2 * std::numbers::pi_v<float>;
constexpr float sampleS = 1.F / samplesPerSecond;
/// Long enough not to click, short enough to sound sudden.
constexpr float shortestFadeS = 0.004F;

enum class Wave : std::uint8_t { Sine, Reed, Noise };

/// One voice of a sound. Its pitch, or for noise its cut-off, glides from `fromHz` to `toHz`.
struct Layer {
    Wave wave;
    float fromHz;
    float toHz;
    float lengthS;
    float level = 1;
    float startS = 0;
    float attackS = shortestFadeS;
};

struct Recipe {
    /// Of full scale. This sets the balance between the sounds.
    float peak;
    std::vector<Layer> layers;
};

Layer note(float hz, float startS, float lengthS) {
    return {Wave::Reed, hz, hz, lengthS, 1, startS};
}

Recipe recipeOf(Cue cue) {
    using enum Wave;
    switch (cue) {
        case Cue::LaunchGuided:
            return {0.45F, {{Noise, 4200, 900, 0.6F, 1, 0, 0.02F}, {Reed, 180, 520, 0.35F, 0.35F}}};
        case Cue::LaunchSkimmer:
            return {0.45F, {{Noise, 700, 1600, 0.7F, 1, 0, 0.08F}, {Reed, 110, 150, 0.6F, 0.6F}}};
        case Cue::LaunchHeatSeeker:
            return {0.4F, {{Noise, 7000, 3000, 0.45F}, {Sine, 900, 2100, 0.4F, 0.5F}}};
        case Cue::LaunchShell:
            return {0.6F, {{Reed, 210, 55, 0.28F}, {Noise, 1400, 300, 0.15F, 0.7F}}};
        case Cue::LaunchBolt:
            return {0.35F, {{Reed, 1500, 280, 0.18F}}};
        case Cue::Explosion:
            return {0.65F, {{Noise, 2400, 130, 0.9F}, {Sine, 110, 40, 0.5F, 0.9F}}};
        case Cue::Destruction:
            return {0.8F, {{Noise, 3200, 80, 1.6F}, {Sine, 85, 30, 1}, {Noise, 1500, 150, 0.8F, 0.6F, 0.2F}}};
        case Cue::Bounce:
            return {0.35F, {{Reed, 260, 150, 0.12F}, {Noise, 900, 500, 0.05F, 0.5F}}};
        case Cue::HitGiven:
            return {0.4F, {{Sine, 1568, 1568, 0.2F}, {Sine, 2349, 2349, 0.25F, 0.7F, 0.04F}}};
        case Cue::HitTaken:
            // Pitches in no simple ratio ring like struck metal.
            return {0.7F,
                    {{Reed, 150, 80, 0.35F},
                     {Sine, 433, 410, 0.4F, 0.5F},
                     {Sine, 1117, 1060, 0.3F, 0.3F},
                     {Noise, 5000, 700, 0.15F}}};
        case Cue::LockStep:
            return {0.14F, {{Sine, 880, 880, 0.05F}}};
        case Cue::Locked:
            return {0.22F, {{Sine, 1320, 1320, 0.08F}, {Sine, 1760, 1760, 0.22F, 1, 0.07F}}};
        case Cue::Incoming:
            return {0.35F, {{Reed, 740, 620, 0.09F}}};
        case Cue::Flare:
            return {0.4F, {{Sine, 620, 240, 0.07F}, {Noise, 9000, 5000, 0.7F, 0.6F, 0.03F, 0.04F}}};
        case Cue::Chat:
            return {0.25F, {{Sine, 659, 659, 0.12F}, {Sine, 988, 988, 0.2F, 1, 0.09F}}};
        case Cue::MatchEnd:
            return {0.5F,
                    {note(392, 0, 0.3F), note(523, 0.16F, 0.3F), note(659, 0.32F, 0.3F),
                     note(784, 0.48F, 1.1F), note(523, 0.48F, 1.1F)}};
        case Cue::Pickup:
            return {0.35F, {{Sine, 520, 1040, 0.12F}, {Sine, 1319, 1319, 0.25F, 0.8F, 0.1F}}};
        case Cue::Alarm:
            return {0.4F, {{Reed, 330, 494, 0.4F}, {Reed, 330, 494, 0.5F, 1, 0.35F}}};
        case Cue::Triumph:
            return {0.45F, {note(523, 0, 0.2F), note(659, 0.1F, 0.2F), note(1047, 0.2F, 0.6F)}};
        case Cue::Engine:
            break;
    }
    // Whole cycles in its one second, so that it loops. The near pair throbs.
    return {0.1F, {note(70, 0, 1), note(73, 0, 1), {Sine, 140, 140, 1, 0.6F}}};
}

std::size_t samplesIn(float seconds) {
    return static_cast<std::size_t>(std::lround(seconds * samplesPerSecond));
}

class Oscillator {
public:
    explicit Oscillator(std::uint64_t seed) : random_(seed) {}

    float next(Wave wave, float hz) {
        if (wave == Wave::Noise) return nextNoise(hz);
        const float sine = std::sin(static_cast<float>(cycle_) * turnRad);
        cycle_ += static_cast<double>(hz) / samplesPerSecond;
        cycle_ -= std::floor(cycle_);
        // Squashing a sine adds odd harmonics that die away too fast to alias.
        return wave == Wave::Sine ? sine : 3 * sine / std::sqrt(1 + 8 * sine * sine);
    }

private:
    /// White noise through two low-pass stages, made about as loud at any cut-off.
    float nextNoise(float cutOffHz) {
        const float step = turnRad * cutOffHz * sampleS;
        const float share = step / (1 + step);
        once_ += share * (random_.between(-1, 1) - once_);
        twice_ += share * (once_ - twice_);
        return twice_ * 2 / std::sqrt(share);
    }

    Random random_;
    double cycle_ = 0;
    float once_ = 0;
    float twice_ = 0;
};

float envelope(const Layer& layer, float atS) {
    const float left = 1 - atS / layer.lengthS;
    return std::min(atS / layer.attackS, 1.F) * left * left;
}

void addLayer(std::span<float> mix, const Layer& layer, bool isSteady, Oscillator oscillator) {
    const std::size_t first = samplesIn(layer.startS);
    const std::size_t count = std::min(samplesIn(layer.lengthS), mix.size() - first);
    const float glide = std::pow(layer.toHz / layer.fromHz, 1 / static_cast<float>(count));
    float hz = layer.fromHz;
    for (std::size_t index = 0; index < count; ++index) {
        const float loudness = isSteady ? 1 : envelope(layer, static_cast<float>(index) * sampleS);
        mix[first + index] += oscillator.next(layer.wave, hz) * layer.level * loudness;
        hz *= glide;
    }
}

}  // namespace

float durationS(Cue cue) {
    float endS = 0;
    for (const Layer& layer : recipeOf(cue).layers) endS = std::max(endS, layer.startS + layer.lengthS);
    return endS;
}

std::vector<std::int16_t> synthesise(Cue cue) {
    const Recipe recipe = recipeOf(cue);
    std::vector<float> mix(samplesIn(durationS(cue)));
    Random seeds{static_cast<std::uint64_t>(cue)};
    for (const Layer& layer : recipe.layers)
        addLayer(mix, layer, cue == Cue::Engine, Oscillator{seeds.next()});

    const auto extremes = std::ranges::minmax(mix);
    const float scale =
        recipe.peak * std::numeric_limits<std::int16_t>::max() / std::max(-extremes.min, extremes.max);
    std::vector<std::int16_t> samples(mix.size());
    std::ranges::transform(mix, samples.begin(),
                           [scale](float value) { return static_cast<std::int16_t>(value * scale); });
    return samples;
}

}  // namespace seeker
