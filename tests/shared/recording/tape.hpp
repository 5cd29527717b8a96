// Matches recorded into memory, with what each tick must play back as.
#pragma once

#include <map>
#include <sstream>

#include "server/modes/modes.hpp"
#include "shared/content/weapons.hpp"
#include "shared/recording/encoder.hpp"
#include "shared/recording/playhead.hpp"
#include "tests/shared/recording/view_hash.hpp"

namespace seeker {

/// Rough ground that packs into a few hundred bytes.
inline std::shared_ptr<const Arena> tapeArena() {
    constexpr int side = 13;
    Random random{1};
    std::vector<std::uint16_t> samples(std::size_t{side} * side);
    for (std::uint16_t& sample : samples) sample = static_cast<std::uint16_t>(random.below(20'000));
    const Terrain terrain{{.columns = side, .rows = side, .cellM = 128}, samples};
    return std::make_shared<Arena>("rough", terrain, builtInWeapons(), defaultTickMs);
}

inline WeaponId builtInWeapon(std::string_view name) {
    const std::vector<Weapon> weapons = builtInWeapons();
    return static_cast<WeaponId>(std::ranges::find(weapons, name, &Weapon::name) - weapons.begin());
}

inline Recording recordingOf(std::string bytes) {
    return {"tape", [bytes = std::move(bytes)] { return std::make_unique<std::istringstream>(bytes); }};
}

struct Tape {
    static constexpr Time chunkLength = std::chrono::milliseconds{800};

    /// Someone speaks every five seconds, and the clock wobbles as a real one does.
    Tape(const MatchRules& rules, Tick tickCount, const std::shared_ptr<const Arena>& arena = tapeArena()) {
        Match match{armedFor(rules, arena), rules, makeMode};
        const Bytes start = packOpening(headerFor({.mode = rules.mode}, match.arena(), {}), arena->terrain);
        opening.assign(start.begin(), start.end());
        Encoder encoder{chunkLength, [this](Chunk chunk) { chunks.push_back(std::move(chunk)); }};
        for (Random wobble{1}; std::ssize(hashes) < tickCount;) {
            match.step();
            std::vector<ChatLine> chat;
            if (match.tick() % 156 == 0)
                chat.push_back({"Zoë", Team::Blue, "at " + std::to_string(match.tick())});
            encoder.add(match.view(), {match.tick() * arena->tickLength() + Time{wobble.below(1000)}, chat});
            hashes[match.tick()] = hashOf(match.view());
            lures += match.events().retargets.size();
            bodyBounces += match.events().bodyBounces.size();
        }
        encoder.flush();
        chunks.push_back({{ChunkKind::End}});
    }

    void loseChunkOf(Tick tick) {
        chunks.erase(std::ranges::find_if(chunks, [tick](const Chunk& chunk) {
            return chunk.label.kind == ChunkKind::Ticks &&
                   chunk.label.firstTick + chunk.label.tickCount > tick;
        }));
    }

    [[nodiscard]] std::string bytesOf(std::size_t chunk) const {
        const Bytes packed = packChunk(chunks.at(chunk));
        return {packed.begin(), packed.end()};
    }

    [[nodiscard]] std::string bytes() const {
        std::string all = opening;
        for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) all += bytesOf(chunk);
        return all;
    }

    std::string opening;
    std::vector<Chunk> chunks;
    std::map<Tick, std::uint64_t> hashes;
    std::size_t lures = 0;
    std::size_t bodyBounces = 0;
};

}  // namespace seeker
