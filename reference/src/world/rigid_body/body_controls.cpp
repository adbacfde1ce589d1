// The members of GameView and Controls with which a game's code reads, spawns and queries bodies.

#include <algorithm>

#include "actionnet/internal/base/merged.hpp"
#include "actionnet/world/game.hpp"

namespace actionnet {

std::optional<Body> GameView::body(BodyId id) const {
  const Body* found = find_body(state_->world, id);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::span<const Collider> GameView::colliders(BodyId id) const {
  const Body* found = find_body(state_->world, id);
  return found != nullptr ? colliders_of(state_->world, *found) : std::span<const Collider>{};
}

std::optional<Character> GameView::character(BodyId id) const {
  const Character* found = find_character(state_->world, id);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::optional<Joint> GameView::joint(JointId id) const {
  const Joint* found = find_joint(state_->world, id);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::vector<Joint> GameView::joints_of(BodyId id) const {
  std::vector<Joint> joints;
  for (const Joint& one : state_->world.joints.all()) {
    if (one.a == id || one.b == id) joints.push_back(one);
  }
  return joints;
}

Refusal Controls::despawn_with_parts(BodyId id) {
  const std::optional<Body> whole = body(id);
  if (Refusal refusal = apply(Despawn{id})) return refusal;
  const Blueprint* declared = find_blueprint(game_.schema(), whole->blueprint);
  for (uint32_t i = 0; declared != nullptr && i < declared->parts.size(); ++i) {
    const std::optional<Body> part = body(BodyId{raw(id) + 1 + i});
    if (part && part->blueprint == declared->parts[i].blueprint) apply(Despawn{part->id});
  }
  return std::nullopt;
}

JointId Controls::add_joint(const Joint& joint) {
  const JointId id{raw(changing_.world.next_id)};
  return apply(AddJoint{joint}) ? JointId::none : id;
}

BodyId GameView::next_body(bool is_static, BlueprintId blueprint, BodyId after) const {
  const World& world = state_->world;
  const auto later = [after](std::span<const Body> bodies) {
    return std::span(std::partition_point(bodies.begin(), bodies.end(),
                                          [after](const Body& body) { return body.id <= after; }),
                     bodies.end());
  };
  Merged<Body> bodies = is_static ? Merged(later(world.statics.all()))
                                  : Merged(later(world.awake), later(world.sleepers.all()));
  while (const Body* body = bodies.pop()) {
    if (body->blueprint == blueprint) return body->id;
  }
  return world.next_id;
}

// [rollback.commands]
BodyId Controls::spawn(const SpawnBlueprint& command) {
  const BodyId id = changing_.world.next_id;
  return apply(command) ? BodyId::none : id;
}

// [rollback.start], [rollback.seats]
BodyId Controls::spawn(BlueprintId blueprint, Seat owner) {
  const Blueprint* declared = find_blueprint(game_.schema(), blueprint);
  const Body body = declared != nullptr ? declared->body : Body{};
  return spawn({blueprint, owner, body.position, body.angle, body.velocity});
}

Result<std::vector<BodyId>> Controls::bodies_at(Vec2 point, QueryFilter filter) {
  return workspace_.collisions.bodies_at(changing_.world, point, filter);
}

Result<std::vector<BodyId>> Controls::bodies_overlapping(const Shape& shape, Vec2 position,
                                                         Angle angle, QueryFilter filter) {
  return workspace_.collisions.bodies_overlapping(changing_.world, shape, position, angle, filter);
}

Result<std::optional<RayHit>> Controls::cast_ray(Vec2 from, Vec2 to, QueryFilter filter) {
  return workspace_.collisions.cast_ray(changing_.world, from, to, filter);
}

}  // namespace actionnet
