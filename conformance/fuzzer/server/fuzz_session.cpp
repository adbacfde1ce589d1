#include "fuzzer/server/fuzz_session.hpp"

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
Bytes likely_room_packet(Rng& rng, SessionContext& context) {
  if (rng.one_in(3)) return any_room_packet(rng);
  const Bytes letter = any_letter(rng);
  packets::Stream fragment{context.stream_offset};
  write_value(fragment.bytes, static_cast<uint16_t>(letter.size()));
  write_all(fragment.bytes, letter);
  context.stream_offset += static_cast<uint32_t>(fragment.bytes.size());
  return encode_room_packet(fragment);
}

// One packet that does not decode ends a connection, so most are of the kinds that may not.
PacketFault any_abuse(Rng& rng) {
  using enum PacketFault;
  if (rng.one_in(7)) return rng.pick({malformed, malformed, truncated, oversized});
  return rng.one_in(6) ? replayed : out_of_order;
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

BadPacket any_bad_packet(Rng& rng, SessionContext& context, const std::vector<Bytes>& earlier) {
  const PacketFault kind = any_abuse(rng);
  Bytes bytes = context.is_in_room && rng.one_in(8)
                    ? likely_room_packet(rng, context)
                    : likely_client_packet(rng, context.server_facts);
  switch (kind) {
    case PacketFault::malformed:
      bytes = rng.one_in(3) ? any_packet(rng) : mangled(rng, bytes);
      break;
    case PacketFault::truncated:
      bytes.resize(edgy(rng, 0, std::ssize(bytes) - 1));
      break;
    case PacketFault::oversized:
      bytes.resize(rng.one_in(30) ? largest_oversize : limits::packet_bytes + edgy(rng, 1, 3000));
      break;
    case PacketFault::replayed:
      if (!earlier.empty()) bytes = any_of(rng, earlier);
      break;
    case PacketFault::out_of_order:
      break;
  }
  return {0, kind, context.server_facts.tick, {bytes}};
}

Bytes brought_up_to_date(const BadPacket& packet, uint32_t old_challenge, const ServerFacts& now) {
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

std::string format_fuzz_sessions(const std::vector<FuzzSession>& sessions) {
  std::string text = dump({{"packets_format", intrusions_format}}) + "\n";
  for (const FuzzSession& session : sessions) text += dump(to_json(session)) + "\n";
  return text;
}

std::vector<FuzzSession> read_fuzz_sessions(const std::filesystem::path& path) {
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
  std::vector<FuzzSession> sessions;
  for (size_t i = 1; i < lines.size(); ++i) {
    if (trimmed(lines[i]).empty()) continue;
    FuzzSession& read = sessions.emplace_back();
    if (!from_json(parse_json(lines[i]).value_or(Json{}), read) ||
        read.stage == PeerStage::dropped) {
      throw InputError(fmt::format("{}:{}: this line is not a connection with its packets",
                                   path.string(), i + 1));
    }
  }
  std::stable_sort(sessions.begin(), sessions.end(),
                   [](const FuzzSession& a, const FuzzSession& b) { return a.at_us < b.at_us; });
  return sessions;
}

}  // namespace actionnet::kit
