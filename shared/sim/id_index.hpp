#pragma once

#include <array>
#include <vector>

#include "shared/sim/id_map.hpp"

namespace seeker {

/// Maps ids to numbers. Live ids are mostly consecutive, so it keeps them in small pages: a few bytes
/// each, and a run of launches or expiries stays within a few cache lines.
class IdIndex {
public:
    static constexpr std::uint32_t absent = 0xFFFFFFFF;

    [[nodiscard]] std::uint32_t find(ProjectileId id) const;
    /// `value` must not be `absent`.
    void set(ProjectileId id, std::uint32_t value);
    /// The id must be there.
    void erase(ProjectileId id);
    void clear();
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    static constexpr std::uint32_t pageSize = 16;
    struct alignas(64) Page {
        std::array<std::uint32_t, pageSize> values;
    };

    /// From id ÷ pageSize to a place in pages_.
    IdMap<std::uint32_t> directory_;
    std::vector<Page> pages_;
    std::vector<std::uint32_t> freePages_;
    std::size_t size_ = 0;
};

}  // namespace seeker
