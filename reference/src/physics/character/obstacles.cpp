#include <algorithm>
#include <tuple>

#include "actionnet/internal/physics/shapes/one_way.hpp"
#include "walker.hpp"

namespace actionnet::stages {
namespace {

// [character.cast] A cast hits what comes nearer than this, and recovery restores the skin from
// nearer than that. What lies between is room for rounding.
constexpr int32_t hit_separation = 12;
constexpr int32_t recovery_separation = 16;
// [character.surfaces] About half a degree, so that a slope of exactly the limit is a floor.
constexpr int64_t slope_tolerance = 6'000'000;

// [character.cast]
Moving during(const Moving& whole, Interval interval) {
  const Path before = path_until(whole.path, interval.from);
  const Path after = path_until(whole.path, interval.to);
  return {placed_at(whole, interval.from),
          turned(whole.angle, before.turn),
          whole.radius,
          {after.move - before.move, after.turn - before.turn}};
}

// [character.cast] Calls `visit(own piece, whole obstacle, its piece)`, with both shapes on their
// paths for the interval.
void each_obstacle(Walker& walker, Vec2 from, Vec2 move, Interval interval, auto visit) {
  each_proxy(walker.actor, [&](Proxy own) {
    if (own.body->sensor) return;
    own.moving.start.centre = from;
    own.moving.path = {move};
    each_proxy_near(swept_bounds(own.moving), walker.scene, [&](const Actor& whole, Proxy other) {
      if (&whole == &walker.actor || other.body->sensor || !can_collide(other, own, walker.scene)) {
        return;
      }
      if (is_passing(other, walker.actor, walker.scene)) return;  // [shapes.passing]
      other.moving = during(other.moving, interval);
      visit(own, whole, other);
    });
  });
}

Obstacle obstacle_at(const Actor& whole, const Proxy& other, Q20 when, const Manifold& manifold) {
  return {&whole, other, when, nearest_point(manifold).on_a, manifold.normal, manifold.separation};
}

// [character.cast] The sweep goes a little into the skin, to be sure of a hit, and then backs out.
std::optional<Obstacle> cast_against(const Proxy& own, const Actor& whole, const Proxy& other,
                                     Interval interval) {
  const Manifold at_start = collide(other.moving.start, own.moving.start);
  const int32_t nearest = std::min(hit_separation, at_start.separation - 3);
  const SweepRule rule{8 - nearest, std::max(8, swing_of(other.moving) / 8), -nearest};
  const std::optional<SweepHit> hit = sweep(other.moving, own.moving, rule, at_start);
  if (!hit || !is_solid(other, own, at_start.separation, hit->manifold.normal)) return std::nullopt;

  // Sharp corners that pass within the skin have no point.
  const Manifold& manifold = hit->manifold;
  if (manifold.points.empty()) return std::nullopt;
  const int64_t closing =
      std::max<int64_t>(closing_bound(other.moving, own.moving, manifold.normal), 1);
  const int64_t back = div_ceil(int64_t{skin - manifold.separation} * q20_one, closing);
  const Q20 when{raw(interval.from) +
                 narrow(scale(raw(interval.to) - raw(interval.from), hit->time))};
  Obstacle obstacle = obstacle_at(whole, other, when, manifold);
  if (at_start.separation > skin + 2) {
    obstacle.fraction = Q20{narrow(std::max<int64_t>(raw(hit->time) - back, 0))};
  }
  return obstacle;
}

// [character.cast] Of two that are equally near, the more level comes first.
auto order_of(const Walker& walker, const Obstacle& obstacle, int32_t nearness) {
  return std::tuple{nearness, -project(raw(obstacle.normal), walker.up()), obstacle.proxy.body->id,
                    obstacle.proxy.collider(), obstacle.proxy.piece_number()};
}

// [character.cast]
void keep_earlier(const Walker& walker, std::optional<Obstacle>& first, const Obstacle& other) {
  if (!first || order_of(walker, other, raw(other.fraction)) <
                    order_of(walker, *first, raw(first->fraction))) {
    first = other;
  }
}

// [character.recover]
void keep_deeper(const Walker& walker, std::optional<Obstacle>& deepest, const Obstacle& found) {
  if (!deepest ||
      order_of(walker, found, found.separation) < order_of(walker, *deepest, deepest->separation)) {
    deepest = found;
  }
}

// [character.surfaces] What does not is only grazed by a move downward.
bool faces_up(const Walker& walker, const Obstacle& obstacle) {
  return project(raw(obstacle.normal), walker.up()) > q20_one / 256;
}

// [character.surfaces]
bool is_level(const Walker& walker, Direction normal) {
  return project(raw(normal), walker.up()) >=
         raw(cos(turned(walker.record.settings.max_slope, slope_tolerance)));
}

// [character.surfaces] The level face on whose edge the obstacle's point is, if there is one.
std::optional<Direction> level_face_at(const Walker& walker, const Obstacle& obstacle) {
  const Moving moving = with_path(obstacle.proxy, *obstacle.actor).moving;
  Placed placed = obstacle.actor->moving.start;
  placed.piece = moving.start.piece;
  const Convex convex = convex_of(
      cropped(placed_at({placed, obstacle.actor->moving.angle, 0, moving.path}, obstacle.when),
              obstacle.point));
  if (convex.normals.empty()) return std::nullopt;
  const size_t face = face_toward(convex, walker.up());
  const Direction normal = convex.normals[face];
  if (!is_level(walker, normal) ||
      project(obstacle.point - convex.vertices[face], normal) < convex.rounding - skin) {
    return std::nullopt;
  }
  return normal;
}

Vec2 centre_at(const Obstacle& obstacle) {
  const Moving& whole = obstacle.actor->moving;
  return whole.start.centre + path_until(whole.path, obstacle.when).move;
}

}  // namespace

// [character.surfaces]
int64_t height_above_feet(const Walker& walker, Vec2 centre, Vec2 point) {
  return height_of(walker.actor, centre, point, -walker.up());
}

// [character.surfaces] A round foot meets the edge of a low step at a steep angle, and rolls over
// it.
SurfaceKind kind_of(const Walker& walker, Vec2 centre, const Obstacle& obstacle) {
  if (!walker.has_up()) return SurfaceKind::wall;
  if (is_level(walker, obstacle.normal)) return SurfaceKind::floor;
  if (is_level(walker, -obstacle.normal)) return SurfaceKind::ceiling;
  const bool is_step =
      faces_up(walker, obstacle) &&
      height_above_feet(walker, centre, obstacle.point) <= walker.record.settings.step_height &&
      level_face_at(walker, obstacle);
  return is_step ? SurfaceKind::floor : SurfaceKind::wall;
}

// [character.surfaces]
Direction floor_normal(const Walker& walker, const Obstacle& floor) {
  if (is_level(walker, floor.normal)) return floor.normal;
  return level_face_at(walker, floor).value_or(walker.up());
}

// [character.cast]
std::optional<Obstacle> cast(Walker& walker, Vec2 from, Vec2 move, Interval interval) {
  std::optional<Obstacle> first;
  each_obstacle(walker, from, move, interval,
                [&](const Proxy& own, const Actor& whole, const Proxy& other) {
                  const std::optional<Obstacle> hit = cast_against(own, whole, other, interval);
                  if (hit) keep_earlier(walker, first, *hit);
                });
  return first;
}

// [character.snap] At the foot of a steep slope, the slope can be met just before the floor.
std::optional<Obstacle> cast_down(Walker& walker, Vec2 from, int32_t distance, Q20 when) {
  const Vec2 move = along(-walker.up(), distance);
  std::optional<Obstacle> floor;
  std::array<std::optional<Obstacle>, 2> slopes;  // Steep ones, to the left and to the right.
  Q20 free = end_of_tick;
  each_obstacle(walker, from, move, {when, when},
                [&](const Proxy& own, const Actor& whole, const Proxy& other) {
                  const std::optional<Obstacle> hit = cast_against(own, whole, other, {when, when});
                  if (!hit || !faces_up(walker, *hit)) return;
                  free = std::min(free, hit->fraction);
                  const Vec2 centre = from + path_until({move}, hit->fraction).move;
                  const bool is_floor = kind_of(walker, centre, *hit) == SurfaceKind::floor;
                  const size_t side = project(raw(hit->normal), walker.side()) > 0 ? 0 : 1;
                  keep_earlier(walker, is_floor ? floor : slopes[side], *hit);
                });
  const auto is_reached = [&](const std::optional<Obstacle>& hit) {
    return hit && scale(distance, hit->fraction) <= scale(distance, free) + 2 * skin;
  };
  if (!is_reached(floor)) {
    if (!is_reached(slopes[0]) || !is_reached(slopes[1])) return std::nullopt;
    floor = as_pit(walker, *slopes[0]);
  }
  floor->fraction = free;
  return floor;
}

// [character.recover]
std::optional<Obstacle> deepest_obstacle(Walker& walker, Q20 when, bool is_at_rest_only) {
  const bool is_rising = project(walker.velocity, walker.up()) > rest_speed;
  std::optional<Obstacle> deepest;
  each_obstacle(
      walker, walker.centre, {}, {when, when},
      [&](const Proxy& own, const Actor& whole, const Proxy& other) {
        if (is_at_rest_only && !is_at_rest(whole)) return;
        const Manifold manifold = collide(other.moving.start, own.moving.start);
        if (manifold.separation >= recovery_separation || manifold.points.empty() ||
            !is_solid(other, own, manifold.separation, manifold.normal) ||
            (is_one_way(other) && is_rising)) {
          return;
        }
        // A load on its head would push it into its floor, and the floor would push it
        // back.
        if (walker.floor && is_dynamic(*whole.body) && is_level(walker, -manifold.normal)) {
          return;
        }
        keep_deeper(walker, deepest, obstacle_at(whole, other, when, manifold));
      });
  return deepest;
}

// [character.solved]
Surface deepest_surface(Walker& walker, SurfaceKind kind) {
  std::optional<Obstacle> deepest;
  each_obstacle(walker, walker.centre, {}, {end_of_tick, end_of_tick},
                [&](const Proxy& own, const Actor& whole, const Proxy& other) {
                  const Manifold manifold = collide(other.moving.start, own.moving.start);
                  if (manifold.separation > 5 * skin || manifold.points.empty() ||
                      !is_solid(other, own, manifold.separation, manifold.normal)) {
                    return;
                  }
                  const Obstacle found = obstacle_at(whole, other, end_of_tick, manifold);
                  if (kind_of(walker, walker.centre, found) == kind) {
                    keep_deeper(walker, deepest, found);
                  }
                });
  if (!deepest) return {};
  return {deepest->proxy.body->id, deepest->proxy.collider(), deepest->normal};
}

// [character.carry]
Vec2 displacement_of(const Obstacle& obstacle, Interval interval) {
  const Path path = during(obstacle.actor->moving, interval).path;
  if (path.turn == 0) return path.move;
  const Vec2 lever = obstacle.point - centre_at(obstacle);
  return path.move + rotate(lever, rotation(turned(Angle{}, path.turn))) - lever;
}

// [shapes.conveyor]
int32_t belt_speed(const Obstacle& obstacle) {
  return obstacle.proxy.piece() != nullptr ? obstacle.proxy.piece()->owner->surface_speed : 0;
}

// [character.carry]
Vec2 surface_velocity(const Obstacle& obstacle) {
  const Actor& actor = *obstacle.actor;
  WideVec2 velocity = widen(actor.end.linear + along(perp(obstacle.normal), belt_speed(obstacle)));
  if (actor.end.rim != 0) {
    const Vec2 across = perp(obstacle.point - centre_at(obstacle));
    velocity =
        velocity + WideVec2{div_nearest(int64_t{actor.end.rim} * across.x, actor.mass.radius),
                            div_nearest(int64_t{actor.end.rim} * across.y, actor.mass.radius)};
  }
  return {clamp_to(velocity.x, limits::speed), clamp_to(velocity.y, limits::speed)};
}

}  // namespace actionnet::stages
