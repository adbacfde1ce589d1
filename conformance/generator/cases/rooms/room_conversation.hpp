#pragma once

#include <map>

#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "generator/cases/net/conversation.hpp"
#include "generator/cases/rooms/parlour_helpers.hpp"

namespace actionnet::kit {

/// A conversation that has letters and notes too.
class RoomConversation : public Conversation {
 public:
  void say_in_room(uint32_t peer, const RoomPacket& packet) {
    say(peer, encode_room_packet(packet));
  }

  /// The next packet of that peer's stream, which is not yet said.
  packets::Stream next_piece(uint32_t peer, const std::vector<Letter>& all) {
    packets::Stream piece{offsets_[peer]};
    for (const Letter& letter : all) {
      const Bytes bytes = encode_letter(letter);
      write_value(piece.bytes, static_cast<uint16_t>(bytes.size()));
      write_all(piece.bytes, bytes);
    }
    offsets_[peer] += static_cast<uint32_t>(piece.bytes.size());
    return piece;
  }
  void post(uint32_t peer, const std::vector<Letter>& all) {
    say_in_room(peer, next_piece(peer, all));
  }
  void note(uint32_t peer, uint32_t sequence, const letters::Envelope& message) {
    say_in_room(peer, packets::Note{sequence, message.peer, message.number, message.bytes});
  }
  /// For all that the port has sent it.
  void give_receipt(uint32_t peer) { say_in_room(peer, packets::Receipt{1 << 30}); }
  void news() { ask("rooms.news"); }

 protected:
  RoomConversation(Recorder& recorder, Time now, const Parlour& game = parlour())
      : Conversation(recorder, now, id_of(game.schema())) {}

 private:
  std::map<uint32_t, uint32_t> offsets_;
};

inline letters::Envelope envelope(Identity peer, MessageId id, const Arguments& values) {
  return {peer, id, {*encode_values(parlour().schema(), id, values)}};
}
inline letters::Envelope saying(Identity peer, const char* words) {
  return envelope(peer, parlour().say, {words});
}
inline letters::Envelope pointing(Identity peer, int32_t x) {
  return envelope(peer, parlour().point, {x, Moment{}});
}
/// A pattern for that very letter.
inline Json letter_to(uint32_t peer, const Letter& letter) {
  Json pattern = anything_to(peer);
  pattern.update(to_json(letter));
  return pattern;
}

}  // namespace actionnet::kit
