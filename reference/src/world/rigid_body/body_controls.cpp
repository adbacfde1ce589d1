// The members of GameView and Controls with which a game's code reads, spawns and queries bodies.

#include <algorithm>

#include "actionnet/internal/base/merged.hpp"
#include "actionnet/world/game.hpp"

namespace actionnet {

std::optional<Body> GameView::body(BodyId id) const {
  const Body* found = find_body(state_->world, id);
  return found != nullptr ? std::optional(*found) : std::nullopt;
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
