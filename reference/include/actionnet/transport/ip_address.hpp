#pragma once

#include <array>
#include <cstdint>

#include "actionnet/net/outbox.hpp"

namespace actionnet {

/// An IPv6 address, or an IPv4 address in the form ::ffff:a.b.c.d. The default is 127.0.0.1.
struct IpAddress {
  static constexpr size_t v4_offset = 12;

  std::array<uint8_t, 16> bytes{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, 127, 0, 0, 1};
  uint32_t scope = 0;  ///< The interface of a link-local address.

  bool is_v4() const;
  bool is_loopback() const;
  /// 0.0.0.0, which stands for every IPv4 address of a machine, or ::, for all of its addresses.
  bool is_any() const;
  friend bool operator==(const IpAddress&, const IpAddress&) = default;
};

/// What a server counts an address's connections under. An IPv6 customer has a whole /64, so that
/// is one origin.
Origin origin_of(const IpAddress& host);

}  // namespace actionnet
