#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "actionnet/physics/collision_manager.hpp"
#include "actionnet/world/commands.hpp"
#include "actionnet/world/encoding.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

struct RefusedCommand {
  size_t index = 0;  ///< In the frame.
  Error error;
};

struct TickReport {
  std::span<const Event> events;  ///< They last until the next tick is simulated.
  std::vector<RefusedCommand> refused;
};

/// [world.tick] The first half of a tick. A server looks at the result and then gives its commands.
std::span<const Event> simulate(State& state, CollisionManager& collisions);

/// [world.tick] `simulate`, and then each of the frame's commands.
TickReport step(State& state, const Frame& frame, CollisionManager& collisions);

/// A state and the working memory to step it, for those who want one object.
class WorldManager {
 public:
  /// `state` must be legal, as any from `make_state` or `decode_state` is.
  explicit WorldManager(State state = {}) : state_(std::move(state)) {}

  const State& state() const { return state_; }
  /// Null if there is none. The pointer lasts until the state next changes.
  const Body* find(BodyId id) const { return find_body(state_.world, id); }
  uint32_t hash() const { return hash_state(state_); }

  Result<BodyId> spawn(const Body& body) { return add_body(state_.world, body); }
  [[nodiscard]] Refusal apply(const Command& command) { return apply_command(state_, command); }
  TickReport step(const Frame& frame = {}) { return actionnet::step(state_, frame, collisions_); }

  /// [world.restore] Reuses the memory that `snapshot` already has.
  void save(State& snapshot) const;
  void restore(const State& snapshot);
  /// [world.decoding] Replaces the state with an encoded one, or changes nothing.
  [[nodiscard]] Refusal load(std::span<const uint8_t> bytes);

  // See CollisionManager.
  Result<std::vector<BodyId>> bodies_at(Vec2 point, QueryFilter filter = {}) {
    return collisions_.bodies_at(state_.world, point, filter);
  }
  Result<std::vector<BodyId>> bodies_overlapping(const Shape& shape, Vec2 position,
                                                 Angle angle = {}, QueryFilter filter = {}) {
    return collisions_.bodies_overlapping(state_.world, shape, position, angle, filter);
  }
  Result<std::optional<RayHit>> cast_ray(Vec2 from, Vec2 to, QueryFilter filter = {}) {
    return collisions_.cast_ray(state_.world, from, to, filter);
  }

 private:
  State state_;
  CollisionManager collisions_;
};

}  // namespace actionnet
