#include "actionnet/internal/sealing/datagrams.hpp"

#include <algorithm>

#include "actionnet/internal/wire/packet_codec.hpp"

namespace actionnet::sealing {

// [sealing.noise]
ByteSpan prologue() {
  static constexpr std::string_view text = "ActionNet sealing 1";
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

// [sealing.datagrams]
std::optional<uint16_t> slot_of(ByteSpan datagram) {
  if (datagram.size() < overhead_bytes || datagram.size() > overhead_bytes + limits::packet_bytes ||
      datagram[0] < 0x40 || datagram[0] > 0x7F) {
    return std::nullopt;
  }
  return static_cast<uint16_t>(datagram[0] % 0x20 * 256 + datagram[1]);
}

// [sealing.plaintext]
bool is_plaintext_hello(ByteSpan datagram) {
  constexpr size_t least_hello_bytes = 100;
  constexpr std::array<uint8_t, 5> start{packets::Hello::kind, 'A', 'N', 'E', 'T'};
  return datagram.size() >= least_hello_bytes && datagram.size() <= limits::packet_bytes &&
         std::equal(start.begin(), start.end(), datagram.begin());
}

// [sealing.plaintext]
Bytes plaintext_goodbye() {
  return encode_packet(packets::Goodbye{Reason::other_version,
                                        "It accepts only encrypted connections. Update the game, "
                                        "or turn off its plaintext option."});
}

// [sealing.plaintext]
Bytes unacceptable_hello() {
  return encode_packet(packets::Hello{.lowest = UINT16_MAX, .highest = UINT16_MAX});
}

}  // namespace actionnet::sealing
