#pragma once

// Godot's own packets, such as RPCs, inside the control messages of the sealing layer. They get
// what ENet would give them: three transfer modes, channels, any size, and congestion control.
//
// A message is the byte 16, an optional stamp [links.stamps], and then nothing or one of these:
//
//     1, uint8 lane, uint32 offset, bytes     a piece of that lane's stream [rooms.stream]
//     2, uint8 lane, uint32 have              its receipt
//     3, uint8 mode, channel, uint32 sequence, uint16 index, count, bytes
//                                             a fragment of an unreliable packet
//
// A letter of a stream is a uint8 channel, a flag that says that the packet goes on, and bytes.

#include <array>
#include <map>

#include "actionnet/internal/rooms/stream.hpp"

namespace actionnet::godot {

/// As in MultiplayerPeer.TransferMode.
enum class TransferMode : uint8_t { unreliable, unreliable_ordered, reliable };
constexpr std::array<std::string_view, 3> names_of(TransferMode /*tag*/) {
  return {"unreliable", "unreliable_ordered", "reliable"};
}

struct RpcPacket {
  uint8_t channel = 0;
  TransferMode mode = TransferMode::unreliable;
  Bytes bytes;
};

class RpcChannel {
 public:
  using SendMessage = std::function<void(std::span<const uint8_t>)>;
  using Deliver = std::function<void(RpcPacket)>;

  static constexpr size_t most_packet_bytes = 1 << 24;

  RpcChannel(SendMessage send, Deliver deliver, Time now);

  /// Until this is called, it holds only 64 kB of packets that have partly arrived. A larger
  /// reliable packet waits at its sender.
  void trust() { most_partial_bytes_ = 2 * most_packet_bytes; }
  /// False if the other side has left so much unconfirmed that the connection must end.
  bool send(const RpcPacket& packet, Time now);
  void receive(std::span<const uint8_t> message, Time now);
  /// Sends the reliable packets and the receipts that are due.
  void update(Time now);

 private:
  // Channels share lanes, which bounds the memory. A lost packet delays only its own lane.
  static constexpr uint8_t lane_count = 8;

  struct Lane {
    StreamSender sender;
    StreamReceiver receiver;
    Bytes partial;
    bool owes_receipt = false;
  };
  // Only the newest unreliable packet that has several fragments is collected.
  struct Assembly {
    uint32_t sequence = 0;
    std::map<uint16_t, Bytes> fragments;
  };

  Lane& lane(uint8_t number, Time now);
  void send_unreliable(const RpcPacket& packet);
  void send_body(const Bytes& body, Priority priority);
  void send_message(const std::optional<Stamp>& stamp, const Bytes& body);
  void take_fragment(ByteReader& in);
  void read_letters(Lane& from);
  size_t backlog() const;

  SendMessage send_;
  Deliver deliver_;
  Pacer pacer_;
  std::map<uint8_t, Lane> lanes_;
  size_t partial_bytes_ = 0;
  size_t most_partial_bytes_ = 1 << 16;
  uint32_t next_sequence_ = 0;
  Assembly assembly_;
  std::map<uint8_t, uint32_t> last_ordered_;  // By channel.
  std::optional<Time> last_active_;
};

}  // namespace actionnet::godot
