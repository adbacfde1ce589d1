#include "generator/random_frames.hpp"

#include "actionnet/world/world_manager.hpp"

namespace actionnet::kit {
namespace {

Seat any_seat(Dice& dice) {
  return static_cast<Seat>(dice.one_in(12) ? dice.pick({0, 5, 64, 65, 255}) : dice.between(1, 4));
}

BodyId any_body(Dice& dice, const State& state) {
  const std::vector<Body> movers = all_movers(state.world);
  if (movers.empty() || dice.one_in(6)) {
    return BodyId{raw(state.world.next_id) - dice.between(0, 5)};
  }
  return movers[dice.between(1, static_cast<int32_t>(movers.size())) - 1].id;
}

Vec2 any_spot(Dice& dice) { return px(200, 150) + dice.within(px(130)); }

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

Input random_input(Dice& dice) {
  Input input{static_cast<uint32_t>(dice.pick({0, 0, 1, 1, 2, 3, -1}))};
  input.axes[0] = static_cast<int16_t>(dice.between(-110, 110));
  input.axes[1] = static_cast<int16_t>(dice.between(-4, 4));
  if (dice.one_in(10)) input.axes[7] = INT16_MIN;
  return input;
}

Command random_command(Dice& dice, const State& state) {
  const BodyId id = any_body(dice, state);
  const Seat seat = any_seat(dice);
  switch (dice.between(1, 11)) {
    case 1:
      return Spawn{{.shape = dice.shape(px(3), px(12)), .position = any_spot(dice)}};
    case 2:
      return Despawn{id};
    case 3:
      return SetBody{{.id = id, .owner = seat, .shape = ball(9), .position = any_spot(dice)}};
    case 4:
      return Teleport{id, any_spot(dice), dice.angle()};
    case 5:
      return SetVelocity{id, dice.within(px(300)), dice.between(-99'999, 99'999)};
    case 6:
      return Impulse{id, {widen(dice.within(px(200))), dice.within(px(5))}};
    case 7:
      return Force{id, {widen(dice.within(px(900))), {}, dice.between(-9999, 9999)}};
    case 8:
      return Configure{{.gravity = dice.within(px(60)), .size = px(400, 300)}};
    case 9:
      return SpawnBlueprint{static_cast<BlueprintId>(dice.between(0, 5)), seat, any_spot(dice),
                            dice.angle()};
    case 10:
      return SetVariable{static_cast<uint16_t>(dice.between(0, 5)),
                         dice.pick<uint32_t>({0, raw(seat), raw(id)}),
                         dice.pick({0, 3, -3, INT32_MAX, INT32_MIN})};
    default:
      return GameCommand{static_cast<CommandId>(dice.pick({0, 0, 0, 1, 200})),
                         {raw(seat), dice.between(-5, 5)}};
  }
}

Frame random_frame(Dice& dice, const State& state) {
  Frame frame;
  while (dice.one_in(25)) frame.leaves.push_back(any_seat(dice));
  while (dice.one_in(6)) frame.joins.push_back(any_seat(dice));
  while (dice.one_in(2)) frame.inputs.push_back({any_seat(dice), random_input(dice)});
  while (dice.one_in(6)) frame.commands.push_back(random_command(dice, state));
  return frame;
}

std::vector<Frame> random_frames(Dice& dice, const State& start, size_t count) {
  WorldManager world(drill(), start);
  std::vector<Frame> frames;
  while (frames.size() < count) world.step(frames.emplace_back(random_frame(dice, world.state())));
  return frames;
}

}  // namespace actionnet::kit
