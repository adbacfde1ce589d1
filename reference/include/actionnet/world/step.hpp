#pragma once

// During a match, a state changes only through these functions.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/world/game.hpp"

namespace actionnet {

struct RefusedCommand {
  size_t index = 0;  ///< The command's index in the frame.
  Error error;
};

/// The events and effects are valid until the workspace simulates another tick.
struct TickReport {
  std::span<const Event> events;
  std::span<const Effect> effects;
  std::vector<RefusedCommand> refused;
  std::span<const SolverEvent> solver_events;
};

/// [rollback.start] Returns the game's state at tick 0, with no players. Fails if the schema is
/// invalid.
Result<State> start_match(const Game& game, uint64_t seed = 0);
/// The same, but with an older solver revision than the schema's.
Result<State> start_match(const Game& game, uint64_t seed, uint8_t solver_revision);

/// [world.tick], [rollback.tick] The first half of a tick: applies everything in the frame except
/// its commands. A server examines the result, and then issues its own commands.
std::span<const Event> simulate(const Game& game, State& state, const Frame& frame,
                                Workspace& workspace);

/// [world.refusal] A refused command changes nothing.
[[nodiscard]] Refusal apply_command(const Game& game, State& state, const Command& command,
                                    Workspace& workspace);

/// [world.tick] Calls `simulate`, and then applies each of the frame's commands.
TickReport step(const Game& game, State& state, const Frame& frame, Workspace& workspace);

}  // namespace actionnet
