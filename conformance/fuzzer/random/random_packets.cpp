#include "fuzzer/random/random_packets.hpp"

#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/wire/input_run.hpp"

namespace actionnet::kit {
namespace {

// It keeps to one kind, so that those with narrow ranges are as common as the rest.
template <class Tagged>
Bytes mostly_valid(Rng& rng, auto encode, auto decode) {
  RandomRecords records(rng);
  auto tagged = records.make<Tagged>();
  Bytes bytes = encode(tagged);
  for (int left = rng.one_in(4) ? 0 : 200; left > 0 && !decode(bytes); --left) {
    std::visit([&](auto& chosen) { records.fill(chosen); }, tagged);
    bytes = encode(tagged);
  }
  return bytes;
}

Tick recent_tick(Rng& rng, const ServerFacts& server_facts) {
  if (rng.one_in(40)) return tick_after(server_facts.tick, rng.pick({1, 2, 50, 40'000}));
  return tick_after(server_facts.tick, -rng.between(0, rng.one_in(6) ? 300 : 8));
}

uint16_t next_sequence(Rng& rng, ServerFacts& server_facts) {
  const int32_t gap = rng.one_in(6) ? edgy32(rng, INT16_MIN, INT16_MAX) : 1;
  return server_facts.sequence = static_cast<uint16_t>(server_facts.sequence + gap);
}

Bytes likely_inputs(Rng& rng, ServerFacts& server_facts) {
  const Schema layout = schema_with(server_facts.layout);
  InputRun inputs;
  for (int left = rng.pick({0, 1, 1, 3, 8, 48}); left > 0; --left) {
    inputs.push_back(any_input(rng, layout));
  }
  BitWriter bits;
  write_inputs(bits, layout, inputs);
  const int32_t lead = rng.one_in(8) ? rng.between(115, 125) : rng.between(-3, 9);
  return encode_packet(packets::Inputs{next_sequence(rng, server_facts),
                                       shorten(recent_tick(rng, server_facts)),
                                       shorten(tick_after(server_facts.tick, lead)),
                                       static_cast<uint8_t>(inputs.size()),
                                       {bits.bytes()}});
}

}  // namespace

Bytes any_packet(Rng& rng) {
  return mostly_valid<Packet>(rng, encode_packet,
                              [](const Bytes& bytes) { return decode_packet(bytes); });
}

Bytes any_room_packet(Rng& rng) {
  return mostly_valid<RoomPacket>(rng, encode_room_packet, decode_room_packet);
}

Bytes any_letter(Rng& rng) { return mostly_valid<Letter>(rng, encode_letter, decode_letter); }

Input any_input(Rng& rng, const Schema& layout) {
  Input input{rng.one_in(3) ? 0 : next_random(rng.random)};
  for (size_t i = 0; i < layout.axes.size(); ++i) {
    input.axes[i] = static_cast<int16_t>(edgy(rng, -layout.axes[i].steps, layout.axes[i].steps));
  }
  return clean_input(layout, input);
}

Bytes likely_client_packet(Rng& rng, ServerFacts& server_facts) {
  using namespace packets;
  switch (rng.between(1, 14)) {
    case 1:
      return encode_packet(
          Hello{.features = rng.pick({0U, 0U, 2U}), .schema = server_facts.schema});
    case 2:
      return encode_packet(packets::Spawn{server_facts.challenge + rng.pick({0, 0, 1})});
    case 3:
      return encode_packet(Ping{next_sequence(rng, server_facts)});
    case 4:
      return encode_packet(Pong{next_sequence(rng, server_facts),
                                static_cast<uint16_t>(rng.between(0, 9)),
                                tick_after(server_facts.tick, edgy(rng, INT32_MIN, INT32_MAX))});
    case 5:
    case 6:
      return encode_packet(Progress{recent_tick(rng, server_facts),
                                    rng.pick<uint16_t>({0, 0, 0, 2}),
                                    static_cast<uint16_t>(edgy(rng, 0, limits::fragments))});
    case 7:
      return encode_packet(Resync{recent_tick(rng, server_facts)});
    case 8:
      return rng.one_in(6) ? encode_packet(Goodbye{}) : likely_inputs(rng, server_facts);
    default:
      return likely_inputs(rng, server_facts);
  }
}

}  // namespace actionnet::kit
