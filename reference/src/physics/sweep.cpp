// [physics.sweep] The time of impact of two moving shapes, by conservative advancement.

#include "actionnet/internal/physics/sweep.hpp"

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/physics/shapes/convex.hpp"
#include "shape_trace.hpp"

namespace actionnet {

Placed placed_at(const Moving& moving, Q20 time) {
  const Path done = path_until(moving.path, time);
  const Vec2 centre = moving.start.centre + done.move;
  Placed placed = done.turn == 0
                      ? Placed{moving.start.shape, centre, moving.start.facing}
                      : place(moving.start.shape, centre, turned(moving.angle, done.turn));
  placed.piece = moving.start.piece;
  return placed;
}

int32_t swing_of(const Moving& moving) {
  if (is_round(moving.start.shape)) return 0;
  return narrow(div_ceil(std::abs(moving.path.turn) * moving.radius, angle_per_radian));
}

// [shapes.bounds]
static Bounds swept_piece_bounds(const Moving& moving) {
  const Convex convex = convex_of(moving.start);
  const int32_t swing = swing_of(moving);
  const int32_t reach = moving.radius + convex.rounding;
  const Vec2 centre = moving.start.centre;
  Bounds bounds = bounds_of(convex);
  if (swing > 0) {
    bounds = intersect(grown(bounds, {swing, swing}), grown({centre, centre}, {reach, reach}));
  }
  return merge(bounds, {bounds.low + moving.path.move, bounds.high + moving.path.move});
}

Bounds swept_bounds(const Moving& moving) {
  if (moving.start.piece != nullptr) return swept_piece_bounds(moving);  // [shapes.bounds]
  const Vec2 upright = upright_extents(moving.start);
  const int32_t swing = swing_of(moving);
  const Vec2 from = moving.start.centre;
  const Vec2 to = from + moving.path.move;
  return grown(merge({from, from}, {to, to}), {std::min(upright.x + swing, moving.radius),
                                               std::min(upright.y + swing, moving.radius)});
}

int64_t closing_bound(const Moving& a, const Moving& b, Direction normal) {
  return project(a.path.move - b.path.move, normal) + swing_of(a) + swing_of(b);
}

std::optional<SweepHit> sweep(const Moving& a, const Moving& b, const SweepRule& rule) {
  return sweep(a, b, rule, collide(a.start, b.start));
}

std::optional<SweepHit> sweep(const Moving& a, const Moving& b, const SweepRule& rule,
                              const Manifold& at_start) {
  for (SweepHit step{.manifold = at_start};;) {
    const int64_t separation = step.manifold.separation;
    ACTIONNET_TRACE(note_sweep_step(a, b, rule, step));
    if (separation < -rule.limit) return step;

    const int64_t closing = closing_bound(a, b, step.manifold.normal);
    const int32_t left = q20_one - raw(step.time);
    if (separation + rule.limit >= scale(closing, Q20{left})) return std::nullopt;

    const int64_t advance = std::max<int64_t>(separation + rule.target_depth, rule.min_advance);
    step.before = step.time;
    step.time = Q20{raw(step.time) + clamp_to(div_ceil(advance * q20_one, closing), left)};
    step.manifold = collide(placed_at(a, step.time), placed_at(b, step.time));
  }
}

}  // namespace actionnet
