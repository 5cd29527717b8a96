// Pieces of tracks, each after a byte that gives its length, and each applied as a tick.
#include "server/modes/modes.hpp"
#include "shared/protocol/track_piece.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace seeker::fuzz {
namespace {

/// Whatever state the bits have led to, a server in that state could pass it on.
void requireRepeatable(const Tracks& tracks) {
    std::vector<TrackChange> changes;
    describeWhole(tracks.all(), changes);
    std::vector<TrackChange> read;
    BitWriter writer;
    for (std::span<const TrackChange> left = changes; !left.empty();) {
        left = left.subspan(writeTrackPiece(writer, left));
        BitReader reader{writer.bytes()};
        readTrackPiece(reader, read);
        require(reader.isComplete(), "what is written reads back");
    }
    Tracks copy{*smallArena()};
    copy.apply(read);
    require(std::ranges::equal(copy.all(), tracks.all(), {}, &Track::body, &Track::body),
            "a newcomer gets the same bodies");
}

bool runTracks(std::string_view input) {
    const std::vector<std::uint8_t> bytes(input.begin(), input.end());
    Tracks tracks{*smallArena()};
    bool isValid = true;
    for (std::span<const std::uint8_t> left = bytes; !left.empty();) {
        const auto piece = left.subspan(1, std::min<std::size_t>(left[0], left.size() - 1));
        left = left.subspan(1 + piece.size());
        std::vector<TrackChange> changes;
        BitReader reader{piece};
        readTrackPiece(reader, changes);
        isValid = isValid && reader.isComplete();
        if (!reader.hasFailed()) tracks.apply(changes);
    }
    require(tracks.all().size() <= maxSlots, "there are only so many slots");
    requireRepeatable(tracks);
    return isValid;
}

Seeds makeTrackSeeds() {
    Seeds seeds;
    for (const int tickCount : {10, 400}) {
        Match match{smallArena(), {.bots = 4, .scoreLimit = 0, .spawnShieldMs = 100}, makeMode};
        Tracks tracks{*smallArena()};
        std::string& seed = seeds.emplace_back();
        std::vector<TrackChange> changes;
        BitWriter writer;
        while (match.tick() < tickCount) {
            match.step();
            tracks.follow(match.frame(), match.inputs(), changes);
            writeTrackPiece(writer, changes);
            seed.push_back(static_cast<char>(writer.byteCount()));
            seed.append(writer.bytes().begin(), writer.bytes().end());
        }
    }
    return seeds;
}

}  // namespace

const Target tracksTarget{"tracks", runTracks, makeTrackSeeds};

}  // namespace seeker::fuzz
