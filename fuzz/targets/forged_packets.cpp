#include "targets/forged_packets.hpp"

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "generator/random/random_frames.hpp"

namespace actionnet::kit::targets {
namespace {

Tick tick_near(Rng& rng, Tick tick) {
  return tick_after(tick, rng.one_in(4) ? edgy(rng, -(1 << 21), 1 << 21) : rng.between(-2, 9));
}

Frame wild_frame(Rng& rng, const Schema& schema, const State& state) {
  Frame frame = random_frame(rng, state);
  while (rng.one_in(2)) frame.commands.push_back(wild_command(rng, schema, state));
  return frame;
}

std::vector<Bytes> forge_snapshot(Rng& rng, const Game& game, const State& from) {
  WorldManager world(game, from);
  world.step(wild_frame(rng, game.schema(), from));
  State state = world.state();
  state.tick = tick_near(rng, state.tick);
  if (rng.one_in(10)) state.world.settings.tick_rate = limits::tick_rate;
  const int32_t age = ticks_between(from.tick, state.tick);
  const bool is_whole = age < 1 || age > limits::snapshot_age || rng.one_in(2);
  std::vector<TimedEffect> effects;
  while (rng.one_in(3)) {
    effects.push_back({tick_near(rng, state.tick), RandomRecords(rng).make<Effect>()});
  }
  BitWriter content;
  write_snapshot(content, is_whole ? nullptr : &from, state,
                 hash_state(state) + (rng.one_in(8) ? 1 : 0), effects,
                 SectionTable(features_of(game.schema())));

  const std::span<const uint8_t> bytes = content.bytes();
  const auto count = static_cast<uint16_t>(div_ceil(std::ssize(bytes), limits::fragment_bytes));
  std::vector<Bytes> chunks;
  for (uint16_t index = 0; index < count; ++index) {
    const std::span<const uint8_t> rest = bytes.subspan(index * limits::fragment_bytes);
    chunks.push_back(encode_packet(
        packets::Snapshot{state.tick, static_cast<uint16_t>(is_whole ? 0 : age), index, count,
                          rest.first(std::min(rest.size(), limits::fragment_bytes))}));
  }
  return chunks;
}

Bytes forge_stray_fragment(Rng& rng, Tick near) {
  const Bytes bytes(limits::fragment_bytes);
  const auto count = static_cast<uint16_t>(edgy(rng, 2, limits::fragments));
  return encode_packet(packets::Snapshot{tick_near(rng, near), rng.pick<uint16_t>({0, 0, 2}),
                                         static_cast<uint16_t>(edgy(rng, 0, count - 1)), count,
                                         Payload(bytes)});
}

Bytes forge_frames(Rng& rng, const Schema& schema, const State& ghost) {
  std::vector<SeatInput> held;
  held_inputs(ghost, held);
  std::vector<Frame> frames(rng.pick({1, 1, 3, 40}));
  frames.front() = wild_frame(rng, schema, ghost);
  const Bytes bytes = encode_frames(schema, frames, held);
  return encode_packet(
      packets::Frames{shorten(ghost.tick), static_cast<uint8_t>(frames.size()), Payload(bytes)});
}

Bytes forge_pong(Rng& rng, const ServerFacts& server_facts, Tick tick) {
  auto pong = RandomRecords(rng).make<packets::Pong>();
  pong.heard = static_cast<uint16_t>(server_facts.sequence - rng.between(0, 3));
  if (!rng.one_in(4)) pong.tick = tick_near(rng, tick);
  return encode_packet(pong);
}

Bytes forge_room_packet(Rng& rng) {
  if (rng.one_in(2)) return any_room_packet(rng);
  // The messages of the sample games are short, and their numbers small.
  packets::Note note{static_cast<uint32_t>(rng.between(0, 70)),
                     rng.pick({Identity::server, Identity::everyone, Identity{2}}),
                     static_cast<MessageId>(rng.between(0, 3))};
  note.bytes.resize(rng.pick({2, 8, 11}));
  return encode_room_packet(note);
}

}  // namespace

Command wild_command(Rng& rng, const Schema& schema, const State& state) {
  const auto some = [&](const auto& list) { return rng.between(0, narrow(std::ssize(list))); };
  const auto number = [&] {
    return rng.one_in(2) ? rng.between(0, 9) : edgy32(rng, INT32_MIN, INT32_MAX);
  };
  if (rng.one_in(3)) return random_command(rng, state);
  if (rng.one_in(2)) {
    return SetVariable{static_cast<uint16_t>(some(schema.variables)),
                       static_cast<uint32_t>(rng.pick({0, 1, 2, rng.between(5, 20)})), number()};
  }
  if (rng.one_in(2)) {
    Body body = extreme_body(rng, rng.pick({Vec2{}, Vec2{limits::position, -limits::position}}));
    body.id = static_cast<BodyId>(rng.between(5, 20));
    body.blueprint = static_cast<BlueprintId>(some(schema.blueprints));
    return rng.one_in(2) ? Command(Spawn{body}) : SetBody{body};
  }
  GameCommand command{static_cast<CommandId>(some(schema.commands))};
  while (raw(command.command) < schema.commands.size() &&
         command.args.size() < schema.commands[raw(command.command)].arguments) {
    command.args.push_back(number());
  }
  return command;
}

Bytes forge_for_server(Rng& rng, ServerFacts& server_facts) {
  switch (rng.between(1, 12)) {
    case 1:
      return encode_packet(
          packets::Hello{.features = rooms_extension.bit, .schema = server_facts.schema});
    case 2:
      return encode_room_packet(packets::Join{.challenge = server_facts.challenge,
                                              .identity = static_cast<Identity>(rng.between(-2, 4)),
                                              .is_spectator = rng.one_in(3)});
    case 3:
      return forge_room_packet(rng);
    default:
      return likely_client_packet(rng, server_facts);
  }
}

std::vector<Bytes> forge_for_client(Rng& rng, const Game& game, const State& served,
                                    const Predictor* client, const ServerFacts& server_facts) {
  const State& ghost = client != nullptr ? client->ghost() : served;
  switch (rng.between(1, 10)) {
    case 1:
      return {any_packet(rng)};
    case 2:
      return {forge_room_packet(rng)};
    case 3:
      return {encode_packet(packets::Hash{Tick{raw(tick_near(rng, ghost.tick)) / 32 * 32}, 1})};
    case 4:
      return {forge_stray_fragment(rng, ghost.tick)};
    case 5:
    case 6:
      return {forge_pong(rng, server_facts, served.tick)};
    case 7:
    case 8:
      return {forge_frames(rng, game.schema(), ghost)};
    default:
      return forge_snapshot(rng, game, ghost);
  }
}

}  // namespace actionnet::kit::targets
