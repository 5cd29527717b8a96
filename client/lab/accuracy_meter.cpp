#include "client/lab/accuracy_meter.hpp"

#include <bit>

namespace seeker {
namespace {

constexpr int binShift = 16;
constexpr std::size_t binCount = std::size_t{1} << (31 - binShift);

}  // namespace

void TruthLog::record(Tick tick, Time now, const ProjectilePool& pool) {
    Entry& entry = entries_[tick];
    entry.tick = tick;
    entry.at = now;
    entry.positions.clear();
    for (const ProjectileGroup& group : pool.groups()) {
        for (std::size_t row = 0; row < group.size(); ++row) {
            entry.positions.emplace_back(group.id[row], group.position[row]);
        }
    }
}

void AccuracyMeter::start(Tick tick) {
    *this = {};
    firstTick_ = tick + 1;
    lastTick_ = std::numeric_limits<Tick>::max();
    errorBins_.resize(binCount);
}

void AccuracyMeter::onTruth(const TruthLog::Entry& truth) {
    if (isMeasured(truth.tick)) alive_ += truth.positions.size();
}

void AccuracyMeter::onShown(const ShownTick& shown, const TruthLog::Entry& truth, Time now) {
    if (!isMeasured(shown.tick)) return;
    std::size_t matched = 0;
    const std::uint64_t exactBefore = errorBins_[0];
    float errorMaxM = 0;
    for (const auto& [id, truePosition] : truth.positions) {
        const auto place = shown.pool.locate(id);
        if (!place) continue;
        ++matched;
        const Vec3 position = shown.position(shown.pool.groups()[place->weapon], place->row);
        const float errorM = distance(position, truePosition);
        errorMaxM = std::max(errorMaxM, errorM);
        const std::uint32_t bin = std::bit_cast<std::uint32_t>(errorM) >> binShift;
        ++errorBins_[position == truePosition ? 0 : std::clamp<std::size_t>(bin, 1, binCount - 1)];
    }
    matched_ += matched;
    ghosts_ += shown.pool.size() - matched;
    shownTicks_.push_back({.tick = shown.tick,
                           .missing = truth.positions.size() - matched,
                           .ghosts = shown.pool.size() - matched,
                           .exact = errorBins_[0] - exactBefore,
                           .errorMaxM = errorMaxM,
                           .displayDelayMs = toMs(now - truth.at)});
}

double AccuracyMeter::errorQuantileM(double quantile) const {
    const auto rank = static_cast<std::uint64_t>(quantile * static_cast<double>(matched_));
    std::uint64_t seen = 0;
    for (std::uint32_t bin = 0; bin < errorBins_.size(); ++bin) {
        seen += errorBins_[bin];
        if (seen > rank) return std::bit_cast<float>(bin << binShift);
    }
    return 0;
}

Accuracy AccuracyMeter::result() const {
    const auto share = [](std::uint64_t part, std::uint64_t whole) {
        return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    };
    std::vector<double> delaysMs(shownTicks_.size());
    std::ranges::transform(shownTicks_, delaysMs.begin(), &TickAccuracy::displayDelayMs);
    std::ranges::sort(delaysMs);
    return {.alive = alive_,
            .exactShare = share(errorBins_.empty() ? 0 : errorBins_[0], matched_),
            .errorP50M = errorQuantileM(0.5),
            .errorP99M = errorQuantileM(0.99),
            .missingShare = share(alive_ - matched_, alive_),
            .ghostShare = share(ghosts_, alive_),
            .displayDelayMs = delaysMs.empty() ? 0 : delaysMs[delaysMs.size() / 2]};
}

}  // namespace seeker
