#include "actionnet/world/step.hpp"
#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "world/rigid_body/blueprints.hpp"

#include <algorithm>

namespace actionnet {
namespace {

// [rollback.seats]
void join(const SolverContext& context, Seat seat, Simulation& sim) {
  const Game& game = context.game;
  State& state = context.state;
  if (!has_seat(game.schema(), seat) || find_player(state, seat) != nullptr) return;
  const auto later = std::find_if(state.players.begin(), state.players.end(),
                                  [seat](const Player& player) { return player.seat > seat; });
  state.players.insert(later, {seat});
  initialise_holder(state.values, game.schema(), Scope::player, raw(seat));
  for (const Solver* solver : game.schema().solvers) solver->on_join(context, seat);
  game.joined(sim, seat);
}

// [rollback.seats]
void leave(const SolverContext& context, Seat seat, Simulation& sim) {
  const Game& game = context.game;
  State& state = context.state;
  if (find_player(state, seat) == nullptr) return;
  game.leaving(sim, seat);
  for (const Solver* solver : game.schema().solvers) solver->on_leave(context, seat);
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
  return start_match(game, seed, game.schema().settings.solver);
}

// [rollback.start]
Result<State> start_match(const Game& game, uint64_t seed, uint8_t solver_revision) {
  const Schema& schema = game.schema();
  if (Refusal refusal = check_schema(schema)) return *refusal;
  // [shapes.blueprints]
  if (solver_revision == first_solver_revision && least_revision_for(schema) > solver_revision) {
    return Error{ErrorCode::out_of_range, "the game's blueprints need solver revision 2"};
  }

  Settings settings = schema.settings;
  settings.solver = solver_revision;
  Result<State> empty = make_state(settings, seed, {newest_solver_revision, schema.solvers});
  if (!empty) return empty;
  State state = std::move(*empty);
  Workspace workspace;
  Simulation sim(game, state, workspace);
  initialise_holder(state.values, schema, Scope::world, 0);
  for (const Solver* solver : schema.solvers) solver->on_start({game, state, workspace});
  game.start(sim);
  return state;
}

std::span<const Event> simulate(const Game& game, State& state, const Frame& frame,
                                Workspace& workspace) {
  workspace.events = {};
  workspace.solver_events.clear();
  workspace.effects.clear();  // [rollback.effect]
  workspace.suspect.reset();
  const SolverContext context{game, state, workspace};
  Simulation sim(game, state, workspace);
  state.tick = tick_after(state.tick);
  ACTIONNET_TRACE(loop("tick", raw(state.tick)));
  // [rollback.tick]
  for (const Seat seat : frame.leaves) leave(context, seat, sim);
  for (const Seat seat : frame.joins) join(context, seat, sim);
  give_inputs(game.schema(), state, frame.inputs);
  game.before_physics(sim);
  // [world.tick]
  for (const Solver* solver : game.schema().solvers) solver->step(context);
  const std::span<const Event> events = workspace.events;
  game.after_physics(sim, events);  // [rollback.tick]
  ACTIONNET_TRACE(leave("tick"));
  return events;
}

TickReport step(const Game& game, State& state, const Frame& frame, Workspace& workspace) {
  TickReport report{simulate(game, state, frame, workspace)};
  for (size_t i = 0; i < frame.commands.size(); ++i) {
    if (Refusal refusal = apply_command(game, state, frame.commands[i], workspace)) {
      report.refused.push_back({i, *refusal});
    }
  }
  report.effects = workspace.effects;  // [rollback.effect]
  report.solver_events = workspace.solver_events;
  return report;
}

}  // namespace actionnet
