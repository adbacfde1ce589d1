#pragma once

#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sockets.hpp"

namespace actionnet {

/// The two ends of a datagram.
struct UdpRoute {
  SocketAddress remote;
  /// Which of this machine's addresses was used. A reply must come from the same one, or the
  /// sender's firewall drops it.
  IpAddress local;
};

/// It never blocks.
class UdpSocket {
 public:
  struct Datagram {
    UdpRoute route;
    std::span<const uint8_t> bytes;
  };
  /// Longer than any datagram of ours or of ENet's.
  using Buffer = std::array<uint8_t, 4097>;

  /// With the port 0, the system chooses one. A socket on :: also serves IPv4. After a
  /// failure, `is_taken` says whether another program has the port.
  static Result<UdpSocket> open(const SocketAddress& own, bool* is_taken = nullptr);
  /// On any port, for talking to `server`. It is open only to loopback if the server is there.
  static Result<UdpSocket> open_for(const IpAddress& server);

  UdpSocket(UdpSocket&& other) noexcept
      : handle_(std::exchange(other.handle_, std::nullopt)), own_(other.own_) {}
  UdpSocket& operator=(UdpSocket&&) = delete;
  ~UdpSocket();

  SocketHandle handle() const { return *handle_; }
  const SocketAddress& own() const { return own_; }

  /// Its bytes are in `buffer`. Nothing if none has arrived.
  std::optional<Datagram> receive(Buffer& buffer) const;
  /// A failure is only a lost datagram, since the network may come back.
  void send(const UdpRoute& route, std::span<const uint8_t> bytes) const;

 private:
  UdpSocket(SocketHandle handle, const SocketAddress& own) : handle_(handle), own_(own) {}

  std::optional<SocketHandle> handle_;
  SocketAddress own_;
};

/// A socket on each of the host's addresses that this machine has, all on one port.
Result<std::vector<UdpSocket>> open_sockets(const Address& address);
/// Where they listen.
Address address_of_sockets(std::span<const UdpSocket> sockets);

}  // namespace actionnet
