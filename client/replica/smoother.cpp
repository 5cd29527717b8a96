#include "client/replica/smoother.hpp"

namespace seeker {
namespace {

constexpr float fadeSeconds = 0.1F;
/// Less than this is the curve of the path; more is not worth hiding.
constexpr float smallestJumpM = 0.05F;
constexpr float largestJumpM = 40;
constexpr std::uint64_t framesBetweenSweeps = 32;

}  // namespace

void Smoother::beginFrame(float seconds) {
    seconds_ = seconds;
    fade_ = std::exp(-seconds / fadeSeconds);
    if (frame_ % framesBetweenSweeps == 0) sweep();
    order_.clear();
    nextPlace_ = 0;
    ++frame_;
}

void Smoother::sweep() {
    for (const Drawn& drawn : drawn_) {
        if (drawn.frame != frame_) places_.erase(drawn.key);
    }
    spare_.clear();
    for (const std::size_t place : order_) {
        if (place != spare_.size()) places_[drawn_[place].key] = spare_.size();
        spare_.push_back(drawn_[place]);
    }
    std::swap(drawn_, spare_);
}

Smoother::Drawn& Smoother::find(std::uint64_t key) {
    if (nextPlace_ >= drawn_.size() || drawn_[nextPlace_].key != key) {
        nextPlace_ = places_.try_emplace(key, drawn_.size()).first->second;
        if (nextPlace_ == drawn_.size()) drawn_.push_back({key});
    }
    if (drawn_[nextPlace_].frame != frame_) order_.push_back(nextPlace_);
    return drawn_[nextPlace_++];
}

Pose Smoother::smooth(std::uint64_t key, const Pose& pose, bool isRevised, TurnRule turn) {
    Drawn& drawn = find(key);
    if (drawn.frame + 1 != frame_) {
        drawn = {key, frame_, pose, {}, pose.headingDeg};
        return pose;
    }
    if (isRevised) {
        const Vec3 jump = drawn.source.position + drawn.source.velocity * seconds_ - pose.position;
        if (length(jump) > smallestJumpM) drawn.offset = drawn.offset + jump;
        if (length(drawn.offset) > largestJumpM) drawn.offset = {};
    }
    // Cut off at a millimetre, before the floats turn denormal and slow.
    drawn.offset = dot(drawn.offset, drawn.offset) > 1e-6F ? drawn.offset * fade_ : Vec3{};
    drawn.headingDeg = turnGradually(drawn.headingDeg, pose.headingDeg, turn, seconds_);
    drawn.frame = frame_;
    drawn.source = pose;
    return {pose.position + drawn.offset, pose.velocity, drawn.headingDeg};
}

}  // namespace seeker
