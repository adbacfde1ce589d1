#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/rooms/identity.hpp"

namespace actionnet {

namespace packets {

struct Join {
  uint32_t challenge = 0;
  Identity identity{};
  Token token;
  bool is_spectator = false;
  std::string display_name;
  Tail ticket;

  static constexpr uint8_t kind = 15;
  static constexpr std::string_view name = "join";
  static constexpr auto fields() {
    return field_list(Field{"challenge", &Join::challenge}, Field{"identity", &Join::identity},
                      Field{"token", &Join::token}, Field{"spectator", &Join::is_spectator},
                      Field{"name", &Join::display_name}, Field{"bytes", &Join::ticket});
  }
};

struct Stream {
  uint32_t offset = 0;
  Tail bytes;

  static constexpr uint8_t kind = 16;
  static constexpr std::string_view name = "stream";
  static constexpr auto fields() {
    return field_list(Field{"offset", &Stream::offset}, Field{"bytes", &Stream::bytes});
  }
};

struct Receipt {
  uint32_t have = 0;

  static constexpr uint8_t kind = 17;
  static constexpr std::string_view name = "receipt";
  static constexpr auto fields() { return field_list(Field{"have", &Receipt::have}); }
};

struct Note {
  uint32_t sequence = 0;
  Identity peer{};
  MessageId number{};
  Tail bytes;

  static constexpr uint8_t kind = 18;
  static constexpr std::string_view name = "note";
  static constexpr auto fields() {
    return field_list(Field{"sequence", &Note::sequence}, Field{"peer", &Note::peer},
                      Field{"number", &Note::number}, Field{"bytes", &Note::bytes});
  }
};

}  // namespace packets

/// Each has its number in `kind`; the order here means nothing.
using RoomPacket = std::variant<packets::Join, packets::Stream, packets::Receipt, packets::Note>;

/// [rooms.packets]
inline constexpr ProtocolExtension rooms_extension{"rooms", 1, packets::Join::kind,
                                                   packets::Note::kind};

void write_room_packet(Bytes& out, const RoomPacket& packet);
Bytes encode_room_packet(const RoomPacket& packet);
Result<RoomPacket> decode_room_packet(std::span<const uint8_t> bytes);

}  // namespace actionnet
