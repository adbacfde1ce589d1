// [shapes.pairs] From two bodies whose bounds overlap to the pairs of their pieces.

#include <algorithm>

#include "actionnet/internal/physics/shapes/one_way.hpp"
#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::stages {
namespace {

// [shapes.depth-limit] Whatever is allowed to sink in must stay on its own side of a segment.
int32_t own_depth_limit(const Proxy& proxy) {
  const int32_t inner =
      proxy.piece() != nullptr ? proxy.piece()->inner_radius : inner_radius(proxy.body->shape);
  return std::max(inner / 2, std::clamp(3 * inner / 4, pixel / 4, pixel));
}

}  // namespace

// [shapes.pieces]
void place_actor(Actor& actor, const Body& body, Scene& scene) {
  const Compound* compound = scene.level.compound_of(body);
  actor.body = &body;
  actor.mass = mass_data_of(body, compound);
  actor.turn_factor = actor.mass.turn_factor;
  actor.moving = at_rest(body, actor.mass);
}

// [shapes.bounds]
Bounds place_pieces(Actor& actor, Scene& scene) {
  PieceSet& pieces = scene.piece_sets.add();
  actor.pieces = &pieces;
  return pieces.place(*actor.body, *scene.level.compound_of(*actor.body), actor.moving);
}

// [shapes.pieces]
Actor resting_actor(const Body& body, Scene& scene) {
  Actor actor;
  place_actor(actor, body, scene);
  actor.bounds = body.shape.kind == ShapeKind::compound ? place_pieces(actor, scene)
                                                        : resting_bounds(body, nullptr);
  return actor;
}

// [shapes.height]
int64_t height_of(const Actor& actor, Vec2 centre, Vec2 origin, Direction direction) {
  int64_t height = INT32_MIN;
  each_proxy(actor, [&](Proxy own) {
    if (own.body->sensor) return;
    own.moving.start.centre = centre;
    height = std::max(height, height_of(convex_of(own.moving.start), origin, direction));
  });
  return height;
}

// [joints.filter]
bool can_collide(const Proxy& x, const Proxy& y, const Scene& scene) {
  return can_meet(*x.body, *y.body) &&
         (x.body->sensor || y.body->sensor ||
          !scene.level.joints().forbids_contact(x.body->id, y.body->id));
}

// [shapes.depth-limit]
int32_t depth_limit(const ActorPair& pair, const Scene& scene) {
  const Proxy& a = pair.piece_a != nullptr ? *pair.piece_a : scene.actors[pair.a];
  const Proxy& b = pair.piece_b != nullptr ? *pair.piece_b : scene.actors[pair.b];
  if (scene.settings.solver == first_solver_revision) return depth_limit(*a.body, *b.body);
  const int32_t limit = std::min(own_depth_limit(b), own_depth_limit(is_dynamic(*a.body) ? a : b));
  return is_one_way(a) || is_one_way(b) ? std::min(limit, one_way_depth_limit) : limit;
}

}  // namespace actionnet::stages
