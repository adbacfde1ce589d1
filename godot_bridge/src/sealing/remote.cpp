#include "sealing/remote.hpp"

#include <charconv>

#include "actionnet/internal/world/codec.hpp"
#include "actionnet/transport/ip_address.hpp"

namespace actionnet::godot {
namespace {

// Godot prints four decimal numbers or eight groups of hex digits, and leaves out no group.
std::optional<IpAddress> read_ip_address(const std::string& text) {
  const bool is_v6 = text.find(':') != std::string::npos;
  IpAddress ip;
  const char* at = text.data();
  const char* end = at + text.size();
  for (size_t next = is_v6 ? 0 : IpAddress::v4_offset; next < ip.bytes.size();) {
    uint16_t group = 0;
    const auto [after, problem] = std::from_chars(at, end, group, is_v6 ? 16 : 10);
    if (problem != std::errc{}) return std::nullopt;
    if (is_v6) ip.bytes[next++] = static_cast<uint8_t>(group >> 8);
    ip.bytes[next++] = static_cast<uint8_t>(group);
    at = after == end ? end : after + 1;
  }
  return ip;
}

std::string ip_text(const IpAddress& ip) {
  const bool is_v6 = !ip.is_v4();
  std::string text;
  for (size_t next = is_v6 ? 0 : IpAddress::v4_offset; next < ip.bytes.size();) {
    int group = ip.bytes[next++];
    if (is_v6) group = group << 8 | ip.bytes[next++];
    std::array<char, 4> digits{};
    if (!text.empty()) text += is_v6 ? ':' : '.';
    text.append(
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), group, is_v6 ? 16 : 10).ptr);
  }
  return text;
}

}  // namespace

sealing::Path path_to(const Remote& remote) {
  sealing::Path path;
  write_value(path, remote.number);
  if (const std::optional<IpAddress> ip = read_ip_address(remote.address)) {
    write_value(path, ip->bytes);
  }
  return path;
}

Remote remote_at(std::span<const uint8_t> path) {
  ByteReader in(path);
  Remote remote{.number = in.read<int32_t>()};
  if (in.remaining() > 0) remote.address = ip_text({in.read<decltype(IpAddress::bytes)>()});
  return remote;
}

Origin origin_for(const Remote& remote) {
  const std::optional<IpAddress> ip = read_ip_address(remote.address);
  return ip ? origin_of(*ip) : Origin{static_cast<uint32_t>(remote.number)};
}

}  // namespace actionnet::godot
