#include "adapter/layers/wire/wire_operations.hpp"
#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "adapter/handles.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Answer encode_one_packet(const Json& args) {
  Packet packet;
  if (args.size() != 1 || !from_json(args[0], packet)) return bad_request("it takes one packet");
  Hex payload;
  from_json(member(args[0].front(), "bytes"), payload);
  std::visit(
      [&](auto& chosen) {
        if constexpr (requires { chosen.bytes; }) chosen.bytes = {payload.bytes};
      },
      packet);
  if (const Refusal refusal = check_packet(packet)) return bad_request(refusal->message);
  return {to_hex(encode_packet(packet))};
}

Answer decode_one_packet(const Hex& hex) {
  const Result<Packet> packet = decode_packet(hex.bytes);
  return packet ? Answer{to_json(*packet)} : answer_of(packet.error());
}

Answer write_input_run(const Layout& layout, InputRun inputs) {
  if (const Refusal refusal = check_layout(layout).refusal()) return bad_request(refusal->message);
  const Schema schema = schema_with(layout);
  for (Input& input : inputs) input = clean_input(schema, input);
  BitWriter bits;
  write_inputs(bits, schema, inputs);
  return {to_hex(bits.bytes())};
}

Answer read_input_run(const Layout& layout, uint8_t count, const Hex& hex) {
  if (const Refusal refusal = check_layout(layout).refusal()) return bad_request(refusal->message);
  if (count > InputRun::max_size()) return bad_request("a packet has at most 48 inputs");
  InputRun inputs;
  BitWriter scratch;
  const Refusal refusal = read_inputs(hex.bytes, count, schema_with(layout), inputs, scratch);
  return refusal ? answer_of(*refusal) : Answer{to_json(inputs)};
}

std::vector<SeatInput> tidy_inputs(const Game& game, const std::vector<SeatInput>& held) {
  return canonical_frame(game.schema(), {.inputs = held}).inputs;
}

// `function(the baseline, or null)`, if it is a state of a tick that one for `tick` can have.
Answer with_baseline(const Features& features, const Hex& encoded, Tick tick, auto function) {
  if (encoded.bytes.empty()) return function(nullptr);
  const Result<State> baseline = decode_state(encoded.bytes, features);
  if (!baseline) return answer_of(baseline.error());
  const int32_t age = ticks_between(baseline->tick, tick);
  if (age < 1 || age > limits::snapshot_age) return bad_request("an age is from 1 to 65535");
  return function(&*baseline);
}

Answer write_content(const Features& features, const Hex& baseline, const Hex& encoded,
                     const std::vector<TimedEffect>& effects) {
  const Result<State> state = decode_state(encoded.bytes, features);
  if (!state) return answer_of(state.error());
  return with_baseline(features, baseline, state->tick, [&](const State* from) {
    BitWriter bits;
    write_snapshot(bits, from, *state, hash_state(*state), effects, SectionTable(features));
    return Answer{to_hex(bits.bytes())};
  });
}

Answer read_content(const Features& features, const Hex& baseline, Tick tick, const Hex& content) {
  return with_baseline(features, baseline, tick, [&](const State* from) {
    SnapshotReader reader(features);
    if (const Refusal refusal = reader.read(content.bytes, from, tick)) return answer_of(*refusal);
    return Answer{
        {{"state", to_hex(encode_state(reader.state()))},
         {"effects", to_json(std::vector(reader.effects().begin(), reader.effects().end()))}}};
  });
}

void add_wire_operations(Operations& operations, const Games& games) {
  using Held = std::vector<SeatInput>;
  operations["wire.encode"] = encode_one_packet;
  operations["wire.decode"] = taking<Hex>(decode_one_packet);
  operations["wire.expand"] = taking<ShortTick, Tick>(
      [](ShortTick tick, Tick near) { return Answer{raw(expand(tick, near))}; });
  operations["wire.write_inputs"] = taking<Layout, InputRun>(write_input_run);
  operations["wire.read_inputs"] = taking<Layout, uint8_t, Hex>(read_input_run);
  operations["wire.write_frames"] = on_game<Held, std::vector<Frame>>(
      games, [](const Game& game, const Held& held, const std::vector<Frame>& frames) {
        return Answer{to_hex(encode_frames(game.schema(), frames, tidy_inputs(game, held)))};
      });
  operations["wire.read_frames"] = on_game<Held, uint8_t, Hex>(
      games, [](const Game& game, const Held& held, uint8_t count, const Hex& bits) {
        const auto frames =
            decode_frames(game.schema(), count, bits.bytes, tidy_inputs(game, held));
        return frames ? Answer{to_json(*frames)} : answer_of(frames.error());
      });
  add_snapshot_operations(operations, first_solver_revision);
}

}  // namespace

void add_snapshot_operations(Operations& operations, uint8_t revision) {
  operations[operation_for(revision, "wire.write_snapshot")] =
      taking<Hex, Hex, std::vector<TimedEffect>>(
          [revision](const auto&... args) { return write_content({revision}, args...); });
  operations[operation_for(revision, "wire.read_snapshot")] = taking<Hex, Tick, Hex>(
      [revision](const auto&... args) { return read_content({revision}, args...); });
}

Layer wire_layer() {
  const auto add = [](OperationTable& table) {
    add_wire_operations(table.operations, table.games);
  };
  return {.name = "wire", .order = 50, .core = true, .add_operations = add};
}

}  // namespace actionnet::kit
