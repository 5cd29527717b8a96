#include "server/replication/journal.hpp"

#include "shared/protocol/launch_run.hpp"
#include "shared/protocol/tracks.hpp"

namespace seeker {

Journal::Journal(const Match& match)
    : match_(match), horizons_(match.arena().tickMs), tracks_(horizons_.kept), launchIndex_(horizons_.kept) {}

void Journal::record() {
    Tracks& tracks = tracks_[match_.tick()];
    tracks.frame = match_.frame();
    tracks.hasAbsolute = false;
    encodeTracks(tracks_[match_.tick() - 1].frame, tracks.frame, tracks.changes);
    recordLaunches();
}

void Journal::encodeTracks(const Frame& before, const Frame& after, std::vector<BitWriter>& blocks) const {
    blocks.resize(blockCount(after));
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        blocks[block].rewind();
        blocks[block].reserve(maxBlockBytes);
        writeBlock(blocks[block], diffBlock(before, after, block, match_.arena().tickMs));
    }
}

void Journal::recordLaunches() {
    const Tick now = match_.tick();
    const TickEvents& events = match_.events();
    while (!launches_.empty() && now - launches_.front().tick > horizons_.oldestLaunch) {
        launches_.drop(1);
        ++forgottenLaunches_;
    }
    launchIndex_[now] = {now, events.firstLaunchId, forgottenLaunches_ + launches_.size()};
    for (const Launch& launch : events.launches) launches_.push(launch);

    runCount_ = 0;
    for (std::uint32_t done = 0; done < events.launches.size();) {
        if (runCount_ == runs_.size()) runs_.emplace_back();
        LaunchRun& run = runs_[runCount_++];
        run.firstId = events.firstLaunchId + done;
        run.bits.rewind();
        run.bits.reserve(maxRunBytes);
        run.count = static_cast<std::uint32_t>(writeLaunchRun(
            run.bits, run.firstId, std::span{events.launches}.subspan(done), match_.frame().size()));
        done += run.count;
    }
}

std::span<const BitWriter> Journal::trackBlocks(Tick tick, bool isAbsolute) {
    Tracks& tracks = tracks_[tick];
    if (!isAbsolute) return tracks.changes;
    if (!tracks.hasAbsolute) encodeTracks({}, tracks.frame, tracks.absolute);
    tracks.hasAbsolute = true;
    return tracks.absolute;
}

const Launch* Journal::findLaunch(ProjectileId id, Tick launchTick) const {
    const LaunchIndex& index = launchIndex_[launchTick];
    if (index.tick != launchTick || match_.tick() - launchTick > horizons_.oldestLaunch) return nullptr;
    return &launches_[index.firstLaunch + (id - index.firstId) - forgottenLaunches_];
}

}  // namespace seeker
