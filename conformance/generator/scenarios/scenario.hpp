#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "actionnet/rollback/replay.hpp"
#include "actionnet/world/match.hpp"
#include "adapter/games.hpp"

namespace actionnet::kit {

/// From `first` to `last`, both included.
struct TickSpan {
  uint32_t first = 0;
  uint32_t last = 0;

  bool has(uint32_t tick) const { return first <= tick && tick <= last; }
};

/// A command, given after the physics of each of its ticks.
struct TimedCommand {
  TickSpan ticks;
  Command command;
  std::string source;  ///< "file:line", for when it is refused.
  Seat of_player{};    ///< If set, the command is aimed at whichever body that player then has.
};

/// A player joins on the first of its ticks, and leaves on the one after the last.
struct Seating {
  Seat seat{};
  TickSpan ticks;
  bool is_bot = false;
};

struct ScriptedInput {
  Seat seat{};
  TickSpan ticks;
  Input input;
};

/// After tick `from`, go back to the state after tick `to`, and run on from there.
struct Rewind {
  uint32_t from = 0;
  uint32_t to = 0;
};

struct NamedJoint {
  std::string name;
  Joint joint;
};

struct Scenario {
  std::string name;
  std::string purpose;
  const Game* game = &no_game();
  std::string layer;  ///< The last that a port needs for it.
  std::vector<std::string> clauses;
  uint32_t ticks = 0;
  uint64_t seed = 0;
  State start;  ///< Before the file's own bodies are added.
  /// They add those of the file's bodies that are there from the start, and its joints.
  std::vector<Command> setup;
  std::vector<NamedJoint> joints;
  BodyNames names;  ///< Of the file's bodies.
  std::vector<Seating> seatings;
  std::vector<ScriptedInput> inputs;
  std::vector<TimedCommand> commands;  ///< Spawns first, then in the order of the file.
  std::vector<Rewind> rewinds;         ///< By `from`.

  const Schema& schema() const { return game->schema(); }
  uint8_t revision() const { return start.world.settings.solver; }
  bool has_game() const { return game != &no_game(); }
  /// For the server's logic and the bots.
  uint64_t secret_seed() const { return seed + 1; }
};

/// `games` are those that it may name. Throws InputError, with the file, the line, the key and the
/// likely fix. `revision` is the solver's, unless the file or its game chooses one.
Scenario read_scenario(const std::filesystem::path& path, const Games& games,
                       uint8_t revision = default_solver_revision);

/// Plays a scenario a tick at a time. The scenario must outlive it.
class ScenarioRun {
 public:
  explicit ScenarioRun(const Scenario& scenario);

  const Match& match() const { return match_; }
  bool is_over() const { return raw(match_.state().tick) == scenario_.ticks; }

  /// Throws InputError if a command of the file's is refused, or too many bodies overlap.
  void play();
  /// The last tick's frame, without the commands of the server's logic.
  Frame given_frame() const;
  /// The first `WorldManager::suspect` so far.
  const Refusal& suspect() const { return suspect_; }

 private:
  void add_players(Frame& frame, uint32_t tick);

  const Scenario& scenario_;
  Match match_;
  std::vector<const TimedCommand*> given_;
  Refusal suspect_;
};

}  // namespace actionnet::kit
