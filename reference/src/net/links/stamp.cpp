// [links.stamps]

#include "actionnet/internal/net/links/stamp.hpp"

namespace actionnet {

void insert_stamp(Bytes& out, size_t start, const Stamp& stamp) {
  ShortList<uint8_t, Stamp::size_bytes> bytes{Stamp::kind};
  write_value(bytes, stamp);
  out.insert(out.begin() + static_cast<ptrdiff_t>(start), bytes.begin(), bytes.end());
}

std::optional<Stamp> take_stamp(std::span<const uint8_t>& packet) {
  if (packet.size() < Stamp::size_bytes || packet.size() > limits::packet_bytes ||
      packet[0] != Stamp::kind) {
    return std::nullopt;
  }
  const auto stamp = ByteReader(packet.subspan(1)).read<Stamp>();
  packet = packet.subspan(Stamp::size_bytes);
  return stamp;
}

}  // namespace actionnet
