// Two circular containers. Once grown, neither allocates.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "shared/sim/units.hpp"

namespace seeker {

/// First in, first out.
template <class Item>
class RingQueue {
public:
    void push(const Item& item) {
        if (size_ == items_.size()) grow();
        (*this)[size_++] = item;
    }
    Item pop() {
        const Item item = front();
        drop(1);
        return item;
    }
    void drop(std::size_t count) {
        head_ += count;
        size_ -= count;
    }
    void clear() { size_ = 0; }

    [[nodiscard]] Item& operator[](std::size_t index) {
        return items_[(head_ + index) & (items_.size() - 1)];
    }
    [[nodiscard]] const Item& operator[](std::size_t index) const {
        return items_[(head_ + index) & (items_.size() - 1)];
    }
    [[nodiscard]] const Item& front() const { return (*this)[0]; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

private:
    void grow() {
        std::vector<Item> larger(std::max<std::size_t>(16, 2 * items_.size()));
        for (std::size_t index = 0; index < size_; ++index) larger[index] = (*this)[index];
        items_ = std::move(larger);
        head_ = 0;
    }

    std::vector<Item> items_;
    std::size_t head_ = 0;
    std::size_t size_ = 0;
};

/// An item for each of at least `span` consecutive ticks. Ticks further apart may share one.
template <class Item>
class TickRing {
public:
    explicit TickRing(Tick span) : items_(std::bit_ceil(static_cast<std::size_t>(span))) {}

    [[nodiscard]] Item& operator[](Tick tick) { return items_[indexOf(tick)]; }
    [[nodiscard]] const Item& operator[](Tick tick) const { return items_[indexOf(tick)]; }
    [[nodiscard]] auto begin() { return items_.begin(); }
    [[nodiscard]] auto end() { return items_.end(); }

private:
    [[nodiscard]] std::size_t indexOf(Tick tick) const {
        return static_cast<std::size_t>(tick) & (items_.size() - 1);
    }

    std::vector<Item> items_;
};

}  // namespace seeker
