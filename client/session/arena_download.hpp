#pragma once

#include <memory>

#include "shared/protocol/messages.hpp"
#include "shared/sim/arena.hpp"

namespace seeker {

/// Collects a Setup's map pieces, and builds the arena from them.
class ArenaDownload {
public:
    explicit ArenaDownload(Setup setup) : setup_(std::move(setup)) {}

    /// Returns false if it is more than was announced.
    [[nodiscard]] bool add(const MapPiece& piece);
    [[nodiscard]] bool isWhole() const { return packed_.size() == setup_.packedBytes; }
    [[nodiscard]] float share() const {
        return static_cast<float>(packed_.size()) / static_cast<float>(setup_.packedBytes);
    }
    [[nodiscard]] const Setup& setup() const { return setup_; }
    /// Null if the bytes are not the map that was announced.
    [[nodiscard]] std::shared_ptr<const Arena> unpack() const;

private:
    Setup setup_;
    std::vector<std::uint8_t> packed_;
};

}  // namespace seeker
