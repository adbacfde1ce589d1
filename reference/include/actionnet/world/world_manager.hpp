#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "actionnet/world/encoding.hpp"
#include "actionnet/world/step.hpp"

namespace actionnet {

/// Combines a state, its game and the working memory for stepping it in one object.
class WorldManager {
 public:
  /// `state` must be legal. Any state from `make_state` or `decode_state` is legal.
  explicit WorldManager(State state = {}) : WorldManager(no_game(), std::move(state)) {}
  /// `state` must also fit the game, as a state from `start_match` does. The game must outlive this
  /// object.
  WorldManager(const Game& game, State state) : game_(&game), state_(std::move(state)) {}
  WorldManager(const Game&& game, State state) = delete;

  const Game& game() const { return *game_; }
  const State& state() const { return state_; }
  /// Null if there is no such body. The pointer is valid until the state changes.
  const Body* find(BodyId id) const { return find_body(state_.world, id); }
  uint32_t hash() const { return hash_state(state_); }
  /// The effects of the last tick, and of any commands applied since then.
  std::span<const Effect> effects() const { return workspace_.effects; }

  /// The error of the first command from the rules or the logic that failed in the last tick,
  /// ignoring failures due to a missing body or player. It usually shows a bug in the game that
  /// would otherwise go unnoticed.
  const Refusal& suspect() const { return workspace_.suspect; }
  /// Set if the last tick's physics failed because too many bodies overlap. The rules still ran.
  const Refusal& overcrowding() const { return workspace_.collisions.overcrowding(); }

  Result<BodyId> spawn(const Body& body) { return add_body(state_.world, body); }
  /// With colliders in place of `body.shape`.
  Result<BodyId> spawn(const Body& body, const std::vector<Collider>& colliders) {
    return add_body(state_.world, body, colliders);
  }
  Result<JointId> add_joint(const Joint& joint) {
    return actionnet::add_joint(state_.world, joint);
  }
  [[nodiscard]] Refusal apply(const Command& command) {
    return apply_command(*game_, state_, command, workspace_);
  }
  TickReport step(const Frame& frame = {}) {
    return actionnet::step(*game_, state_, frame, workspace_);
  }
  /// [games.logic] Steps, and then runs `logic`, whose commands are added to `frame`.
  TickReport serve(Frame& frame, LogicHandler* logic, Random& secret);

  /// [world.restore] Reuses the memory that `snapshot` already has.
  void save(State& snapshot) const;
  void restore(const State& snapshot);
  /// [world.decoding] Replaces the state with a decoded one. If the bytes are invalid or the state
  /// does not fit the game, fails and changes nothing.
  [[nodiscard]] Refusal load(std::span<const uint8_t> bytes);
  /// The same, but accepts only `features`, and not all that the game's schema has.
  [[nodiscard]] Refusal load(std::span<const uint8_t> bytes, const Features& features);

  // See CollisionManager.
  Result<std::vector<BodyId>> bodies_at(Vec2 point, QueryFilter filter = {}) {
    return workspace_.collisions.bodies_at(state_.world, point, filter);
  }
  Result<std::vector<BodyId>> bodies_overlapping(const Shape& shape, Vec2 position,
                                                 Angle angle = {}, QueryFilter filter = {}) {
    return workspace_.collisions.bodies_overlapping(state_.world, shape, position, angle, filter);
  }
  Result<std::optional<RayHit>> cast_ray(Vec2 from, Vec2 to, QueryFilter filter = {}) {
    return workspace_.collisions.cast_ray(state_.world, from, to, filter);
  }
  Result<std::vector<ColliderId>> colliders_at(Vec2 point, QueryFilter filter = {}) {
    return workspace_.collisions.colliders_at(state_.world, point, filter);
  }
  Result<std::vector<ColliderId>> colliders_overlapping(const QueryShape& shape, Vec2 position,
                                                        Angle angle = {}, QueryFilter filter = {}) {
    return workspace_.collisions.colliders_overlapping(state_.world, shape, position, angle,
                                                       filter);
  }
  Result<std::optional<RayHit>> cast_shape(const QueryShape& shape, Vec2 from, Vec2 to,
                                           Angle angle = {}, QueryFilter filter = {}) {
    return workspace_.collisions.cast_shape(state_.world, shape, from, to, angle, filter);
  }

 private:
  const Game* game_;
  State state_;
  Workspace workspace_;
};

}  // namespace actionnet
