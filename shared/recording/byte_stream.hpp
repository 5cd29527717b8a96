// The numbers and texts of a recording, in whole bytes, which compress better than bits. The writer and the
// reader have the same methods, so one function describes a record for both.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace seeker {

using Bytes = std::vector<std::uint8_t>;

class ByteWriter {
public:
    static constexpr bool isReading = false;

    /// It appends to the bytes, which must outlive it.
    explicit ByteWriter(Bytes& bytes) : bytes_(bytes) {}

    /// All of an integer's bytes, the lowest first.
    template <class Value>
    void fixed(const Value& value) {
        for (std::size_t index = 0; index < sizeof value; ++index)
            bytes_.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * index)));
    }
    /// Seven bits to a byte, the lowest first. The top bit says that more follow.
    template <class Value>
    void number(const Value& value, std::uint64_t /*max*/ = 0) {
        auto rest = static_cast<std::uint64_t>(value);
        for (; rest >= 0x80; rest >>= 7) bytes_.push_back(static_cast<std::uint8_t>(rest | 0x80));
        bytes_.push_back(static_cast<std::uint8_t>(rest));
    }
    /// 0, −1, 1, −2 are the numbers 0, 1, 2, 3.
    void signedNumber(std::int64_t value) {
        number(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
    }
    void real(float value) { fixed(std::bit_cast<std::uint32_t>(value)); }
    void text(const std::string& value, std::size_t /*maxBytes*/) {
        number(value.size());
        bytes_.insert(bytes_.end(), value.begin(), value.end());
    }
    static void require(bool /*condition*/) {}

private:
    Bytes& bytes_;
};

/// After a fault it reads only zeros, so its user need ask just once, at the end.
class ByteReader {
public:
    static constexpr bool isReading = true;

    explicit ByteReader(std::span<const std::uint8_t> bytes = {}) : bytes_(bytes) {}

    template <class Value>
    void fixed(Value& value) {
        std::uint64_t bits = 0;
        for (std::size_t index = 0; index < sizeof value; ++index) bits |= nextByte() << (8 * index);
        value = static_cast<Value>(bits);
    }
    template <class Value>
    void number(Value& value, std::uint64_t max = std::numeric_limits<Value>::max()) {
        std::uint64_t bits = 0;
        for (int shift = 0; !hasFailed_; shift += 7) {
            const std::uint64_t byte = nextByte();
            bits |= (byte & 0x7F) << shift;
            if (byte < 0x80) break;
            require(shift < 63);
        }
        require(bits <= max);
        value = static_cast<Value>(hasFailed_ ? 0 : bits);
    }
    template <class Value>
    void signedNumber(Value& value) {
        std::uint64_t bits = 0;
        number(bits);
        const auto whole = static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
        value = static_cast<Value>(whole);
        require(value == whole);
    }
    void real(float& value) {
        std::uint32_t bits = 0;
        fixed(bits);
        value = std::bit_cast<float>(bits);
    }
    void text(std::string& value, std::size_t maxBytes) {
        value.resize(length(maxBytes));
        for (char& letter : value) fixed(letter);
    }
    /// Of something whose items take a byte or more each, so a false length costs little memory.
    [[nodiscard]] std::size_t length(std::size_t max) {
        std::size_t count = 0;
        number(count, std::min(max, bytes_.size()));
        return count;
    }
    void require(bool condition) { hasFailed_ = hasFailed_ || !condition; }

    [[nodiscard]] bool hasFailed() const { return hasFailed_; }

private:
    std::uint64_t nextByte() {
        require(!bytes_.empty());
        if (hasFailed_) return 0;
        const std::uint8_t byte = bytes_.front();
        bytes_ = bytes_.subspan(1);
        return byte;
    }

    std::span<const std::uint8_t> bytes_;
    bool hasFailed_ = false;
};

/// A count, and then each item.
template <class Stream, class Item, class CodeItem>
void codeItems(Stream& stream, std::vector<Item>& items, std::size_t maxCount, const CodeItem& codeItem) {
    if constexpr (Stream::isReading) {
        items.assign(stream.length(maxCount), Item{});
    } else {
        stream.number(items.size());
    }
    for (Item& item : items) codeItem(item);
}

}  // namespace seeker
