#pragma once

// Part of the target actionnet::enet.

#include <cstdint>
#include <string>
#include <string_view>

#include "actionnet/base/error.hpp"
#include "actionnet/base/short_list.hpp"
#include "actionnet/transport/ip_address.hpp"

namespace actionnet {

/// A host and a port. A server listens on each of the host's addresses, and a client tries them all
/// at once.
struct Address {
  ShortList<IpAddress, 4> hosts{IpAddress{}};
  uint16_t port = 0;
  /// The host's name, or empty for a numeric address. A client remembers a server's key under it.
  std::string name;

  bool is_loopback() const;
  friend bool operator==(const Address&, const Address&) = default;
};

/// `host` is a name, or a numeric IPv4 or IPv6 address. Looking up a name can take seconds.
Result<Address> resolve(std::string_view host, uint16_t port);
/// The same, for "host:port" or "[IPv6 address]:port".
Result<Address> resolve(std::string_view host_and_port);

/// Its first numeric address, and its port.
std::string to_string(const Address& address);
/// Its name if it has one, and its port. Servers' keys are remembered under this.
std::string server_name(const Address& address);

}  // namespace actionnet
