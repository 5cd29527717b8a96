#include "client/session/arena_fetcher.hpp"

#include "shared/content/player_text.hpp"
#include "shared/protocol/map_packing.hpp"

namespace seeker {
namespace {

/// Beside the present one: as many as a rotation has.
constexpr std::size_t mostKeptMaps = 64;
constexpr std::size_t mostKeptBytes = std::size_t{128} << 20U;

/// The same for two Setups that make the same arena.
std::vector<std::uint8_t> recipeOf(Setup setup) {
    setup.serial = 0;
    return encodeMessage(setup);
}

/// Null if the bytes are not the map that was announced.
std::shared_ptr<const Arena> unpackArena(const Setup& setup, std::span<const std::uint8_t> packed) {
    if (digestOf(packed) != setup.mapHash) return nullptr;
    std::optional<Terrain> terrain = unpackHeights(setup.shape, packed);
    if (!terrain) return nullptr;
    auto arena = std::make_shared<Arena>(cleanText(setup.mapName, maxNameCharacters), std::move(*terrain),
                                         setup.weapons, setup.tickMs);
    arena->addModeWeapons(setup.modeWeapons);
    for (FlightRules& rules : arena->rules)
        rules.weapon.name = cleanText(rules.weapon.name, maxWeaponNameBytes);
    return arena;
}

}  // namespace

void ArenaFetcher::begin(const Setup& setup) {
    setup_ = setup;
    step_ = Step::Starting;
    const auto known = std::ranges::find_if(maps_, [&setup](const PackedMap& map) {
        return map.hash == setup.mapHash && map.wholeBytes == setup.packedBytes;
    });
    if (known != maps_.end()) {
        maps_.splice(maps_.begin(), maps_, known);
    } else {
        maps_.push_front({setup.mapHash, setup.packedBytes});
    }
    std::size_t keptBytes = 0;
    auto last = std::next(maps_.begin());
    for (std::size_t count = 0; last != maps_.end() && count < mostKeptMaps; ++last, ++count) {
        keptBytes += last->bytes->size();
        if (keptBytes > mostKeptBytes) break;
    }
    maps_.erase(last, maps_.end());
}

bool ArenaFetcher::add(const MapPiece& piece) {
    if (maps_.empty()) return false;
    std::vector<std::uint8_t>& bytes = *maps_.front().bytes;
    const std::size_t end = std::size_t{piece.firstByte} + piece.bytes.size();
    if (piece.firstByte > bytes.size() || end > setup_.packedBytes) return false;
    // A request that crossed a change of match may bring some again.
    if (end <= bytes.size()) return true;
    bytes.insert(bytes.end(), piece.bytes.end() - static_cast<std::ptrdiff_t>(end - bytes.size()),
                 piece.bytes.end());
    return true;
}

ArenaFetcher::Progress ArenaFetcher::advance() {
    // One at a time, however quickly the Setups come.
    if (step_ == Step::Idle || (chore_.valid() && !isDone(chore_))) return Waiting{};
    if (step_ == Step::Starting) return start();
    if (step_ == Step::Downloading && maps_.front().isWhole()) startUnpacking(true);
    return chore_.valid() && isDone(chore_) ? finish() : Waiting{};
}

ArenaFetcher::Progress ArenaFetcher::start() {
    chore_ = {};
    if (arena_ && recipeOf(setup_) == arenasRecipe_) {
        step_ = Step::Idle;
        return arena_;
    }
    const PackedMap& map = maps_.front();
    if (map.isWhole()) {
        startUnpacking(false);
    } else if (!map.bytes->empty()) {
        return request();
    } else {
        step_ = Step::Searching;
        chore_ = chores_.start([cache = cache_, setup = setup_]() -> Outcome {
            auto bytes = cache.read(setup.mapHash, setup.packedBytes);
            if (!bytes) return {};
            auto arena = unpackArena(setup, *bytes);
            return {std::make_shared<std::vector<std::uint8_t>>(std::move(*bytes)), std::move(arena)};
        });
    }
    return isDone(chore_) ? finish() : Waiting{};
}

ArenaFetcher::Progress ArenaFetcher::request() {
    step_ = Step::Downloading;
    return MapRequest{setup_.mapHash, static_cast<std::uint32_t>(maps_.front().bytes->size())};
}

void ArenaFetcher::startUnpacking(bool isNew) {
    step_ = Step::Unpacking;
    chore_ = chores_.start([cache = cache_, setup = setup_, bytes = maps_.front().bytes, isNew]() -> Outcome {
        auto arena = unpackArena(setup, *bytes);
        if (arena && isNew) cache.write(setup.mapHash, *bytes);
        return {bytes, std::move(arena)};
    });
}

ArenaFetcher::Progress ArenaFetcher::finish() {
    auto [bytes, arena] = chore_.get();
    if (!arena && step_ == Step::Searching) return request();
    step_ = Step::Idle;
    if (!arena) return Unusable{};
    maps_.front().bytes = std::move(bytes);
    arenasRecipe_ = recipeOf(setup_);
    return arena_ = std::move(arena);
}

float ArenaFetcher::share() const {
    if (maps_.empty()) return 0;
    return static_cast<float>(maps_.front().bytes->size()) / static_cast<float>(setup_.packedBytes);
}

}  // namespace seeker
