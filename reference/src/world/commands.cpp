// [rollback.commands] Carries out the commands that belong to no solver, and passes each other one
// to its solver.

#include <algorithm>
#include "actionnet/world/step.hpp"
#include "declarations.hpp"
#include "world/rigid_body/rigid_body_solver.hpp"

namespace actionnet {
namespace {

Refusal set_variable(const Schema& schema, State& state, const SetVariable& command) {
  const std::vector<VariableDef>& variables = schema.variables;
  if (command.variable >= variables.size()) return undeclared("variable", command.variable);
  const Scope scope = variables[command.variable].scope;
  if (Refusal refusal = check_holder(state, scope, command.holder)) return refusal;
  write_variable(state.values, {scope, command.holder, command.variable}, command.value);
  return std::nullopt;
}

Refusal run_game_command(const SolverContext& context, const GameCommand& command) {
  const std::vector<CommandDef>& commands = context.game.schema().commands;
  if (raw(command.command) >= commands.size()) return undeclared("command", raw(command.command));
  RangeCheck check;
  const int64_t wanted = commands[raw(command.command)].arguments;
  check.between("the number of arguments", std::ssize(command.args), wanted, wanted);
  if (Refusal refusal = check.refusal()) return refusal;
  Simulation sim(context.game, context.state, context.workspace);
  context.game.command(sim, command);
  return std::nullopt;
}

}  // namespace

Refusal check_solver_command(const Solvers& solvers, const SolverCommand& command) {
  const Solver* solver = find_solver(solvers, command.solver);
  if (solver == nullptr) return undeclared("solver with the command kind", command.solver);
  return solver->check_command({command.data.begin(), command.data.size()});
}

// [rollback.commands]
Refusal apply_command(const Game& game, State& state, const Command& command,
                      Workspace& workspace) {
  const Schema& schema = game.schema();
  if (const auto* set = std::get_if<SetVariable>(&command)) {
    return set_variable(schema, state, *set);
  }
  if (const auto* own = std::get_if<GameCommand>(&command)) {
    return run_game_command({game, state, workspace}, *own);
  }
  if (const auto* routed = std::get_if<SolverCommand>(&command)) {
    if (Refusal refusal = check_solver_command(schema.solvers, *routed)) return refusal;
    return find_solver(schema.solvers, routed->solver)
        ->apply({game, state, workspace}, {routed->data.begin(), routed->data.size()});
  }
  const Solvers& solvers = schema.solvers;
  if (std::find(solvers.begin(), solvers.end(), &rigid_body_solver()) == solvers.end()) {
    return Error{ErrorCode::undeclared, "the game has no rigid bodies"};
  }
  return RigidBodySolver::apply_typed(game, state, command);
}

}  // namespace actionnet
