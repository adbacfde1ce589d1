#pragma once

// The system's socket interface, and addresses in its form.

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

#include "actionnet/transport/address.hpp"

namespace actionnet {

/// One address of a host, and a port.
struct SocketAddress {
  IpAddress host;
  uint16_t port = 0;

  friend bool operator==(const SocketAddress&, const SocketAddress&) = default;
};

struct SystemAddress {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  sockaddr* data() { return reinterpret_cast<sockaddr*>(&storage); }
};

/// For a socket of that family. An IPv6 socket takes IPv4 addresses too.
SystemAddress for_system(const SocketAddress& address, bool is_v4_socket);
SocketAddress from_system(const sockaddr* address);

/// 0.0.0.0 or ::, whichever is of the same family as `like`.
IpAddress any_address(const IpAddress& like);

}  // namespace actionnet
