// The wire layer's cases on packets, short ticks, inputs and frames.

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {
namespace {

// The tail of it, so that payloads differ.
Payload filler(size_t size) {
  static const Bytes bytes = [] {
    Bytes counted(limits::packet_bytes);
    for (size_t i = 0; i < counted.size(); ++i) counted[i] = static_cast<uint8_t>(1 + i % 255);
    return counted;
  }();
  return std::span(bytes).last(size);
}

Layout widest_layout() {
  Layout layout{240, 64, 32};
  for (const int steps : {1, 2, 3, 4, 127, 128, 16'384, INT16_MAX}) {
    layout.axes.push_back(static_cast<int16_t>(steps));
  }
  return layout;
}

// One or more of each kind, with the high bit of each field set somewhere.
std::vector<Packet> valid_packets() {
  using namespace packets;
  constexpr Tick tick{0xF1E2D3C4};
  constexpr ShortTick short_tick{0xFEDC};
  return {
      Hello{.schema = 0x1B009D33},
      Hello{2, 0x8001, 0x80000001, UINT32_MAX, filler(200)},
      Welcome{1, 0, 0xDEADBEEF, Replication::state, 2},
      Welcome{UINT16_MAX, 0x80000002, 0, Replication::inputs, 255},
      packets::Refusal{Reason::other_game, 1, 1, "drill", 0x1B009D33, layout_of(drill().schema())},
      packets::Refusal{Reason::full, 3, 40'000, std::string(62, 'g') + "é", UINT32_MAX,
                       widest_layout()},
      packets::Refusal{Reason::other_version, 1, 1, "", 0, {20}},
      Ping{0x8102},
      Pong{0xFFFE, 0x8001, tick, 255, 128, 200, 0x9ABC},
      packets::Spawn{0x80000003},
      Spawned{Seat{64}},
      Spawned{Seat::none},
      Inputs{0x8003, short_tick, ShortTick{1}, 48, filler(6)},
      Inputs{},
      Snapshot{tick, 0x8004, 0, 1, filler(1)},
      Snapshot{tick, 0, 8190, 8192, filler(limits::fragment_bytes)},
      Snapshot{tick, 1, 1, 2, filler(limits::fragment_bytes)},
      Progress{tick, 0x8005, 8192},
      Progress{tick},
      Progress{tick, 0, 3, filler(limits::progress_bytes)},
      packets::Frames{short_tick, 255, filler(limits::packet_bytes - 4)},
      packets::Frames{short_tick, 1, filler(1)},
      Hash{tick, 0x89ABCDEF},
      Resync{tick},
      Goodbye{Reason::kicked, "Zoë said \"<b>no</b>\" \\ ⚽"},
      Goodbye{Reason::kicked, "\xEF\xBB\xBF is a byte-order mark, which some decoders drop"},
      Goodbye{Reason::misbehaved, std::string(255, '~')}};
}

// Each has one field past its range.
std::vector<Packet> packets_out_of_range() {
  using namespace packets;
  static const Bytes ends_in_zero{1, 0};
  const auto refusing = [](std::string name, const Layout& layout) {
    return packets::Refusal{.game = std::move(name), .layout = layout};
  };
  return {Hello{0, 1},
          Hello{2, 1},
          Hello{.bytes = filler(82)},
          Welcome{0},
          Welcome{.interval = 0},
          packets::Refusal{.lowest = 0},
          packets::Refusal{.lowest = 2},
          refusing(std::string(65, 'g'), {}),
          refusing("a\tb", {}),
          refusing("a\x7f", {}),
          refusing("a", {19}),
          refusing("a", {241}),
          refusing("a", {60, 65}),
          refusing("a", {60, 1, 33}),
          refusing("a", {60, 1, 0, {int16_t{0}}}),
          refusing("a", {60, 1, 0, {int16_t{5}, int16_t{-1}}}),
          Spawned{Seat{65}},
          Spawned{Seat{255}},
          Inputs{.count = 49},
          Inputs{.count = 255},
          Snapshot{.count = 0, .bytes = filler(1)},
          Snapshot{.index = 8192, .count = 8193, .bytes = filler(1)},
          Snapshot{.index = 2, .count = 2, .bytes = filler(limits::fragment_bytes)},
          Snapshot{},
          Snapshot{.count = 2, .bytes = filler(limits::fragment_bytes - 1)},
          Snapshot{.bytes = filler(limits::fragment_bytes + 1)},
          Progress{.have = 8193},
          Progress{.bytes = filler(33)},
          Progress{.bytes = {ends_in_zero}},
          packets::Frames{.count = 0},
          Goodbye{{}, "two\nlines"},
          Goodbye{{}, "\x1f"},
          Goodbye{{}, "\x7f"}};
}

void ask_to_decode(Recorder& recorder, const Bytes& bytes) {
  recorder.begin_case("wire.decode", Hex{bytes});
}

Bytes with_byte(const Packet& packet, size_t index, uint8_t byte) {
  Bytes bytes = encode_packet(packet);
  bytes.at(index) = byte;
  return bytes;
}

void add_valid_packets(Recorder& recorder) {
  recorder.begin_group(
      "packet/valid",
      "Each kind both ways, with high bits that a signed or narrow field would lose.",
      {"wire.packet", "wire.hello"});
  std::vector<Packet> packets = valid_packets();
  for (uint8_t reason = 0; reason < names_of(Reason{}).size(); ++reason) {
    packets.emplace_back(packets::Goodbye{Reason{reason}});
  }
  for (const Packet& packet : packets) {
    recorder.begin_case("wire.encode", packet);
    recorder.step("wire.decode", Hex{encode_packet(packet)});
  }
}

void add_bad_packets(Recorder& recorder) {
  recorder.begin_group(
      "packet/lengths",
      "A packet that is cut short at any byte, or has one too many, is never read past its end.",
      {"wire.decoding"});
  size_t last_kind = SIZE_MAX;
  for (const Packet& packet : valid_packets()) {
    if (std::exchange(last_kind, packet.index()) == packet.index()) continue;
    Bytes bytes = encode_packet(packet);
    for (size_t size = 1; size < std::min<size_t>(bytes.size(), 26); ++size) {
      ask_to_decode(recorder, {bytes.data(), bytes.data() + size});
    }
    bytes.push_back(1);
    ask_to_decode(recorder, bytes);
  }
  for (const size_t size : {size_t{0}, limits::packet_bytes + 1}) {
    for (const uint8_t kind : Bytes{11, 200}) ask_to_decode(recorder, Bytes(size, kind));
  }

  recorder.begin_group("packet/forms",
                       "Unknown kinds, a wrong magic, names that no number has, and a count that "
                       "is not to be believed.",
                       {"wire.decoding"});
  for (const uint8_t kind : Bytes{0, 15, 128, 255}) ask_to_decode(recorder, {kind, 0, 0});
  for (size_t letter = 1; letter <= 4; ++letter) {
    ask_to_decode(recorder, with_byte(packets::Hello{}, letter, 'a'));
  }
  ask_to_decode(recorder, with_byte(packets::Welcome{}, 11, 2));
  ask_to_decode(recorder, with_byte(packets::Welcome{0}, 11, 2));
  ask_to_decode(recorder, with_byte(packets::Refusal{}, 1, 10));
  ask_to_decode(recorder, with_byte(packets::Goodbye{}, 1, 10));
  ask_to_decode(recorder, with_byte(packets::Goodbye{{}, "abc"}, 2, 255));
  Bytes nine_axes = with_byte(packets::Refusal{}, 14, 9);
  nine_axes.resize(nine_axes.size() + 18, 1);
  ask_to_decode(recorder, nine_axes);

  recorder.begin_group("packet/ranges", "Each field just past its range.", {"wire.decoding"});
  for (const Packet& packet : packets_out_of_range()) {
    ask_to_decode(recorder, encode_packet(packet));
  }
}

void add_packets(Recorder& recorder) {
  add_valid_packets(recorder);
  add_bad_packets(recorder);
  recorder.begin_group("short-ticks",
                       "The nearest tick, across the wraps of 16 and 32 bits; a tie goes back.",
                       {"wire.short-ticks"});
  for (const uint32_t near : {0U, 65'535U, 0x1234'8000U, 0x7FFF'FFFFU, UINT32_MAX}) {
    for (const int32_t distance : {-32'768, -1, 0, 1, 32'767}) {
      recorder.begin_case("wire.expand", shorten(tick_after(Tick{near}, distance)), Tick{near});
    }
  }
}

InputRun random_run(Rng& rng, const Layout& layout, int32_t count) {
  InputRun run;
  for (Input input; count > 0; --count) {
    if (rng.one_in(3)) input.buttons = next_random(rng.random);
    for (size_t i = 0; i < layout.axes.size(); ++i) {
      if (rng.one_in(5)) {
        input.axes[i] = static_cast<int16_t>(rng.extreme(-layout.axes[i], layout.axes[i]));
      }
    }
    run.push_back(clean_input(schema_with(layout), input));
  }
  return run;
}

Hex hex_in(const Answer& answer) {
  Hex hex;
  from_json(answer.ok, hex);
  return hex;
}

void add_input_runs(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "inputs/runs", "Each input against the one before, for layouts from none to the widest.",
      {"wire.inputs"});
  const Layout plain = layout_of(drill().schema());
  for (const Layout& layout : {Layout{}, Layout{60, 1, 1}, plain, widest_layout()}) {
    for (const int32_t count : {0, 1, 9, 48}) {
      const Hex bits =
          hex_in(recorder.begin_case("wire.write_inputs", layout, random_run(rng, layout, count)));
      recorder.step("wire.read_inputs", layout, count, bits);
    }
  }
  recorder.begin_group("inputs/one-encoding",
                       "Missing and spare bytes, padding that is not 0, a change that is none, and "
                       "an axis past its range.",
                       {"wire.inputs"});
  for (const auto& [count, bytes] : std::vector<std::pair<int, Bytes>>{{1, {}},
                                                                       {9, {0}},
                                                                       {0, {0}},
                                                                       {1, {0, 0}},
                                                                       {1, {2}},
                                                                       {1, {0x01}},
                                                                       {1, {0x71}},
                                                                       {1, {0xF1}},
                                                                       {1, {0xD1}},
                                                                       {1, {0x99, 0x0C}},
                                                                       {2, {0x63, 0x00}}}) {
    recorder.begin_case("wire.read_inputs", plain, count, Hex{bytes});
  }
}

void add_frame_runs(Recorder& recorder) {
  Rng rng = recorder.begin_group("frames/held",
                                 "The first frame is written against the players' inputs, so one "
                                 "who is left out of it costs a seat's number.",
                                 {"wire.frames"});
  const std::vector<SeatInput> held{{one, {1, {40, -3}}}, {two, {}}, {Seat{4}, {2}}};
  const Frame same{.inputs = held};
  const Frame without_two{.inputs = {held[0], held[2]}};
  std::vector<Frames> runs{
      {same},
      {Frame{}},
      {without_two, without_two, same},
      {Frame{.leaves = {one}, .inputs = {held[2]}}, Frame{.joins = {one}, .inputs = {held[0]}}}};
  for (int i = 0; i < 4; ++i) runs.push_back(random_frames(rng, two_players(), 6));
  for (const Frames& run : runs) {
    const Hex bits = hex_in(recorder.begin_case("wire.write_frames", drill_id(), held, run));
    recorder.step("wire.read_frames", drill_id(), held, run.size(), bits);
  }
  recorder.begin_group("frames/malformed",
                       "Bits that are frames only against other inputs, or of another count.",
                       {"wire.frames"});
  const Hex bits{encode_frames(drill().schema(), Frames{holding(two, drill().fire)}, held)};
  recorder.begin_case("wire.read_frames", drill_id(),
                      std::vector<SeatInput>{held[0], {two, {1}}, held[2]}, 1, bits);
  recorder.begin_case("wire.read_frames", drill_id(), held, 9, bits);
  recorder.begin_case("wire.read_frames", drill_id(), held, 1, Hex{{0, 0}});
}

}  // namespace

void add_packet_cases(VectorFiles& files) {
  add_files(files, "wire",
            {{"packets", add_packets}, {"inputs", add_input_runs}, {"frames", add_frame_runs}});
}

}  // namespace actionnet::kit
