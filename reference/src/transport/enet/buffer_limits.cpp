#include "buffer_limits.hpp"

#include <cstddef>
#include <span>

namespace actionnet {
namespace {

constexpr size_t most_fragments = 128;  // Enough for 64 KB at the least MTU.
constexpr size_t most_waiting = 512;

using Datagram = std::span<const enet_uint8>;

size_t big_endian(Datagram bytes, size_t offset, size_t size) {
  size_t number = 0;
  for (const enet_uint8 byte : bytes.subspan(offset, size)) number = number << 8 | byte;
  return number;
}

bool has_too_much_waiting(const ENetPeer& peer) {
  size_t waiting = 0;
  for (ENetChannel& channel : std::span(peer.channels, peer.channelCount)) {
    waiting += enet_list_size(&channel.incomingReliableCommands) +
               enet_list_size(&channel.incomingUnreliableCommands);
  }
  return waiting > most_waiting;
}

// Where a command has the length of the data that follows it; 0 if none does.
size_t length_offset(enet_uint8 kind) {
  switch (kind) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
      return offsetof(ENetProtocolSendReliable, dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
      return offsetof(ENetProtocolSendFragment, dataLength);
    default:
      return 0;
  }
}

// It stops where ENet would.
bool claims_too_many_fragments(Datagram bytes, size_t at) {
  while (at < bytes.size()) {
    const enet_uint8 kind = bytes[at] & ENET_PROTOCOL_COMMAND_MASK;
    const size_t size = kind < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(kind) : 0;
    if (size == 0 || at + size > bytes.size()) return false;
    if ((kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
         kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) &&
        big_endian(bytes, at + offsetof(ENetProtocolSendFragment, fragmentCount), 4) >
            most_fragments) {
      return true;
    }
    at += size + (length_offset(kind) > 0 ? big_endian(bytes, at + length_offset(kind), 2) : 0);
  }
  return false;
}

}  // namespace

bool exceeds_buffer_limits(const ENetHost& host) {
  const Datagram bytes(host.receivedData, host.receivedDataLength);
  if (bytes.size() < 2) return false;
  const size_t header = big_endian(bytes, 0, 2);
  const size_t slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
  return (slot < host.peerCount && has_too_much_waiting(host.peers[slot])) ||
         claims_too_many_fragments(bytes,
                                   (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? 4 : 2);
}

}  // namespace actionnet
