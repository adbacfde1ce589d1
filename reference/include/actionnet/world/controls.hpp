#pragma once

// [rollback.tick] The objects passed to a game's code: a GameView for bots and drawing, a
// Simulation for rules, and an Authority for server logic.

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
  /// The working memory of the other solvers. Each solver creates its own on first use.
  std::vector<std::pair<const void*, std::shared_ptr<void>>> solver_memory;

  // What the current tick has produced so far.
  std::span<const Event> events;
  std::vector<SolverEvent> solver_events;
  std::vector<Effect> effects;
  Refusal suspect;  ///< See `WorldManager::suspect`.
};

/// Read-only access to a state. The state must outlive the view.
class GameView {
 public:
  GameView(const State& state) : state_(&state) {}

  const State& state() const { return *state_; }
  /// In seat order. No command adds or removes a player.
  std::span<const Player> players() const { return state_->players; }
  /// Null if the seat is not taken.
  const Player* player(Seat seat) const { return find_player(*state_, seat); }
  /// Returns a copy, which stays valid across commands. Empty if there is no such body.
  std::optional<Body> body(BodyId id) const;
  /// Empty for a body with a plain shape. Valid until the next command.
  std::span<const Collider> colliders(BodyId id) const;
  /// Empty unless the body is a character.
  std::optional<Character> character(BodyId id) const;
  std::optional<Joint> joint(JointId id) const;
  /// The joints that have that body, in id order.
  std::vector<Joint> joints_of(BodyId id) const;
  Result<JointReading> read_joint(JointId id) const {
    return actionnet::read_joint(state_->world, id);
  }

  // Reading a variable of a player or body that does not exist returns 0.
  int32_t get(WorldVariable variable) const;
  int32_t get(PlayerVariable variable, Seat seat) const;
  int32_t get(BodyVariable variable, BodyId id) const;

  /// Calls `visit(body)` for each body of a blueprint, in id order. `visit` may spawn and despawn
  /// bodies. The bodies that it spawns are not visited.
  void for_each_body(BlueprintId blueprint, auto visit) const {
    visit_bodies(blueprint, true, visit);
  }
  /// Like `for_each_body`, but skips static bodies, and so avoids searching the level.
  void for_each_mover(BlueprintId blueprint, auto visit) const {
    visit_bodies(blueprint, false, visit);
  }

 private:
  // [rollback.drill] Returns `World::next_id` if there is no such body.
  BodyId next_body(bool is_static, BlueprintId blueprint, BodyId after) const;

  // [rollback.drill]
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

/// Whether the error is about a missing body, joint or player. Rules often refer to one that was
/// just removed, so this is usually not a bug.
inline bool is_about_the_absent(const Error& refusal) {
  return refusal.code == ErrorCode::no_such_body || refusal.code == ErrorCode::no_such_player ||
         refusal.code == ErrorCode::no_such_joint;
}

/// Changes a state through commands. Each command takes effect immediately. A command that fails
/// changes nothing.
class Controls : public GameView {
 public:
  /// Returns an empty Refusal, which converts to false, on success.
  Refusal apply(const Command& command);
  /// Returns the new body's id, or `BodyId::none` on failure.
  BodyId spawn(const SpawnBlueprint& command);
  /// Uses the blueprint's own position, angle and velocity.
  BodyId spawn(BlueprintId blueprint, Seat owner = Seat::none);
  /// Despawns a body, and those of its blueprint's parts that still exist.
  Refusal despawn_with_parts(BodyId id);
  /// Returns the new joint's id, or `JointId::none` on failure.
  JointId add_joint(const Joint& joint);

  void set(WorldVariable variable, int32_t value);
  void set(PlayerVariable variable, Seat seat, int32_t value);
  void set(BodyVariable variable, BodyId id, int32_t value);
  // [rollback.state] The sum is clamped to int32.
  void add(WorldVariable variable, int32_t amount);
  void add(PlayerVariable variable, Seat seat, int32_t amount);
  void add(BodyVariable variable, BodyId id, int32_t amount);

  /// A random number from `low` to `high`, inclusive. If `high < low`, returns `low` and does not
  /// advance the generator. Put each call in its own statement.
  int32_t random(int32_t low, int32_t high) {
    return high < low ? low : random_between(random_, low, high);
  }

  // See CollisionManager.
  Result<std::vector<BodyId>> bodies_at(Vec2 point, QueryFilter filter = {});
  Result<std::vector<BodyId>> bodies_overlapping(const Shape& shape, Vec2 position,
                                                 Angle angle = {}, QueryFilter filter = {});
  Result<std::optional<RayHit>> cast_ray(Vec2 from, Vec2 to, QueryFilter filter = {});
  Result<std::vector<ColliderId>> colliders_at(Vec2 point, QueryFilter filter = {}) {
    return workspace_.collisions.colliders_at(changing_.world, point, filter);
  }
  Result<std::vector<ColliderId>> colliders_overlapping(const QueryShape& shape, Vec2 position,
                                                        Angle angle = {}, QueryFilter filter = {}) {
    return workspace_.collisions.colliders_overlapping(changing_.world, shape, position, angle,
                                                       filter);
  }
  Result<std::optional<RayHit>> cast_shape(const QueryShape& shape, Vec2 from, Vec2 to,
                                           Angle angle = {}, QueryFilter filter = {}) {
    return workspace_.collisions.cast_shape(changing_.world, shape, from, to, angle, filter);
  }

  /// The events of this tick so far, in the order in which the solvers ran.
  std::span<const SolverEvent> solver_events() const { return workspace_.solver_events; }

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

/// [rollback.tick] For rules. `random` uses the state's generator, so clients can predict it.
class Simulation : public Controls {
 public:
  Simulation(const Game& game, State& state, Workspace& workspace)
      : Controls(game, state, workspace, state.random, nullptr) {}

  /// [rollback.effect]
  void emit(const Effect& effect) { workspace_.effects.push_back(effect); }

  /// For rules written in a language in which a rule can stop partway through.
  struct Savepoint {
    State state;
    size_t effects = 0;
    size_t solver_events = 0;
  };
  void save(Savepoint& point) const;
  /// Undoes the commands, random draws and effects since `save`. The call of `save` must have been
  /// in the same rule.
  void restore(const Savepoint& point);
};

/// [games.logic] For server logic. Its commands are added to the tick's frame, and `random` uses a
/// generator that clients do not know.
class Authority : public Controls {
 public:
  Authority(const Game& game, State& state, Workspace& workspace, Random& secret, Frame& frame)
      : Controls(game, state, workspace, secret, &frame.commands) {}
};

}  // namespace actionnet
