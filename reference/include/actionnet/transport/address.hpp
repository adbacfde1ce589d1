#pragma once

// Part of the target actionnet::enet.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include "actionnet/base/error.hpp"

namespace actionnet {

/// An IPv4 address. ENet supports only IPv4.
struct Address {
  std::array<uint8_t, 4> host{127, 0, 0, 1};
  uint16_t port = 0;

  bool is_loopback() const { return host[0] == 127; }
  friend bool operator==(const Address&, const Address&) = default;
  friend bool operator<(const Address& a, const Address& b) {
    return std::tie(a.host, a.port) < std::tie(b.host, b.port);
  }
};

/// `host` is a name or a numeric address. Looking up a name can take seconds.
Result<Address> resolve(std::string_view host, uint16_t port);
/// The same, for "host:port".
Result<Address> resolve(std::string_view host_and_port);

std::string to_string(const Address& address);

}  // namespace actionnet
