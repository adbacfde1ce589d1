// [character.slide] Move and slide. A floor or a ceiling turns the sideways part of a move along
// itself, and a wall does that to the vertical part. So a character cannot walk up a steep slope,
// does not slip down a gentle one, and moves the same at every tick rate.

#include "slide.hpp"

#include <algorithm>
#include <cstdlib>

namespace actionnet::stages {
namespace {

constexpr int most_slides = 4;
// [character.step] Far enough for a box to have its foot on the step.
constexpr int32_t least_step_forward = 5 * skin;
// [character.slide] It keeps a displacement, which surfaces can add to, well within 32 bits.
constexpr int32_t longest_move = 1 << 20;

// A move must go at least `least` along the normal, which is how far the surface itself goes.
struct Plane {
  Direction normal;
  int64_t least = 0;

  bool allows(Vec2 move) const { return project(move, normal) >= least - 2; }
};

Plane plane_of(const Obstacle& obstacle, const Substep& substep) {
  return {obstacle.normal, project(displacement_of(obstacle, substep.interval), obstacle.normal)};
}

// The move that follows both planes. There is none if they close like a vice.
std::optional<Vec2> between(const Plane& p, const Plane& q) {
  if (p.least <= 0 && q.least <= 0) return Vec2{};
  const int64_t sine = shift_round(cross(raw(p.normal), raw(q.normal)), 20);
  if (std::abs(sine) < q20_one / 8) return std::nullopt;
  return Vec2{narrow(div_nearest(p.least * raw(q.normal.y) - q.least * raw(p.normal.y), sine)),
              narrow(div_nearest(q.least * raw(p.normal.x) - p.least * raw(q.normal.x), sine))};
}

// [character.carry]
Vec2 move_on_floor(const Obstacle& floor, int64_t stride, const Substep& substep) {
  return displacement_of(floor, substep.interval) +
         along(perp(floor.normal), stride + substep.part_of(belt_speed(floor)));
}

// Along the plane, at the speed that `move` has in the direction `kept`.
Vec2 turned_along(const Plane& plane, Vec2 move, Direction kept) {
  const Direction tangent = perp(plane.normal);
  const Direction forward = project(raw(tangent), kept) >= 0 ? tangent : -tangent;
  return along(plane.normal, plane.least) + along(forward, project(move, kept));
}

// [character.step] Up, forward and down again.
bool step_up(Walker& walker, int64_t stride, Q20 when) {
  const int32_t height = walker.record.settings.step_height;
  if (height == 0 || stride == 0) return false;
  const auto reach = [&](Vec2 from, Vec2 move) {
    const std::optional<Obstacle> hit = cast(walker, from, move, {when, when});
    return from + (hit ? path_until({move}, hit->fraction).move : move);
  };
  const Vec2 raised = reach(walker.centre, along(walker.up(), height + skin));
  const int64_t forward = std::max<int64_t>(std::abs(stride), least_step_forward);
  const Vec2 ahead = reach(raised, along(walker.side(), stride < 0 ? -forward : forward));
  const int32_t drop = narrow(project(raised - walker.centre, walker.up()));
  const std::optional<Obstacle> floor = cast_down(walker, ahead, drop, when);
  if (!floor || height_above_feet(walker, walker.centre, floor->point) > height + skin) {
    return false;
  }
  const Vec2 landed = ahead + path_until({along(-walker.up(), drop)}, floor->fraction).move;
  if (project(landed - walker.centre, walker.up()) <= skin) return false;
  walker.centre = landed;
  walker.floor = floor;
  return true;
}

// [character.touch] The velocity loses what it has against `direction`, down to that of a surface.
void stop_against(Walker& walker, Direction direction, Vec2 surface) {
  const Vec2 floor = walker.floor ? surface_velocity(*walker.floor) : Vec2{};
  const int64_t closing = project(surface - floor - walker.velocity, direction);
  if (closing <= 0) return;
  walker.velocity = limit_speed(walker.velocity + along(direction, closing), limits::speed);
}

// [character.touch] The one of `side` and its opposite that the normal leans to, or 0.
Direction away_from(const Walker& walker, Vec2 normal) {
  const int64_t lean = project(normal, walker.side());
  return lean > 0 ? walker.side() : lean < 0 ? -walker.side() : Direction{};
}

// [character.touch] A conveyor does not drive what only leans on it.
Vec2 pushing_velocity(const Obstacle& obstacle) {
  return surface_velocity(obstacle) - along(perp(obstacle.normal), belt_speed(obstacle));
}

// The move with which the character goes on from one obstacle alone.
Vec2 deflect(Walker& walker, const Obstacle& hit, SurfaceKind kind, Vec2 move, int64_t stride,
             const Substep& substep) {
  const Plane plane = plane_of(hit, substep);
  if (kind == SurfaceKind::floor) {
    // A character that jumps as it runs up a slope has not landed.
    const int64_t rise = project(walker.velocity, walker.up());
    if (rise <= std::max<int64_t>(project(surface_velocity(hit), walker.up()), 0) + rest_speed) {
      land(walker, hit);
    }
    return move_on_floor(hit, stride, substep);
  }
  touch(walker, hit, kind);
  if (!walker.has_up()) {
    return move + along(plane.normal, plane.least - project(move, plane.normal));
  }
  return turned_along(plane, move, kind == SurfaceKind::wall ? walker.up() : walker.side());
}

// [character.corner] The move from a corner of two obstacles.
std::optional<Vec2> leave_corner(Walker& walker, const Obstacle& last, const Obstacle& hit,
                                 const Substep& substep) {
  const auto faces_up = [&](const Obstacle& one) {
    return project(raw(one.normal), walker.up()) > 0;
  };
  if (!walker.has_up()) {
    walker.velocity = {};
  } else if (!walker.floor && faces_up(last) && faces_up(hit) &&
             project(walker.velocity, walker.up()) <= 0) {
    land(walker, as_pit(walker, hit));
  } else if (walker.floor) {
    // The sum of the normals points out of the corner.
    stop_against(walker, away_from(walker, raw(last.normal) + raw(hit.normal)),
                 pushing_velocity(hit));
  } else {
    stop_against(walker, -walker.up(), pushing_velocity(hit));
  }
  return between(plane_of(last, substep), plane_of(hit, substep));
}

}  // namespace

// [character.land] It gives up the speed that it took from its last floor, as far as this one has
// it.
void land(Walker& walker, const Obstacle& floor) {
  int64_t speed = project(walker.velocity, walker.side());
  if (!walker.floor) {
    const int64_t own = project(surface_velocity(floor), walker.side());
    speed -= std::clamp(own, std::min<int64_t>(speed, 0), std::max<int64_t>(speed, 0));
  }
  walker.velocity = along(walker.side(), speed);
  walker.floor = floor;
}

// [character.land]
void leave_floor(Walker& walker) {
  const Vec2 floor = surface_velocity(*walker.floor);
  const Vec2 kept = floor - along(walker.up(), std::min<int64_t>(project(floor, walker.up()), 0));
  walker.velocity = limit_speed(walker.velocity + kept, limits::speed);
  walker.floor.reset();
}

// [character.touch]
void touch(Walker& walker, const Obstacle& obstacle, SurfaceKind kind) {
  const Surface surface{obstacle.proxy.body->id, obstacle.proxy.collider(), obstacle.normal};
  (kind == SurfaceKind::wall ? walker.record.wall : walker.record.ceiling) = surface;
  const Direction direction = !walker.has_up()            ? obstacle.normal
                              : kind == SurfaceKind::wall ? away_from(walker, raw(obstacle.normal))
                                                          : -walker.up();
  if (kind == SurfaceKind::ceiling && walker.floor) return;
  stop_against(walker, direction, pushing_velocity(obstacle));
}

void slide(Walker& walker, Vec2 wish, const Substep& substep) {
  const int64_t stride = project(wish, walker.side());
  Vec2 move = walker.floor ? move_on_floor(*walker.floor, stride, substep) : wish;
  std::optional<Obstacle> last = walker.floor;
  Q20 left = end_of_tick;  // Of the substep.
  const auto [from, to] = substep.interval;
  for (int slides = 0; slides < most_slides; ++slides) {
    move = {clamp_to(move.x, longest_move), clamp_to(move.y, longest_move)};
    const Vec2 rest = path_until({move}, left).move;
    const Q20 now{raw(to) - narrow(scale(raw(to) - raw(from), left))};
    const std::optional<Obstacle> hit = cast(walker, walker.centre, rest, {now, to});
    walker.centre = walker.centre + (hit ? path_until({rest}, hit->fraction).move : rest);
    if (!hit) return;
    left = Q20{raw(left) - narrow(scale(raw(left), hit->fraction))};

    const SurfaceKind kind = kind_of(walker, walker.centre, *hit);
    const bool is_blocked = walker.floor && kind != SurfaceKind::floor;
    if (is_blocked && step_up(walker, scale(stride, left), to)) return;  // [character.step]
    move = deflect(walker, *hit, kind, move, stride, substep);
    // [character.corner]
    if (last && !plane_of(*last, substep).allows(move) && kind != SurfaceKind::floor) {
      const std::optional<Vec2> shared = leave_corner(walker, *last, *hit, substep);
      if (!shared) return;
      move = *shared;
    }
    last = hit;
  }
}

}  // namespace actionnet::stages
