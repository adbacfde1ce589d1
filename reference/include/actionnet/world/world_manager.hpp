#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "actionnet/world/encoding.hpp"
#include "actionnet/world/step.hpp"

namespace actionnet {

/// A state, its game and the working memory to step it, for those who want one object.
class WorldManager {
 public:
  /// `state` must be legal, as any from `make_state` or `decode_state` is.
  explicit WorldManager(State state = {}) : WorldManager(no_game(), std::move(state)) {}
  /// `state` must also fit the game, as one from `start_match` does. The game must outlive this.
  WorldManager(const Game& game, State state) : game_(&game), state_(std::move(state)) {}
  WorldManager(const Game&& game, State state) = delete;

  const Game& game() const { return *game_; }
  const State& state() const { return state_; }
  /// Null if there is none. The pointer lasts until the state next changes.
  const Body* find(BodyId id) const { return find_body(state_.world, id); }
  uint32_t hash() const { return hash_state(state_); }
  /// Of the last tick, and of any commands since.
  std::span<const Effect> effects() const { return workspace_.effects; }

  /// The first command of the rules or the logic in the last tick that was refused for any reason
  /// but a missing body or player. That is usually a mistake in the game, which would otherwise go
  /// unseen.
  const Refusal& suspect() const { return workspace_.suspect; }
  /// Set if the last tick's physics was refused. The rules still ran.
  const Refusal& overcrowding() const { return workspace_.collisions.overcrowding(); }

  Result<BodyId> spawn(const Body& body) { return add_body(state_.world, body); }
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
  /// [world.decoding] Replaces the state with an encoded one that fits the game, or changes
  /// nothing.
  [[nodiscard]] Refusal load(std::span<const uint8_t> bytes);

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

 private:
  const Game* game_;
  State state_;
  Workspace workspace_;
};

}  // namespace actionnet
