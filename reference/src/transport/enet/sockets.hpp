#pragma once

// What the users of ENet share.

#include <enet/enet.h>

#include <bit>
#include <span>
#include <string>

#include "actionnet/transport/address.hpp"

namespace actionnet {

/// Before any other call into ENet.
[[nodiscard]] Refusal start_enet();

inline ENetAddress for_enet(const Address& address) {
  return {std::bit_cast<enet_uint32>(address.host), address.port};
}
inline Address from_enet(const ENetAddress& address) {
  return {std::bit_cast<std::array<uint8_t, 4>>(address.host), address.port};
}

/// With the system's reason, so call it straight after the failure.
Error cannot_listen_on(const Address& address);

/// Until one can be read, a signal comes, or the time, rounded up to a millisecond, has passed.
void wait_for_sockets(std::span<const ENetSocket> sockets, int64_t duration_us);

}  // namespace actionnet
