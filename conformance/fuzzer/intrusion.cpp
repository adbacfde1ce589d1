#include "fuzzer/intrusion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace actionnet::kit {
namespace {

constexpr int intrusions_format = 1;
constexpr int32_t largest_oversize = 60'000;  // Which ENet still carries.

// Mostly a letter in its place in the stream, so that it is read.
Bytes likely_room_packet(Dice& dice, Foothold& foothold) {
  if (dice.one_in(3)) return any_room_packet(dice);
  const Bytes letter = any_letter(dice);
  packets::Stream piece{foothold.stream_offset};
  write_value(piece.bytes, static_cast<uint16_t>(letter.size()));
  write_all(piece.bytes, letter);
  foothold.stream_offset += static_cast<uint32_t>(piece.bytes.size());
  return encode_room_packet(piece);
}

// One packet that does not decode ends a connection, so most are of the kinds that may not.
Abuse any_abuse(Dice& dice) {
  using enum Abuse;
  if (dice.one_in(7)) return dice.pick({malformed, malformed, truncated, oversized});
  return dice.one_in(6) ? replayed : out_of_order;
}

template <class Chosen>
void shift_numbers(Chosen& chosen, int32_t ticks, uint32_t old_challenge, uint32_t challenge) {
  if constexpr (requires { chosen.challenge; }) chosen.challenge += challenge - old_challenge;
  for_each_field(
      [ticks]<class T>(auto /*name*/, T& field) {
        if constexpr (std::is_same_v<T, Tick>) field = tick_after(field, ticks);
        if constexpr (std::is_same_v<T, ShortTick>) {
          field = shorten(tick_after(Tick{raw(field)}, ticks));
        }
      },
      chosen);
}

}  // namespace

BadPacket any_bad_packet(Dice& dice, Foothold& foothold, const std::vector<Bytes>& earlier) {
  const Abuse kind = any_abuse(dice);
  Bytes bytes = foothold.is_in_room && dice.one_in(8)
                    ? likely_room_packet(dice, foothold)
                    : likely_client_packet(dice, foothold.bearings);
  switch (kind) {
    case Abuse::malformed:
      bytes = dice.one_in(3) ? any_packet(dice) : mangled(dice, bytes);
      break;
    case Abuse::truncated:
      bytes.resize(edgy(dice, 0, std::ssize(bytes) - 1));
      break;
    case Abuse::oversized:
      bytes.resize(dice.one_in(30) ? largest_oversize : limits::packet_bytes + edgy(dice, 1, 3000));
      break;
    case Abuse::replayed:
      if (!earlier.empty()) bytes = any_of(dice, earlier);
      break;
    case Abuse::out_of_order:
      break;
  }
  return {0, kind, foothold.bearings.tick, {bytes}};
}

Bytes brought_up_to_date(const BadPacket& packet, uint32_t old_challenge, const Bearings& now) {
  const auto shift = [&](auto& chosen) {
    shift_numbers(chosen, ticks_between(packet.tick, now.tick), old_challenge, now.challenge);
  };
  if (Result<Packet> decoded = decode_packet(packet.bytes.bytes)) {
    std::visit(shift, *decoded);
    return encode_packet(*decoded);
  }
  if (Result<RoomPacket> decoded = decode_room_packet(packet.bytes.bytes)) {
    std::visit(shift, *decoded);
    return encode_room_packet(*decoded);
  }
  return packet.bytes.bytes;
}

std::string format_intrusions(const std::vector<Intrusion>& intrusions) {
  std::string text = dump({{"packets_format", intrusions_format}}) + "\n";
  for (const Intrusion& intrusion : intrusions) text += dump(to_json(intrusion)) + "\n";
  return text;
}

std::vector<Intrusion> read_intrusions(const std::filesystem::path& path) {
  const std::string text = read_text(path);
  const std::vector<std::string_view> lines = lines_of(text);
  const Json header = lines.empty() ? Json{} : parse_json(lines.front()).value_or(Json{});
  int format = 0;
  if (!from_json(member(header, "packets_format"), format)) {
    throw InputError(fmt::format("{}: this is not a file that `fuzz server` saved", path.string()));
  }
  if (format != intrusions_format) {
    throw InputError(path.string() + ": " + about_another_format(format, intrusions_format));
  }
  std::vector<Intrusion> intrusions;
  for (size_t i = 1; i < lines.size(); ++i) {
    if (trimmed(lines[i]).empty()) continue;
    Intrusion& read = intrusions.emplace_back();
    if (!from_json(parse_json(lines[i]).value_or(Json{}), read) || read.stage == Footing::dropped) {
      throw InputError(fmt::format("{}:{}: this line is not a connection with its packets",
                                   path.string(), i + 1));
    }
  }
  std::stable_sort(intrusions.begin(), intrusions.end(),
                   [](const Intrusion& a, const Intrusion& b) { return a.at_us < b.at_us; });
  return intrusions;
}

}  // namespace actionnet::kit
