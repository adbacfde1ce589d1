#include "sockets.hpp"

#include <enet/enet.h>
#ifndef _WIN32
#include <poll.h>
#endif

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <vector>

namespace actionnet {

Refusal start_sockets() {
  static const bool has_started = enet_initialize() == 0;
  return has_started ? Refusal{}
                     : Error{ErrorCode::network, "this system's sockets cannot be used"};
}

Error cannot_listen_on(const SocketAddress& address) {
#ifdef _WIN32
  const int cause = WSAGetLastError();
  constexpr int in_use = WSAEADDRINUSE;
  constexpr int not_ours = WSAEADDRNOTAVAIL;
  constexpr int no_such_family = WSAEAFNOSUPPORT;
#else
  const int cause = errno;
  constexpr int in_use = EADDRINUSE;
  constexpr int not_ours = EADDRNOTAVAIL;
  constexpr int no_such_family = EAFNOSUPPORT;
#endif
  const char* advice = cause == in_use           ? "; choose another port"
                       : cause == not_ours       ? "; it must be an address of this machine"
                       : cause == no_such_family ? "; this machine has no IPv6, so use 0.0.0.0"
                                                 : "";
  return {ErrorCode::network, "cannot listen on " + to_string({{address.host}, address.port}) +
                                  ": " + std::system_category().message(cause) + advice};
}

void wait_for_sockets(std::span<const SocketHandle> sockets, int64_t duration_us) {
  std::vector<pollfd> watched;
  for (const SocketHandle socket : sockets) watched.push_back({socket, POLLIN, 0});
  const auto duration_ms =
      static_cast<int>((std::clamp<int64_t>(duration_us, 0, INT32_MAX) + 999) / 1000);
#ifdef _WIN32
  if (watched.empty()) return Sleep(duration_ms);
  WSAPoll(watched.data(), static_cast<ULONG>(watched.size()), duration_ms);
#else
  poll(watched.data(), watched.size(), duration_ms);
#endif
}

}  // namespace actionnet
