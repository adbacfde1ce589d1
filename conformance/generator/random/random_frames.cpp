#include "generator/random/random_frames.hpp"

#include "actionnet/world/world_manager.hpp"

namespace actionnet::kit {
namespace {

Seat any_seat(Rng& rng) {
  return static_cast<Seat>(rng.one_in(12) ? rng.pick({0, 5, 64, 65, 255}) : rng.between(1, 4));
}

BodyId any_body(Rng& rng, const State& state) {
  const std::vector<Body> movers = all_movers(state.world);
  if (movers.empty() || rng.one_in(6)) {
    return BodyId{raw(state.world.next_id) - rng.between(0, 5)};
  }
  return movers[rng.between(1, static_cast<int32_t>(movers.size())) - 1].id;
}

Vec2 any_spot(Rng& rng) { return px(200, 150) + rng.within(px(130)); }

}  // namespace

const Drill& drill() {
  static const Drill game;
  return game;
}

State two_players(Tick tick) {
  WorldManager world(drill(), *start_match(drill(), 1));
  world.step({.joins = {one, two}});
  State state = world.state();
  state.tick = tick;
  return state;
}

Input random_input(Rng& rng) {
  Input input{static_cast<uint32_t>(rng.pick({0, 0, 1, 1, 2, 3, -1}))};
  input.axes[0] = static_cast<int16_t>(rng.between(-110, 110));
  input.axes[1] = static_cast<int16_t>(rng.between(-4, 4));
  if (rng.one_in(10)) input.axes[7] = INT16_MIN;
  return input;
}

Command random_command(Rng& rng, const State& state) {
  const BodyId id = any_body(rng, state);
  const Seat seat = any_seat(rng);
  switch (rng.between(1, 11)) {
    case 1:
      return Spawn{{.shape = rng.shape(px(3), px(12)), .position = any_spot(rng)}};
    case 2:
      return Despawn{id};
    case 3:
      return SetBody{{.id = id, .owner = seat, .shape = ball(9), .position = any_spot(rng)}};
    case 4:
      return Teleport{id, any_spot(rng), rng.angle()};
    case 5:
      return SetVelocity{id, rng.within(px(300)), rng.between(-99'999, 99'999)};
    case 6:
      return Impulse{id, {widen(rng.within(px(200))), rng.within(px(5))}};
    case 7:
      return Force{id, {widen(rng.within(px(900))), {}, rng.between(-9999, 9999)}};
    case 8:
      return Configure{
          {.solver = first_solver_revision, .gravity = rng.within(px(60)), .size = px(400, 300)}};
    case 9:
      return SpawnBlueprint{static_cast<BlueprintId>(rng.between(0, 5)), seat, any_spot(rng),
                            rng.angle()};
    case 10:
      return SetVariable{static_cast<uint16_t>(rng.between(0, 5)),
                         rng.pick<uint32_t>({0, raw(seat), raw(id)}),
                         rng.pick({0, 3, -3, INT32_MAX, INT32_MIN})};
    default:
      return GameCommand{static_cast<CommandId>(rng.pick({0, 0, 0, 1, 200})),
                         {raw(seat), rng.between(-5, 5)}};
  }
}

Frame random_frame(Rng& rng, const State& state) {
  Frame frame;
  while (rng.one_in(25)) frame.leaves.push_back(any_seat(rng));
  while (rng.one_in(6)) frame.joins.push_back(any_seat(rng));
  while (rng.one_in(2)) frame.inputs.push_back({any_seat(rng), random_input(rng)});
  while (rng.one_in(6)) frame.commands.push_back(random_command(rng, state));
  return frame;
}

std::vector<Frame> random_frames(Rng& rng, const State& start, size_t count) {
  WorldManager world(drill(), start);
  std::vector<Frame> frames;
  while (frames.size() < count) world.step(frames.emplace_back(random_frame(rng, world.state())));
  return frames;
}

}  // namespace actionnet::kit
