// [rooms.blend]

#include "actionnet/internal/world/rigid_body/body_blend.hpp"

#include <algorithm>
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "rigid_body_solver.hpp"

namespace actionnet {
namespace {

Body extrapolated(Body body, int32_t subticks, int32_t tick_rate) {
  const int64_t kept = std::min(subticks, extrapolation_limit(tick_rate));
  const auto moved = [&](int32_t position, int32_t speed) {
    return clamp_to(position + div_nearest(speed * kept, subticks_per_tick * tick_rate),
                    limits::position);
  };
  const int64_t turn_per_tick =
      div_nearest(body.spin * angle_per_radian, tick_rate * radian_per_second);
  body.position = {moved(body.position.x, body.velocity.x),
                   moved(body.position.y, body.velocity.y)};
  body.angle = turned(body.angle, div_nearest(turn_per_tick * kept, subticks_per_tick));
  return body;
}

Body part_way(Body body, const Body& later, int64_t subticks, int64_t whole) {
  const auto share = [&](int64_t change) { return narrow(div_nearest(change * subticks, whole)); };
  const Vec2 way = later.position - body.position;
  body.position = body.position + Vec2{share(way.x), share(way.y)};
  body.angle = turned(body.angle, share(turn_between(body.angle, later.angle)));
  return body;
}

}  // namespace

// A bounce strays from the mean of the two velocities by at most half their difference. The rest
// allows for turning back, and for being pushed out of an overlap.
bool was_teleported(const Body& earlier, const Body& later, int32_t ticks, int32_t tick_rate) {
  const auto is_off = [&](int64_t moved, int64_t v0, int64_t v1) {
    const auto speeds =
        static_cast<int64_t>(4 * magnitude(v1 - v0) + magnitude(v0) + magnitude(v1));
    const int64_t allowed = div_trunc(speeds * ticks, 4 * tick_rate) + (4 + 2 * ticks) * pixel;
    return static_cast<int64_t>(magnitude(moved - div_trunc((v0 + v1) * ticks, 2 * tick_rate))) >
           allowed;
  };
  const Vec2 way = later.position - earlier.position;
  return is_off(way.x, earlier.velocity.x, later.velocity.x) ||
         is_off(way.y, earlier.velocity.y, later.velocity.y);
}

// [shapes.view]
bool borrow_geometry(World& world, const World& source, Body& body) {
  const Compound* compound = find_compound(source, body);
  if (compound == find_compound(world, body)) return true;
  const Result<Shape> shape = add_geometry(world, compound->colliders, false);
  if (shape) body.shape = *shape;
  return static_cast<bool>(shape);
}

void RigidBodySolver::blend(const State& earlier, const State& later, int32_t subticks,
                            Picture& picture) const {
  const int32_t ticks = ticks_between(earlier.tick, later.tick);
  const int32_t whole = ticks * subticks_per_tick;
  const bool is_between = subticks < whole;
  const World& base = is_between ? earlier.world : later.world;
  const int32_t rate = base.settings.tick_rate;
  World& world = picture.world;
  world.next_id = base.next_id;
  world.statics = base.statics;
  // [shapes.view]
  world.geometries = base.geometries;
  world.joints = base.joints;
  world.characters = base.characters;

  world.awake.clear();
  for_each_mover_of(base, later.world, [&](const Body& body, const Body* then) {
    const bool is_blended =
        is_between && then != nullptr && !was_teleported(body, *then, ticks, rate);
    world.awake.push_back(is_blended
                              ? part_way(body, *then, subticks, whole)
                              : extrapolated(body, is_between ? subticks : subticks - whole, rate));
  });
}

// [rooms.rewind]
void RigidBodySolver::replace_owned(Seat seat, const Picture& source, Picture& picture) const {
  replace_bodies(
      picture, source, [seat](const Body& body) { return body.owner == seat; },
      [](Body& /*body*/) {});
}

}  // namespace actionnet
