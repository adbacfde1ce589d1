// [rollback.command-bytes]

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/world/numbered.hpp"
#include "actionnet/internal/world/solver.hpp"

namespace actionnet {
namespace {

GameCommand read_game_command(uint8_t kind, ByteReader& in) {
  GameCommand command{static_cast<CommandId>(kind - GameCommand::first_kind)};
  while (in.remaining() > 0 && command.args.size() < limits::arguments) {
    command.args.push_back(in.read<int32_t>());
  }
  return command;
}

SolverCommand read_solver_command(const Solver& solver, ByteReader& in) {
  SolverCommand command{solver.command_kind};
  const std::span<const uint8_t> data = in.take(std::min(in.remaining(), command.data.max_size()));
  write_all(command.data, data);
  if (const Refusal refusal = solver.check_command(data)) in.fail(*refusal);
  return command;
}

}  // namespace

void write_command(Bytes& out, const Command& command) {
  Bytes data;
  uint8_t kind = number_of(command);
  if (const auto* own = std::get_if<GameCommand>(&command)) {
    kind = static_cast<uint8_t>(GameCommand::first_kind + raw(own->command));
    write_all(data, own->args);
  } else if (const auto* routed = std::get_if<SolverCommand>(&command)) {
    kind = routed->solver;
    write_all(data, routed->data);
  } else {
    std::visit([&](const auto& chosen) { write_value(data, chosen); }, command);
  }
  write_value(out, kind);
  write_value(out, static_cast<uint16_t>(data.size()));
  write_all(out, data);
}

Result<Command> read_command(uint8_t kind, std::span<const uint8_t> data,
                             const Features& features) {
  ByteReader in(data, features);
  Command command;
  // [shapes.commands]
  const bool is_in_revision =
      kind < SpawnCompound::kind || features.solver_revision > first_solver_revision;

  if (kind >= GameCommand::first_kind) {
    command = read_game_command(kind, in);
  } else if (const Solver* solver = find_solver(features.solvers, kind)) {
    command = read_solver_command(*solver, in);
  } else if (!is_in_revision ||
             !choose_numbered(kind, command, [&]<class T>(T& chosen) { chosen = in.read<T>(); })) {
    in.fail(unknown_to_this_build("it"));
  }
  in.expect_end();
  if (const Refusal& refusal = in.refusal()) {
    return Error{refusal->code,
                 "a command of kind " + std::to_string(kind) + ": " + refusal->message};
  }
  return command;
}

}  // namespace actionnet
