#pragma once

#include <enet/enet.h>

namespace actionnet {

/// Whether the datagram that the host has just received must be kept from ENet. Its limit on
/// waiting data counts only payloads, so 25 bytes that claim a million fragments would cost 128 KB,
/// and empty packets that wait behind a gap would cost nothing that it counts.
bool exceeds_buffer_limits(const ENetHost& host);

}  // namespace actionnet
