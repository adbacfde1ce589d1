#pragma once

// What a game's code is handed: a view for bots and drawing, a Simulation for rules, and an
// Authority for server logic.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "actionnet/physics/collision_manager.hpp"
#include "actionnet/world/commands.hpp"
#include "actionnet/world/effect.hpp"
#include "actionnet/world/solver_event.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

class Game;

/// Working memory for stepping. It holds nothing that affects a result.
struct Workspace {
  CollisionManager collisions;
  /// That of each other solver, which it makes on first use.
  std::vector<std::pair<const Solver*, std::shared_ptr<void>>> solver_memory;

  // These are of the tick so far.
  std::span<const Event> events;
  std::vector<SolverEvent> solver_events;
  std::vector<Effect> effects;
  Refusal suspect;  ///< See `WorldManager::suspect`.
};

/// Reads a state, which must outlive it.
class GameView {
 public:
  GameView(const State& state) : state_(&state) {}

  const State& state() const { return *state_; }
  /// In order of seat. No command changes who is in it.
  std::span<const Player> players() const { return state_->players; }
  /// Null if the seat is not taken.
  const Player* player(Seat seat) const { return find_player(*state_, seat); }
  /// A copy, so that it can be held across commands; nothing if there is no such body.
  std::optional<Body> body(BodyId id) const;

  // A variable of a player or a body that does not exist reads as 0.
  int32_t get(WorldVariable variable) const;
  int32_t get(PlayerVariable variable, Seat seat) const;
  int32_t get(BodyVariable variable, BodyId id) const;

  /// Calls `visit(body)` for each body of a blueprint, in id order. `visit` may spawn and despawn;
  /// what it spawns is not visited.
  void for_each_body(BlueprintId blueprint, auto visit) const {
    visit_bodies(blueprint, true, visit);
  }
  /// The same without the static ones, which spares a search of the level.
  void for_each_mover(BlueprintId blueprint, auto visit) const {
    visit_bodies(blueprint, false, visit);
  }

 private:
  // The next id if there is none.
  BodyId next_body(bool is_static, BlueprintId blueprint, BodyId after) const;

  void visit_bodies(BlueprintId blueprint, bool statics_too, auto& visit) const {
    const BodyId end = state_->world.next_id;
    BodyId mover = next_body(false, blueprint, BodyId::none);
    BodyId fixed = statics_too ? next_body(true, blueprint, BodyId::none) : end;
    for (BodyId id = std::min(mover, fixed); id < end; id = std::min(mover, fixed)) {
      if (const std::optional<Body> found = body(id)) visit(*found);
      if (id == mover) mover = next_body(false, blueprint, id);
      if (id == fixed) fixed = next_body(true, blueprint, id);
    }
  }

  const State* state_;
};

/// Rules often aim at what has just gone, and mean nothing by it.
inline bool is_about_the_absent(const Error& refusal) {
  return refusal.code == ErrorCode::no_such_body || refusal.code == ErrorCode::no_such_player;
}

/// Changes a state by commands, each of which acts at once. One that is refused changes nothing.
class Controls : public GameView {
 public:
  /// Empty, and so false, if it succeeded.
  Refusal apply(const Command& command);
  /// The new body's id, or `BodyId::none` if it is refused.
  BodyId spawn(const SpawnBlueprint& command);
  /// At the blueprint's own position, angle and velocity.
  BodyId spawn(BlueprintId blueprint, Seat owner = Seat::none);

  void set(WorldVariable variable, int32_t value);
  void set(PlayerVariable variable, Seat seat, int32_t value);
  void set(BodyVariable variable, BodyId id, int32_t value);
  // [rollback.state] The sum is clamped to int32.
  void add(WorldVariable variable, int32_t amount);
  void add(PlayerVariable variable, Seat seat, int32_t amount);
  void add(BodyVariable variable, BodyId id, int32_t amount);

  /// From `low` to `high`, both included; `low`, with no draw, if that is no range. Make each draw
  /// a statement of its own.
  int32_t random(int32_t low, int32_t high) {
    return high < low ? low : random_between(random_, low, high);
  }

  // See CollisionManager.
  Result<std::vector<BodyId>> bodies_at(Vec2 point, QueryFilter filter = {});
  Result<std::vector<BodyId>> bodies_overlapping(const Shape& shape, Vec2 position,
                                                 Angle angle = {}, QueryFilter filter = {});
  Result<std::optional<RayHit>> cast_ray(Vec2 from, Vec2 to, QueryFilter filter = {});

 protected:
  Controls(const Game& game, State& state, Workspace& workspace, Random& random,
           std::vector<Command>* given)
      : GameView(state),
        workspace_(workspace),
        changing_(state),
        game_(game),
        random_(random),
        given_(given) {}

  Workspace& workspace_;
  State& changing_;

 private:
  const Game& game_;
  Random& random_;
  std::vector<Command>* given_;
};

/// [rollback.tick] For rules. `random` draws from the state, so clients predict it.
class Simulation : public Controls {
 public:
  Simulation(const Game& game, State& state, Workspace& workspace)
      : Controls(game, state, workspace, state.random, nullptr) {}

  /// Of the tick so far, in the order in which the solvers ran.
  std::span<const SolverEvent> solver_events() const { return workspace_.solver_events; }

  void emit(const Effect& effect) { workspace_.effects.push_back(effect); }

  /// For rules in a language where one can break off half way.
  struct Savepoint {
    State state;
    size_t effects = 0;
  };
  void save(Savepoint& point) const;
  /// Undoes the commands, draws and effects since `save`, which must have been in this same rule.
  void restore(const Savepoint& point);
};

/// [games.logic] For server logic. Its commands join the tick's frame, and `random` is secret.
class Authority : public Controls {
 public:
  Authority(const Game& game, State& state, Workspace& workspace, Random& secret, Frame& frame)
      : Controls(game, state, workspace, secret, &frame.commands) {}
};

}  // namespace actionnet
