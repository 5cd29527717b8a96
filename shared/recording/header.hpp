// A recording's first chunk: what was played, by which rules, and who recorded it.
#pragma once

#include <map>

#include "shared/recording/chunk.hpp"
#include "shared/sim/arena.hpp"
#include "shared/sim/game_mode.hpp"

namespace seeker {

inline constexpr std::size_t maxHeaderBytes = mebibyte;

/// What whoever records must say, since the arena does not.
struct RecordingFacts {
    std::string serverName;
    GameMode mode = GameMode::FreeForAll;
    bool isSwarm = false;
    /// Of the client that recorded it; empty on a server.
    std::string pilot;
    Slot ownSlot = noSlot;
    /// For people to read: playing needs none of them.
    std::map<std::string, std::string> settings;
};

struct RecordingHeader {
    RecordingFacts facts;
    /// The version of Seeker that wrote it.
    std::string program;
    Time startedAt{};
    std::string mapName;
    TerrainShape shape;
    int tickMs = defaultTickMs;
    std::vector<Weapon> weapons;
    std::vector<Weapon> modeWeapons;
    std::uint32_t format = recordingFormat;
};

[[nodiscard]] RecordingHeader headerFor(RecordingFacts facts, const Arena& arena, Time startedAt);

/// All of a file that comes before its first tick. For the largest map that takes a second or two.
[[nodiscard]] Bytes packOpening(const RecordingHeader& header, const Terrain& terrain);

/// From the start of a file. Both throw InputError, which does not name the file.
[[nodiscard]] RecordingHeader readHeader(ChunkReader& chunks);
/// It follows the header.
[[nodiscard]] Arena readArena(ChunkReader& chunks, const RecordingHeader& header);

}  // namespace seeker
