// A datagram, through every decoder that it can reach without a state.

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/rooms/stream.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "fuzzer/random/random_packets.hpp"
#include "targets/properties.hpp"
#include "targets/seeds.hpp"

namespace actionnet::kit::targets {
namespace {

void try_contents(const auto& /*with no bytes of its own*/, const Schema& /*schema*/) {}

void try_contents(const packets::Refusal& refusal, const Schema& /*schema*/) {
  expect(layout_of(schema_with(refusal.layout)).axes == refusal.layout.axes,
         "a layout survives its schema");
}

void try_contents(const packets::Goodbye& goodbye, const Schema& /*schema*/) {
  expect(!check_packet(packets::Goodbye{goodbye.reason, fit_for_goodbye(goodbye.text)}),
         "any text can be made fit for a goodbye");
}

void try_contents(const packets::Inputs& packet, const Schema& schema) {
  InputRun inputs;
  BitWriter bits;
  if (read_inputs(packet.bytes, packet.count, schema, inputs, bits)) return;
  write_inputs(bits, schema, inputs);
  expect(bits.matches(packet.bytes), "inputs encode back to the same bytes");
  for (const Input& input : inputs) expect(clean_input(schema, input) == input, "inputs are clean");
}

void try_contents(const packets::Frames& packet, const Schema& schema) {
  if (schema.max_players < 2) return;
  const std::vector<SeatInput> held{{Seat{1}}, {Seat{2}}};
  const auto frames = decode_frames(schema, packet.count, packet.bytes, held);
  if (!frames) return expect_printable(frames.error().message);
  expect(std::ranges::equal(encode_frames(schema, *frames, held), packet.bytes),
         "frames encode back to the same bytes");
}

void try_contents(const letters::Envelope& envelope, const Schema& schema) {
  const Result<Arguments> values = decode_values(schema, envelope.number, envelope.bytes);
  if (!values) return expect_printable(values.error().message);
  const Result<Bytes> again = encode_values(schema, envelope.number, *values);
  expect(again && *again == envelope.bytes, "a message encodes back to the same bytes");
}

void try_contents(const packets::Note& note, const Schema& schema) {
  try_contents(letters::Envelope{note.peer, note.number, note.bytes}, schema);
}

void try_contents(const packets::Stream& chunk, const Schema& schema) {
  StreamReceiver receiver;
  receiver.take(chunk);
  while (const std::optional<Bytes> bytes = receiver.read()) {
    const Result<Letter> letter = decode_letter(*bytes);
    if (!letter) return expect_printable(letter.error().message);
    expect(encode_letter(*letter) == *bytes, "a letter encodes back to the same bytes");
    for (const bool is_from_server : {false, true}) {
      if (const Refusal refusal = check_letter(schema, *letter, is_from_server)) {
        expect_printable(refusal->message);
      }
    }
    if (const auto* envelope = std::get_if<letters::Envelope>(&*letter)) {
      try_contents(*envelope, schema);
    }
  }
}

void try_decoded(const Bytes& datagram, const auto& decoded, auto encode) {
  if (!decoded) return expect_printable(decoded.error().message);
  expect(encode(*decoded) == datagram, "a packet encodes back to the same bytes");
  for (const Game* game : sample_games()) {
    std::visit([&](const auto& packet) { try_contents(packet, game->schema()); }, *decoded);
  }
}

void run_packet(const Bytes& datagram) {
  try_decoded(datagram, decode_packet(datagram), encode_packet);
  try_decoded(datagram, decode_room_packet(datagram), encode_room_packet);
  expect(!check_packet(packets::Goodbye{{}, fit_for_goodbye(text_of(datagram))}),
         "any bytes can be made fit for a goodbye");
  expect(is_plain(made_plain(text_of(datagram), 48)), "any bytes can be made plain");
}

Bytes in_a_stream(const Bytes& letter) {
  packets::Stream chunk;
  write_value(chunk.bytes, static_cast<uint16_t>(letter.size()));
  write_all(chunk.bytes, letter);
  return encode_room_packet(chunk);
}

Bytes mutate_packet(Rng& rng, const Bytes& input, const Change& change) {
  if (rng.one_in(50)) return rng.one_in(2) ? any_packet(rng) : any_room_packet(rng);
  if (rng.one_in(50)) return in_a_stream(any_letter(rng));
  // A letter's length has to follow its bytes.
  const Result<RoomPacket> packet = decode_room_packet(input);
  const auto* chunk = packet ? std::get_if<packets::Stream>(&*packet) : nullptr;
  const bool is_letter = chunk != nullptr && chunk->bytes.size() > 2 && !rng.one_in(4);
  Bytes changed = is_letter ? Bytes(chunk->bytes.begin() + 2, chunk->bytes.end()) : input;
  change(changed);
  return is_letter ? in_a_stream(changed) : changed;
}

std::vector<Bytes> packet_seeds() {
  std::vector<Bytes> letters = golden_bytes("rooms", "rooms.read_letter");
  for (Bytes& letter : letters) letter = in_a_stream(letter);
  return all_of({golden_bytes("wire", "wire.decode"), golden_bytes("net", "net.advance"),
                 golden_bytes("rooms", "rooms.decode"), golden_bytes("rooms", "net.advance"),
                 letters});
}

}  // namespace

Target packet_target() { return {"packet", 1300, run_packet, mutate_packet, packet_seeds}; }

}  // namespace actionnet::kit::targets
