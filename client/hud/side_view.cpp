#include "client/hud/side_view.hpp"

#include <fmt/core.h>

namespace seeker {
namespace {

constexpr std::size_t rememberedShots = 256;
constexpr float finestSpacingM = 3;
constexpr float leastSpanM = 300;
constexpr float leastRiseM = 60;

/// Fits samples into a box, stretching heights to fill it.
class Plot {
public:
    Plot(Box box, const std::vector<SideView::Sample>& samples, float spanM) : box_(box), spanM_(spanM) {
        lowM_ = samples.front().groundM;
        float highM = lowM_;
        for (const SideView::Sample& sample : samples) {
            lowM_ = std::min({lowM_, sample.groundM, sample.heightM});
            highM = std::max({highM, sample.groundM, sample.heightM});
        }
        riseM_ = std::max(highM - lowM_, leastRiseM);
    }

    [[nodiscard]] Point at(float distanceM, float heightM) const {
        return {box_.left + box_.width * distanceM / spanM_,
                box_.bottom() - box_.height * (0.12F + 0.8F * (heightM - lowM_) / riseM_)};
    }

private:
    Box box_;
    float spanM_;
    float lowM_ = 0;
    float riseM_ = 0;
};

}  // namespace

void SideView::follow(const std::optional<SceneProjectile>& shot, const Terrain& terrain) {
    isFlying_ = shot && std::ranges::find(replacedKeys_, shot->key) == replacedKeys_.end();
    if (!isFlying_) return;
    Sample head{0, shot->position.z, terrain.heightAt(shot->position.x, shot->position.y)};
    if (shot_ && shot_->key == shot->key) {
        const Vec3 step = shot->position - shot_->position;
        head.distanceM = path_.back().distanceM + std::hypot(step.x, step.y);
        if (path_.back().distanceM - path_[path_.size() - 2].distanceM < spacingM_) path_.pop_back();
    } else {
        if (shot_) replacedKeys_.push_back(shot_->key);
        if (replacedKeys_.size() > rememberedShots) replacedKeys_.pop_front();
        path_ = {head};
        spacingM_ = finestSpacingM;
    }
    if (path_.size() == maxSamples) {
        for (std::size_t index = 0; index < maxSamples / 2; ++index) path_[index] = path_[2 * index];
        path_.resize(maxSamples / 2);
        spacingM_ *= 2;
    }
    path_.push_back(head);
    shot_ = shot;
}

std::vector<SideView::Sample> SideView::profile(const Terrain& terrain, float spanM) const {
    constexpr int stepsAhead = 48;
    std::vector<Sample> samples = path_;
    if (!shot_) return samples;
    const Sample head = path_.back();
    for (int step = 1; step <= stepsAhead; ++step) {
        const float aheadM = (spanM - head.distanceM) * static_cast<float>(step) / stepsAhead;
        const Vec3 place = shot_->position + directionOf(angleFromDeg(shot_->headingDeg)) * aheadM;
        samples.push_back({head.distanceM + aheadM, head.heightM, terrain.heightAt(place.x, place.y)});
    }
    return samples;
}

void SideView::draw(DrawList& list, const Layout& layout, const Arena& arena) const {
    const Panel panel{list, layout.sideView(), layout.scale};
    panel.fill();
    if (!shot_ || shot_->weapon >= arena.rules.size()) {
        panel.label({"SIDE VIEW", {12, 16}, 11, palette::dimText});
        panel.label({"No missile to follow yet", {160, 60}, 13, palette::dimText, Align::Centre});
        return;
    }
    const Weapon& weapon = arena.rules[shot_->weapon].weapon;
    const Colour colour = rgb(weapon.colour);
    const Sample head = path_.back();
    panel.label({weapon.name, {12, 16}, 13, colour, Align::Left, 120});
    panel.label({fmt::format("{:.0f} m out · {:.0f} m up", head.distanceM,
                             std::max(head.heightM - head.groundM, 0.F)),
                 {308, 16},
                 11,
                 palette::dimText,
                 Align::Right});

    const float spanM = std::max(head.distanceM * 1.15F, leastSpanM);
    const std::vector<Sample> samples = profile(arena.terrain, spanM);
    const Box box = panel.toPixels(Box{12, 30, 296, 70});
    const Plot plot{box, samples, spanM};
    for (std::size_t index = 1; index < samples.size(); ++index) {
        const Point from = plot.at(samples[index - 1].distanceM, samples[index - 1].groundM);
        const Point to = plot.at(samples[index].distanceM, samples[index].groundM);
        const Colour soil = palette::soil.faded(index < path_.size() ? 1 : 0.5F);
        list.quad({{from, to, {to.x, box.bottom()}, {from.x, box.bottom()}}}, soil.faded(0.55F),
                  soil.faded(0.15F));
        list.line(from, to, 1.5F * layout.scale, soil);
    }
    Point tip = plot.at(0, path_.front().heightM);
    Point forward{1, 0};
    for (const Sample& sample : path_) {
        const Point next = plot.at(sample.distanceM, sample.heightM);
        list.line(tip, next, 2 * layout.scale, colour);
        if (next != tip) forward = unit(next - tip);
        tip = next;
    }
    list.sprite(isFlying_ ? spriteOf(weapon) : Sprite::Glow, tip, Point{9, 9} * layout.scale, forward,
                colour);
}

}  // namespace seeker
