#include "shared/net/transport.hpp"

#include <stdexcept>

namespace seeker {

void requireSendable(Delivery delivery, std::size_t byteCount) {
    if (byteCount > (delivery == Delivery::Reliable ? maxReliableBytes : maxDatagramBytes)) {
        throw std::length_error("a message of " + std::to_string(byteCount) + " bytes is too long to send");
    }
}

}  // namespace seeker
