#include "runner/judging/packet_facts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "actionnet/internal/net/links/stamp.hpp"
#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/rooms/room_game.hpp"
#include "actionnet/world/world_manager.hpp"

namespace actionnet::kit {
namespace {

Error against_nothing(Tick tick) {
  return {ErrorCode::wrong_tick,
          fmt::format("it is written against tick {}, which this peer was never sent", raw(tick))};
}

Json frame_fact(const Frame& frame, const State& after) {
  std::vector<Seat> repeats;
  for (const Player& player : after.players) {
    const auto is_its = [&](const SeatInput& given) { return given.seat == player.seat; };
    if (std::none_of(frame.inputs.begin(), frame.inputs.end(), is_its)) {
      repeats.push_back(player.seat);
    }
  }
  return {{"frame",
           {{"tick", raw(after.tick)},
            {"hash", hash_text(hash_state(after))},
            {"leaves", to_json(frame.leaves)},
            {"joins", to_json(frame.joins)},
            {"repeats", to_json(repeats)},
            {"commands", frame.commands.size()}}}};
}

}  // namespace

Refusal PacketTracker::hear(PeerId to, std::span<const uint8_t> bytes, std::vector<Json>& facts) {
  std::vector<Json> found;
  const size_t size = bytes.size();
  const std::optional<Stamp> stamp = has_stamps_ ? take_stamp(bytes) : std::nullopt;
  Refusal refusal;
  if (stamp && bytes.empty()) {
    found.push_back(Json::object());
  } else if (room_game_of(*game_) != nullptr && rooms_extension.has_packet(bytes)) {
    refusal = hear_room_packet(streams_[to], bytes, found);
  } else {
    refusal = hear_packet(streams_[to], bytes, found);
  }
  if (has_stamps_ && !found.empty()) {
    Json stamped{{"stamp", to_json(stamp)}};
    stamped.update(found.front());
    found.front() = stamped;
  }
  found.push_back({{"packet", {{"size", size}}}});
  for (const Json& fact : found) facts.emplace_back(Json{{"peer", raw(to)}}).update(fact);
  return refusal;
}

Refusal PacketTracker::hear_room_packet(Stream& stream, std::span<const uint8_t> bytes,
                                        std::vector<Json>& found) const {
  const Result<RoomPacket> packet = decode_room_packet(bytes);
  if (!packet) return packet.error();
  if (is_server_ && std::holds_alternative<packets::Join>(*packet)) {
    return Error{ErrorCode::malformed, "only the other side sends join"};
  }
  found.push_back(to_json(*packet));
  if (const auto* fragment = std::get_if<packets::Stream>(&*packet)) stream.letters.take(*fragment);
  while (const std::optional<Bytes> next = stream.letters.read()) {
    const Result<Letter> letter = decode_letter(*next);
    if (!letter) return letter.error();
    if (Refusal refusal = check_letter(game_->schema(), *letter, is_server_)) return refusal;
    found.push_back(to_json(*letter));
  }
  return std::nullopt;
}

Refusal PacketTracker::hear_packet(Stream& stream, std::span<const uint8_t> bytes,
                                   std::vector<Json>& found) {
  const Result<Packet> packet = decode_packet(bytes);
  if (!packet) return packet.error();
  if (!(is_server_ ? may_come_from_server(*packet) : may_come_from_client(*packet))) {
    return Error{ErrorCode::malformed,
                 fmt::format("only the other side sends {}", kind_of(*packet))};
  }
  found.push_back(to_json(*packet));
  Refusal refusal;
  std::visit(
      [&](const auto& chosen) {
        if constexpr (requires { this->follow(stream, chosen, found); }) {
          refusal = this->follow(stream, chosen, found);
        }
      },
      *packet);
  if (refusal) refusal->message = fmt::format("{} packet: {}", kind_of(*packet), refusal->message);
  return refusal;
}

void PacketTracker::keep(Stream& stream, const State& state, const Frame* frame) const {
  // Longer than any peer may be silent, at any tick rate.
  constexpr int32_t remembered_ticks = 4096;
  stream.states[raw(state.tick)] = state;
  stream.latest = state.tick;
  stream.states.erase(raw(tick_after(state.tick, -remembered_ticks)));
  if (on_state) on_state(state, frame);
}

Refusal PacketTracker::follow(Stream& stream, const packets::Snapshot& fragment,
                              std::vector<Json>& found) const {
  const auto content = stream.assembler.add(fragment).content;
  if (!content) return std::nullopt;
  const Tick from = tick_after(fragment.tick, -fragment.age);
  const auto baseline = stream.states.find(raw(from));
  if (fragment.age > 0 && baseline == stream.states.end()) return against_nothing(from);
  SnapshotReader reader(features_of(game_->schema()));
  if (Refusal refusal =
          reader.read(*content, fragment.age > 0 ? &baseline->second : nullptr, fragment.tick)) {
    return refusal;
  }
  if (Refusal refusal = check_fit(game_->schema(), reader.state())) return refusal;
  keep(stream, reader.state(), nullptr);
  found.push_back(
      {{"state",
        {{"tick", raw(fragment.tick)},
         {"baseline", fragment.age > 0 ? Json(raw(from)) : Json("none")},
         {"hash", hash_text(hash_state(reader.state()))},
         {"effects", to_json(std::vector(reader.effects().begin(), reader.effects().end()))}}}});
  return std::nullopt;
}

Refusal PacketTracker::follow(Stream& stream, const packets::Frames& frames,
                              std::vector<Json>& found) const {
  const Tick base = expand(frames.base, stream.latest);
  if (!stream.states.contains(raw(base))) return against_nothing(base);
  WorldManager world(*game_, stream.states.at(raw(base)));
  std::vector<SeatInput> held;
  held_inputs(world.state(), held);
  const Result<std::vector<Frame>> run =
      decode_frames(game_->schema(), frames.count, frames.bytes, held);
  if (!run) return run.error();
  for (const Frame& frame : *run) {
    world.step(frame);
    keep(stream, world.state(), &frame);
    found.push_back(frame_fact(frame, world.state()));
  }
  return std::nullopt;
}

Refusal PacketTracker::follow(Stream& /*stream*/, const packets::Inputs& inputs,
                              std::vector<Json>& found) {
  InputRun run;
  BitWriter scratch;
  if (Refusal refusal = read_inputs(inputs.bytes, inputs.count, game_->schema(), run, scratch)) {
    return refusal;
  }
  auto tick = static_cast<uint16_t>(raw(inputs.last) - inputs.count);
  for (const Input& input : run) {
    if (inputs_.try_emplace(++tick, input).first->second != input) {
      return Error{ErrorCode::desync,
                   fmt::format("its input for tick {} is not the one that it sent before", tick)};
    }
    found.push_back({{"input", {{"tick", tick}, {"input", to_json(input)}}}});
  }
  return std::nullopt;
}

}  // namespace actionnet::kit
