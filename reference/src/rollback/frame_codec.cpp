// [rollback.frame-bits]

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/world/numbered.hpp"
#include "actionnet/internal/world/solver.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

namespace actionnet {
namespace {

constexpr int seat_width = 6;

int width_of(size_t largest) { return static_cast<int>(std::bit_width(largest)); }

Error not_frames() { return {ErrorCode::malformed, "its frames are not written as frames are"}; }

// In a list that is in order of seat.
auto place_of_seat(auto& inputs, Seat seat) {
  return std::partition_point(inputs.begin(), inputs.end(),
                              [seat](const SeatInput& given) { return given.seat < seat; });
}

Input input_in(std::span<const SeatInput> inputs, Seat seat) {
  const auto found = place_of_seat(inputs, seat);
  return found != inputs.end() && found->seat == seat ? found->input : Input{};
}

// A bit for each seat, from the lowest.
uint64_t seats_of(std::span<const SeatInput> inputs) {
  uint64_t seats = 0;
  for (const SeatInput& given : inputs) seats |= uint64_t{1} << (raw(given.seat) - 1);
  return seats;
}

void write_seat_item(BitWriter& out, uint32_t seat_less_one) {
  out.write_flag(true);
  out.write(seat_less_one, seat_width);
}

void write_rare_lists(BitWriter& out, const Frame& frame, uint64_t toggled) {
  for (const std::vector<Seat>* seats : {&frame.leaves, &frame.joins}) {
    for (const Seat seat : *seats) write_seat_item(out, raw(seat) - 1U);
    out.write_flag(false);
  }
  for (; toggled != 0; toggled &= toggled - 1) write_seat_item(out, std::countr_zero(toggled));
  out.write_flag(false);
  for (const Command& command : frame.commands) {
    Bytes bytes;
    write_command(bytes, command);
    out.write_flag(true);
    for (const uint8_t byte : bytes) out.write(byte, 8);
  }
  out.write_flag(false);
}

Seat read_seat(BitReader& in) { return static_cast<Seat>(in.read(seat_width) + 1); }

Result<Command> read_command_bits(BitReader& in, const Schema& schema) {
  const auto kind = static_cast<uint8_t>(in.read(8));
  Bytes data;
  for (uint32_t left = in.read(16); left > 0 && !in.has_overrun(); --left) {
    data.push_back(static_cast<uint8_t>(in.read(8)));
  }
  if (in.has_overrun()) return not_frames();
  return read_command(kind, data, features_of(schema));
}

// [shapes.commands] A command that no reader accepts would end the match for every client.
bool is_readable(const Command& command, const Schema& schema) {
  if (std::holds_alternative<GameCommand>(command)) return true;
  Bytes data;
  std::visit([&](const auto& chosen) { write_value(data, chosen); }, command);
  return data.size() <= UINT16_MAX && read_command(number_of(command), data, features_of(schema));
}

Refusal read_rare_lists(BitReader& in, const Schema& schema, Frame& frame) {
  while (in.read_flag()) frame.leaves.push_back(read_seat(in));
  while (in.read_flag()) frame.joins.push_back(read_seat(in));
  while (in.read_flag()) {
    const Seat seat = read_seat(in);
    const auto place = place_of_seat(frame.inputs, seat);
    if (place != frame.inputs.end() && place->seat == seat) {
      frame.inputs.erase(place);
    } else {
      frame.inputs.insert(place, {seat});
    }
  }
  while (in.read_flag()) {
    const Result<Command> command = read_command_bits(in, schema);
    if (!command) return command.error();
    frame.commands.push_back(*command);
  }
  return std::nullopt;
}

}  // namespace

void write_input(BitWriter& out, const Schema& schema, const Input& before, const Input& input) {
  out.write(input.buttons, static_cast<int>(schema.buttons.size()));
  for (size_t i = 0; i < schema.axes.size(); ++i) {
    const int32_t steps = schema.axes[i].steps;
    out.write_flag(input.axes[i] != before.axes[i]);
    if (input.axes[i] != before.axes[i]) out.write(input.axes[i] + steps, width_of(2 * steps));
  }
}

void read_input(BitReader& in, const Schema& schema, Input& input) {
  input.buttons = in.read(static_cast<int>(schema.buttons.size()));
  for (size_t i = 0; i < schema.axes.size(); ++i) {
    const int32_t steps = schema.axes[i].steps;
    if (!in.read_flag()) continue;
    input.axes[i] =
        static_cast<int16_t>(clamp_to(int64_t{in.read(width_of(2 * steps))} - steps, steps));
  }
}

void canonical_frame(const Schema& schema, const Frame& frame, Frame& canonical) {
  canonical = frame;
  canonical.inputs.clear();
  const auto is_no_seat = [&](Seat seat) { return !has_seat(schema, seat); };
  std::erase_if(canonical.leaves, is_no_seat);
  std::erase_if(canonical.joins, is_no_seat);
  for (const auto& [seat, input] : frame.inputs) {
    if (is_no_seat(seat)) continue;
    auto place = place_of_seat(canonical.inputs, seat);
    if (place == canonical.inputs.end() || place->seat != seat) {
      place = canonical.inputs.insert(place, {seat});
    }
    place->input = clean_input(schema, input);
  }
  // These have no encoding, and would be refused.
  std::erase_if(canonical.commands, [&](const Command& command) {
    if (const auto* routed = std::get_if<SolverCommand>(&command)) {
      return check_solver_command(schema.solvers, *routed).has_value();
    }
    if (!is_readable(command, schema)) return true;  // [shapes.commands]
    const auto* own = std::get_if<GameCommand>(&command);
    return own != nullptr && raw(own->command) >= limits::game_commands;
  });
}

Frame canonical_frame(const Schema& schema, const Frame& frame) {
  Frame canonical;
  canonical_frame(schema, frame, canonical);
  return canonical;
}

void held_inputs(const State& state, std::vector<SeatInput>& held) {
  held.clear();
  for (const Player& player : state.players) held.push_back({player.seat, player.input});
}

void write_frame(BitWriter& out, const Schema& schema, std::span<const SeatInput> previous,
                 const Frame& frame) {
  const uint64_t toggled = seats_of(previous) ^ seats_of(frame.inputs);
  const bool is_rare =
      !frame.leaves.empty() || !frame.joins.empty() || toggled != 0 || !frame.commands.empty();
  out.write_flag(is_rare);
  if (is_rare) write_rare_lists(out, frame, toggled);
  for (uint32_t i = 0; i < frame.inputs.size(); ++i) {
    const Input before = input_in(previous, frame.inputs[i].seat);
    if (frame.inputs[i].input == before) continue;
    out.write_flag(true);
    out.write(i, width_of(frame.inputs.size() - 1));
    write_input(out, schema, before, frame.inputs[i].input);
  }
  out.write_flag(false);
}

Refusal read_frame(BitReader& in, const Schema& schema, Frame& frame) {
  frame.leaves.clear();
  frame.joins.clear();
  frame.commands.clear();
  if (in.read_flag()) {
    if (Refusal refusal = read_rare_lists(in, schema, frame)) return refusal;
  }
  while (in.read_flag()) {
    if (frame.inputs.empty()) return not_frames();
    const uint32_t index = in.read(width_of(frame.inputs.size() - 1));
    if (index >= frame.inputs.size()) return not_frames();
    read_input(in, schema, frame.inputs[index].input);
  }
  return in.has_overrun() ? Refusal(not_frames()) : std::nullopt;
}

Refusal FrameChecker::check(std::span<const uint8_t> bytes, size_t count, const Schema& schema,
                            Frame& frame) {
  BitReader in(bytes);
  again_.clear();
  previous_ = frame.inputs;
  for (; count > 0; --count) {
    if (Refusal refusal = read_frame(in, schema, frame)) return refusal;
    canonical_frame(schema, frame, canonical_);
    write_frame(again_, schema, previous_, canonical_);
    previous_ = canonical_.inputs;
  }
  return again_.matches(bytes) ? std::nullopt : Refusal(not_frames());
}

// [rollback.frame-bits]
Bytes encode_frames(const Schema& schema, std::span<const Frame> frames,
                    std::vector<SeatInput> held) {
  BitWriter out;
  for (const Frame& frame : frames) {
    Frame canonical = canonical_frame(schema, frame);
    write_frame(out, schema, held, canonical);
    held = std::move(canonical.inputs);
  }
  return out.bytes();
}

Result<std::vector<Frame>> decode_frames(const Schema& schema, size_t count,
                                         std::span<const uint8_t> bytes,
                                         const std::vector<SeatInput>& held) {
  Frame frame{.inputs = held};
  if (Refusal refusal = FrameChecker().check(bytes, count, schema, frame)) return *refusal;
  std::vector<Frame> frames;
  frame = {.inputs = held};
  for (BitReader in(bytes); frames.size() < count && !read_frame(in, schema, frame);) {
    frames.push_back(frame);
  }
  return frames;
}

}  // namespace actionnet
