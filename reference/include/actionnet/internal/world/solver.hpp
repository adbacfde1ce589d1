#pragma once

// The interface between a solver and the rest of the library. Rollback, replays, snapshots and
// rooms use a solver only through this and its Sections.

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "actionnet/internal/world/section.hpp"
#include "actionnet/world/game.hpp"
#include "actionnet/world/picture.hpp"

namespace actionnet {

/// What a solver changes a state with.
struct SolverContext {
  const Game& game;
  State& state;
  Workspace& workspace;
};

/// What a solver works out once in a tick, so that each viewer's view is quick to make.
class InterestIndex {
 public:
  virtual ~InterestIndex() = default;
  /// Before the first view of a state, which then stays as it is until the last.
  virtual void index(const State& state) = 0;
  /// Before the sections fill the view. It fills any section that is `chosen_by_index` itself.
  virtual void select(StateView& view) = 0;
};

/// A solver is a constant: all that it remembers between ticks is in its sections of the state.
class Solver {
 public:
  const std::string_view name;  ///< As schemas and messages have it.
  const uint8_t command_kind;   ///< [rollback.command-bytes] From 32 to 127.

  constexpr Solver(std::string_view own_name, uint8_t own_kind)
      : name(own_name), command_kind(own_kind) {}
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  // Its state.

  virtual std::span<const Section* const> sections() const = 0;
  /// [world.legal] It must be safe to step any state that passes, since states come from strangers.
  /// Each viewer's view must pass too. `legal` is empty or has passed, so what the two share need
  /// not be checked again.
  [[nodiscard]] virtual Refusal check(const State& state, const State& legal) const = 0;

  // A tick, in this order. Each comes before the game's own rule, but for `on_leave`.

  virtual void on_start(const SolverContext& /*context*/) const {}
  virtual void on_leave(const SolverContext& /*context*/, Seat /*seat*/) const {}
  virtual void on_join(const SolverContext& /*context*/, Seat /*seat*/) const {}
  /// Between `before_physics` and `after_physics`. It leaves its events in the workspace.
  virtual void step(const SolverContext& context) const = 0;

  // Its commands.

  /// Whether these are the data of one of its commands. A decoder refuses any others.
  [[nodiscard]] virtual Refusal check_command(std::span<const uint8_t> data) const = 0;
  /// They have passed `check_command`. A refusal must leave the state as it was. A frame's commands
  /// come after the rules, so a command whose outcome the rules must see leaves its work in the
  /// state, for `step`.
  [[nodiscard]] virtual Refusal apply(const SolverContext& context,
                                      std::span<const uint8_t> data) const = 0;

  // Interest management. Each section says which of its records a viewer is sent.

  /// [rooms.near] Where that player sees from, if this solver knows.
  virtual std::optional<Vec2> viewpoint_of(const State& /*state*/, Seat /*seat*/) const {
    return std::nullopt;
  }
  /// Whether the viewer sees that player, and so is sent its inputs to predict with.
  virtual bool shows_player(const StateView& /*view*/, Seat /*seat*/) const { return false; }
  /// Null if its sections need none. The schema outlives it.
  virtual std::unique_ptr<InterestIndex> make_interest_index(const Schema& /*schema*/) const {
    return nullptr;
  }

  // Drawing and lag compensation.

  /// [rooms.blend] Its part of the picture that is `subticks` after `earlier`. That already has the
  /// solver's sections as they are in the last of the two states that it has reached.
  virtual void blend(const State& /*earlier*/, const State& /*later*/, int32_t /*subticks*/,
                     Picture& /*picture*/) const {}
  /// Replaces all that the seat owns in `picture` with what it owns in `source`. A client draws its
  /// own things predicted, and lag compensation leaves them out.
  virtual void replace_owned(Seat /*seat*/, const Picture& /*source*/, Picture& /*picture*/) const {
  }

  // [rooms.rounds] Levels.

  /// Removes all that no player owns.
  virtual void clear_level(Authority& /*server*/) const {}
  /// After that, brings back all that no player owned in `first`.
  virtual void restore_level(const Schema& /*schema*/, const State& /*first*/,
                             Authority& /*server*/) const {}

 protected:
  ~Solver() = default;

  /// Working memory of that type, which must hold nothing that affects a result.
  template <class Memory>
  static Memory& memory_in(Workspace& workspace) {
    static char type_key;
    for (const auto& [key, memory] : workspace.solver_memory) {
      if (key == &type_key) return *static_cast<Memory*>(memory.get());
    }
    const auto memory = std::make_shared<Memory>();
    workspace.solver_memory.emplace_back(&type_key, memory);
    return *memory;
  }

  /// A command for this solver, with the encodings of `values` as its data. A ByteReader reads them
  /// back.
  SolverCommand command_with(const auto&... values) const {
    static_assert((sizeof(values) + ... + 0) <= limits::solver_command_bytes,
                  "the command is too long");
    SolverCommand command{command_kind};
    (write_value(command.data, values), ...);
    return command;
  }
};

/// Null if none has that kind of command.
inline const Solver* find_solver(const Solvers& solvers, uint8_t command_kind) {
  for (const Solver* solver : solvers) {
    if (solver->command_kind == command_kind) return solver;
  }
  return nullptr;
}

/// Whether one of the solvers takes the command, as far as that can be told without a state.
[[nodiscard]] Refusal check_solver_command(const Solvers& solvers, const SolverCommand& command);

}  // namespace actionnet
