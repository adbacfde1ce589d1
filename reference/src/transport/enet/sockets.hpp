#pragma once

// What the users of sockets share.

#include <span>

#include "actionnet/net/outbox.hpp"
#include "system_sockets.hpp"

namespace actionnet {

#ifdef _WIN32
using SocketHandle = SOCKET;
#else
using SocketHandle = int;
#endif

/// Before any other call to a socket, or into ENet.
[[nodiscard]] Refusal start_sockets();

/// With the system's reason, so call it straight after the failure.
Error cannot_listen_on(const SocketAddress& address);

/// Until one can be read, a signal comes, or the time, rounded up to a millisecond, has passed.
void wait_for_sockets(std::span<const SocketHandle> sockets, int64_t duration_us);

}  // namespace actionnet
