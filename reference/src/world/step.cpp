#include "actionnet/world/step.hpp"

#include <algorithm>

namespace actionnet {
namespace {

void spawn_blueprints(const Schema& schema, SpawnWhen when, Seat owner, Simulation& sim) {
  for (size_t i = 0; i < schema.blueprints.size(); ++i) {
    if (schema.blueprints[i].when == when) sim.spawn(static_cast<BlueprintId>(i + 1), owner);
  }
}

// [rollback.seats]
void join(const Game& game, State& state, Seat seat, Simulation& sim) {
  if (!has_seat(game.schema(), seat) || find_player(state, seat) != nullptr) return;
  const auto later = std::find_if(state.players.begin(), state.players.end(),
                                  [seat](const Player& player) { return player.seat > seat; });
  state.players.insert(later, {seat});
  initialise_holder(state.values, game.schema(), Scope::player, raw(seat));
  spawn_blueprints(game.schema(), SpawnWhen::per_player, seat, sim);
  game.joined(sim, seat);
}

// [rollback.seats]
void leave(const Game& game, State& state, Seat seat, Simulation& sim) {
  if (find_player(state, seat) == nullptr) return;
  game.leaving(sim, seat);
  for (const Body& body : all_bodies(state.world)) {
    if (body.owner == seat) sim.apply(Despawn{body.id});
  }
  remove_holder(state.values, Scope::player, raw(seat));
  std::erase_if(state.players, [seat](const Player& player) { return player.seat == seat; });
}

// [rollback.input]
void give_inputs(const Schema& schema, State& state, std::span<const SeatInput> inputs) {
  for (Player& player : state.players) player.before = player.input.buttons;
  for (const SeatInput& given : inputs) {
    if (Player* player = find_player(state, given.seat)) {
      player->input = clean_input(schema, given.input);
    }
  }
}

}  // namespace

Result<State> start_match(const Game& game, uint64_t seed) {
  const Schema& schema = game.schema();
  if (Refusal refusal = check_schema(schema)) return *refusal;
  State state = *make_state(schema.settings, seed);
  Workspace workspace;
  Simulation sim(game, state, workspace);
  initialise_holder(state.values, schema, Scope::world, 0);
  spawn_blueprints(schema, SpawnWhen::at_start, Seat::none, sim);
  game.start(sim);
  return state;
}

std::span<const Event> simulate(const Game& game, State& state, const Frame& frame,
                                Workspace& workspace) {
  workspace.effects.clear();
  workspace.suspect.reset();
  Simulation sim(game, state, workspace);
  state.tick = tick_after(state.tick);
  for (const Seat seat : frame.leaves) leave(game, state, seat, sim);
  for (const Seat seat : frame.joins) join(game, state, seat, sim);
  give_inputs(game.schema(), state, frame.inputs);
  game.before_physics(sim);
  const std::span<const Event> events = workspace.collisions.step(state.world);
  game.after_physics(sim, events);
  return events;
}

TickReport step(const Game& game, State& state, const Frame& frame, Workspace& workspace) {
  TickReport report{simulate(game, state, frame, workspace)};
  for (size_t i = 0; i < frame.commands.size(); ++i) {
    if (Refusal refusal = apply_command(game, state, frame.commands[i], workspace)) {
      report.refused.push_back({i, *refusal});
    }
  }
  report.effects = workspace.effects;
  return report;
}

}  // namespace actionnet
