// [rooms.packets], [rooms.letters]

#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/rooms/message.hpp"

namespace actionnet {
namespace {

void check_display_name(const std::string& name, RangeCheck& check) {
  check.between("name", std::ssize(name), 0, limits::member_name_bytes, "in bytes");
  check.within("name", is_plain(name) ? 0 : 1, 0, "in control characters and broken UTF-8");
}

void check_limits(const auto& /*any other*/, RangeCheck& /*check*/) {}

void check_limits(const packets::Join& join, RangeCheck& check) {
  check_display_name(join.display_name, check);
  check.between("the ticket", std::ssize(join.ticket), 0, limits::ticket_bytes, "in bytes");
}

void check_limits(const packets::Stream& stream, RangeCheck& check) {
  check.between("its length", std::ssize(stream.bytes), 1, limits::fragment_bytes);
}

// [rooms.letters]
void check_limits(const Member& member, RangeCheck& check) {
  check_display_name(member.display_name, check);
  check.between("seat", raw(member.seat), 0, limits::players);
}

// [rooms.letters]
void check_limits(const ItemRequest& request, RangeCheck& check) {
  check.between("the number of steps", std::ssize(request.steps), 1, limits::steps);
}

template <class Variant>
Result<Variant> decode_kind(std::span<const uint8_t> bytes, size_t most_bytes,
                            const std::string& what) {
  if (bytes.empty() || bytes.size() > most_bytes) {
    return Error{ErrorCode::malformed, "a " + what + " has 1 to " + std::to_string(most_bytes) +
                                           " bytes, and this has " + std::to_string(bytes.size())};
  }
  ByteReader in(bytes.subspan(1));
  Variant decoded;
  if (!read_fields(in, bytes[0], decoded)) {
    return unknown_to_this_build("a " + what + " of kind " + std::to_string(bytes[0]));
  }
  RangeCheck check;
  std::visit([&](const auto& chosen) { check_limits(chosen, check); }, decoded);
  if (const Refusal refusal = in.refusal() ? in.refusal() : check.refusal()) {
    return Error{refusal->code,
                 std::string(kind_of(decoded)) + " " + what + ": " + refusal->message};
  }
  return decoded;
}

// [rooms.letters]
bool is_option(const Schema& schema, size_t choice, uint8_t option) {
  return choice < schema.choices.size() && option < schema.choices[choice].options;
}

// [rooms.letters]
bool has_declared_choices(const Schema& schema, const Letter& letter) {
  if (const auto* choose = std::get_if<letters::Choose>(&letter)) {
    return is_option(schema, choose->choice, choose->option);
  }
  const auto* member = std::get_if<Member>(&letter);
  if (member == nullptr) return true;
  for (size_t i = 0; i < member->choices.size(); ++i) {
    if (!is_option(schema, i, member->choices[i])) return false;
  }
  return member->choices.size() == schema.choices.size();
}

}  // namespace

void write_room_packet(Bytes& out, const RoomPacket& packet) {
  out.push_back(number_of(packet));
  write_fields(out, packet);
}

Bytes encode_room_packet(const RoomPacket& packet) {
  Bytes bytes;
  write_room_packet(bytes, packet);
  return bytes;
}

Result<RoomPacket> decode_room_packet(std::span<const uint8_t> bytes) {
  return decode_kind<RoomPacket>(bytes, limits::packet_bytes, "packet");
}

// [rooms.letters]
Bytes encode_letter(const Letter& letter) {
  Bytes bytes{number_of(letter)};
  write_fields(bytes, letter);
  return bytes;
}

// [rooms.letters]
Result<Letter> decode_letter(std::span<const uint8_t> bytes) {
  return decode_kind<Letter>(bytes, limits::letter_bytes, "letter");
}

// [rooms.letters]
Refusal check_letter(const Schema& schema, const Letter& letter, bool is_from_server) {
  if (const auto* envelope = std::get_if<letters::Envelope>(&letter)) {
    const Result<Arguments> values = decode_values(schema, envelope->number, envelope->bytes);
    // [rooms.messages]
    if (!values) return values.error();
    const MessageDef& message = schema.messages[raw(envelope->number)];
    if (is_from_server || message.sender == Sender::anyone) return std::nullopt;
    return Error{ErrorCode::out_of_range,
                 "only the server sends the message \"" + message.name + "\""};
  }
  if (is_one_of<letters::Choose, letters::Ready, ItemRequest>(letter) == is_from_server) {
    return Error{ErrorCode::malformed,
                 "only the other side sends the letter " + std::string(kind_of(letter))};
  }
  if (has_declared_choices(schema, letter)) return std::nullopt;
  return Error{ErrorCode::undeclared, "the game has no such choice or option"};
}

}  // namespace actionnet
