#pragma once

// The only ways in which a state changes during a match.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/world/game.hpp"

namespace actionnet {

struct RefusedCommand {
  size_t index = 0;  ///< In the frame.
  Error error;
};

/// The events and the effects last until the workspace simulates another tick.
struct TickReport {
  std::span<const Event> events;
  std::span<const Effect> effects;
  std::vector<RefusedCommand> refused;
  std::span<const SolverEvent> solver_events;
};

/// [rollback.start] A game at tick 0, with no players; or what is wrong with its schema.
Result<State> start_match(const Game& game, uint64_t seed = 0);
/// The same, under an older revision of the solver than the schema's.
Result<State> start_match(const Game& game, uint64_t seed, uint8_t solver_revision);

/// [world.tick], [rollback.tick] The first half of a tick: all of the frame but its commands. A
/// server looks at the result and then gives its own.
std::span<const Event> simulate(const Game& game, State& state, const Frame& frame,
                                Workspace& workspace);

/// [world.refusal] A refused command changes nothing.
[[nodiscard]] Refusal apply_command(const Game& game, State& state, const Command& command,
                                    Workspace& workspace);

/// [world.tick] `simulate`, and then each of the frame's commands.
TickReport step(const Game& game, State& state, const Frame& frame, Workspace& workspace);

}  // namespace actionnet
