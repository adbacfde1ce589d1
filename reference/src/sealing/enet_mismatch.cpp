// The offsets are those of ENet 1.3's protocol, whose numbers are big-endian.

#include "actionnet/internal/sealing/enet_mismatch.hpp"

#include <algorithm>

#include "actionnet/internal/sealing/datagrams.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"

namespace actionnet::sealing {
namespace {

// A datagram begins with 4 bits of flags and session, and a peer id of 12 bits.
constexpr uint8_t has_sent_time = 0x80;
constexpr uint8_t is_compressed = 0x40;
constexpr uint8_t no_peer = 0x0F;
// The high bits of the peer id that we give to a client. The low 8 are its own id for us.
constexpr uint8_t our_peer = 0x0E;
constexpr size_t timed_header_bytes = 4;

constexpr uint8_t command_mask = 0x0F;
constexpr uint8_t connect_command = 2;
constexpr uint8_t verify_connect_command = 3;
constexpr uint8_t send_unsequenced_command = 0x49;  // With its flag.
constexpr size_t connect_bytes = 48;
constexpr size_t verify_connect_bytes = 44;
// In both of those commands, which have the same fields as far as the shorter one goes.
constexpr size_t peer_id_offset = 4;
constexpr size_t sessions_offset = 6;
constexpr size_t outgoing_bandwidth_offset = 24;
constexpr std::array<uint8_t, 4> sealed_mark{'S', 'E', 'A', 'L'};

constexpr uint8_t godot_raw_bytes_mark = 3;

// The first command of a datagram with a sent time; empty unless it is of that type and size.
ByteSpan command_in(ByteSpan datagram, uint8_t type, size_t size) {
  if (datagram.size() < timed_header_bytes + size ||
      (datagram[0] & (has_sent_time | is_compressed)) != has_sent_time ||
      (datagram[timed_header_bytes] & command_mask) != type) {
    return {};
  }
  return datagram.subspan(timed_header_bytes, size);
}

// A client accepts this if it repeats the client's own settings and connection id.
Bytes verify_connect(ByteSpan connect) {
  const uint8_t clients_id = connect[peer_id_offset + 1];
  Bytes reply{has_sent_time, clients_id, 0, 0};
  write_all(reply, connect.first(verify_connect_bytes));
  const std::span<uint8_t> command = std::span(reply).subspan(timed_header_bytes);
  command[0] = verify_connect_command;
  command[peer_id_offset] = our_peer;
  command[sessions_offset] = command[sessions_offset + 1] = 0;
  std::copy(sealed_mark.begin(), sealed_mark.end(), command.begin() + outgoing_bandwidth_offset);
  return reply;
}

// Release 1's `bot` first asks which game is served, with the schema hash 0, and shows only a
// refusal. It then joins that game, and shows the goodbye.
Bytes notice_for(ByteSpan hello) {
  const Result<Packet> packet = decode_packet(hello);
  const auto* decoded = packet ? std::get_if<packets::Hello>(&*packet) : nullptr;
  if (decoded == nullptr || decoded->schema != 0) return plaintext_goodbye();
  return encode_packet(packets::Refusal{
      .reason = Reason::other_version, .game = "(encrypted)", .schema = UINT32_MAX});
}

Bytes answer_hello(ByteSpan datagram) {
  constexpr std::array<uint8_t, 6> start{godot_raw_bytes_mark, 1, 'A', 'N', 'E', 'T'};
  const auto found = std::search(datagram.begin(), datagram.end(), start.begin(), start.end());
  if (found == datagram.end()) return {};
  const ByteSpan hello(found + 1, datagram.end());
  if (!is_plaintext_hello(hello)) return {};
  const Bytes notice = notice_for(hello);
  // The header; then the command's channel, sequence number, group and length.
  Bytes reply{0, datagram[1], send_unsequenced_command, 1, 0, 0, 0, 1, 0};
  reply.push_back(static_cast<uint8_t>(1 + notice.size()));
  reply.push_back(godot_raw_bytes_mark);
  write_all(reply, notice);
  return reply;
}

}  // namespace

Bytes answer_enet_client(ByteSpan datagram) {
  if (datagram.empty()) return {};
  const ByteSpan connect = command_in(datagram, connect_command, connect_bytes);
  if (!connect.empty() && (datagram[0] & no_peer) == no_peer) return verify_connect(connect);
  if ((datagram[0] & ~has_sent_time) == our_peer) return answer_hello(datagram);
  return {};
}

ByteSpan to_udp_server(ByteSpan datagram) {
  // A CONNECT with an MTU of 1200, a window of 4096 and 2 channels, and the Godot peer id 2.
  static constexpr std::array<uint8_t, timed_header_bytes + connect_bytes> connect = [] {
    std::array<uint8_t, timed_header_bytes + connect_bytes> bytes{has_sent_time | no_peer,
                                                                  0xFF,
                                                                  0,
                                                                  0,
                                                                  0x80 | connect_command,
                                                                  0xFF,
                                                                  0,
                                                                  1,
                                                                  0,
                                                                  0,
                                                                  0xFF,
                                                                  0xFF,
                                                                  0,
                                                                  0,
                                                                  0x04,
                                                                  0xB0,
                                                                  0,
                                                                  0,
                                                                  0x10,
                                                                  0,
                                                                  0,
                                                                  0,
                                                                  0,
                                                                  2};
    bytes.back() = 2;
    return bytes;
  }();
  return is_plaintext_hello(datagram) ? connect : datagram;
}

ByteSpan from_udp_server(ByteSpan datagram) {
  static constexpr std::array<uint8_t, 1> refusal{packets::Refusal::kind};
  const ByteSpan verify = command_in(datagram, verify_connect_command, verify_connect_bytes);
  const bool is_plaintext =
      !verify.empty() &&
      !are_equal(verify.subspan(outgoing_bandwidth_offset, sealed_mark.size()), sealed_mark);
  return is_plaintext ? refusal : datagram;
}

}  // namespace actionnet::sealing
