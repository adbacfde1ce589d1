#include "actionnet/transport/ip_address.hpp"

#include <algorithm>
#include <span>

namespace actionnet {

bool IpAddress::is_v4() const {
  return std::equal(bytes.begin(), bytes.begin() + v4_offset, IpAddress{}.bytes.begin());
}

bool IpAddress::is_loopback() const {
  if (is_v4()) return bytes[v4_offset] == 127;
  return std::count(bytes.begin(), bytes.end(), 0) == 15 && bytes.back() == 1;
}

bool IpAddress::is_any() const {
  return std::all_of(bytes.begin() + (is_v4() ? v4_offset : 0), bytes.end(),
                     [](uint8_t byte) { return byte == 0; });
}

Origin origin_of(const IpAddress& host) {
  if (host.is_loopback()) return Origin::loopback;
  // The last 64 bits of an IPv4 address begin with 0000:ffff, as no routed IPv6 prefix does.
  uint64_t number = 0;
  for (const uint8_t byte : std::span(host.bytes).subspan(host.is_v4() ? 8 : 0, 8)) {
    number = number << 8 | byte;
  }
  return Origin{std::max<uint64_t>(number, 1)};
}

}  // namespace actionnet
