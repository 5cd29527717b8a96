#pragma once

#include <enet/enet.h>

#include <stdexcept>

namespace seeker {

/// Readies ENet, once; call it before any of ENet's functions.
inline void startEnet() {
    static const bool hasStarted = enet_initialize() == 0;
    if (!hasStarted) throw std::runtime_error("cannot start the network library");
}

}  // namespace seeker
