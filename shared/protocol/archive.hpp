// cereal archives for reliable messages. cereal's own allocate whatever length a packet claims and
// accept any bool or float; these check first, and spend two bytes on a length instead of eight.
#pragma once

#include <cereal/cereal.hpp>

#include <cmath>
#include <cstring>
#include <span>
#include <string>
#include <vector>

namespace seeker {

/// A string or vector with the most items that it may hold.
template <class Container>
struct Limited {
    Container& items;
    std::size_t limit;
};

template <class Container>
[[nodiscard]] Limited<Container> atMost(std::size_t limit, Container& items) {
    return {items, limit};
}

class MessageWriter : public cereal::OutputArchive<MessageWriter, cereal::AllowEmptyClassElision> {
public:
    explicit MessageWriter(std::vector<std::uint8_t>& bytes) : OutputArchive(this), bytes_(bytes) {}

    void put(const void* data, std::size_t size) {
        const std::size_t start = bytes_.size();
        bytes_.resize(start + size);
        std::memcpy(&bytes_[start], data, size);
    }
    void require(bool /*condition*/) {}

private:
    std::vector<std::uint8_t>& bytes_;
};

/// Throws cereal::Exception at the first fault.
class MessageReader : public cereal::InputArchive<MessageReader, cereal::AllowEmptyClassElision> {
public:
    explicit MessageReader(std::span<const std::uint8_t> bytes) : InputArchive(this), bytes_(bytes) {}

    void take(void* data, std::size_t size) {
        require(size <= bytes_.size());
        std::memcpy(data, bytes_.data(), size);
        bytes_ = bytes_.subspan(size);
    }
    static void require(bool condition) {
        if (!condition) throw cereal::Exception("malformed message");
    }
    [[nodiscard]] std::size_t bytesLeft() const { return bytes_.size(); }

private:
    std::span<const std::uint8_t> bytes_;
};

template <class Number>
requires std::is_arithmetic_v<Number>
void save(MessageWriter& archive, const Number& number) {
    archive.put(&number, sizeof number);
}

template <class Number>
requires std::is_arithmetic_v<Number>
void load(MessageReader& archive, Number& number) {
    if constexpr (std::is_same_v<Number, bool>) {
        std::uint8_t byte = 0;
        archive.take(&byte, 1);
        MessageReader::require(byte <= 1);
        number = byte == 1;
    } else {
        archive.take(&number, sizeof number);
        if constexpr (std::is_floating_point_v<Number>) MessageReader::require(std::isfinite(number));
    }
}

/// cereal's own types name their parts, for text formats.
template <class Archive, class Value>
requires std::is_same_v<Archive, MessageWriter> || std::is_same_v<Archive, MessageReader>
void serialize(Archive& archive, cereal::NameValuePair<Value>& pair) {
    archive(pair.value);
}

template <class Container>
void save(MessageWriter& archive, const Limited<Container>& limited) {
    archive(static_cast<std::uint16_t>(limited.items.size()));
    for (const auto& item : limited.items) archive(item);
}

template <class Container>
void load(MessageReader& archive, Limited<Container>& limited) {
    std::uint16_t count = 0;
    archive(count);
    MessageReader::require(count <= limited.limit && count <= archive.bytesLeft());
    limited.items.resize(count);
    for (auto& item : limited.items) archive(item);
}

}  // namespace seeker

CEREAL_SETUP_ARCHIVE_TRAITS(seeker::MessageReader, seeker::MessageWriter)
