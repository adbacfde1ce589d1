#pragma once

// The trace of what `collide` is given and what it returns, and of a sweep.

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/sweep.hpp"

namespace actionnet::trace {

/// [physics.crop] has a line only for a shape that is large enough to be cropped.
ACTIONNET_TRACE_COLD inline void note_shapes(const Placed& a, const Placed& b) {
  note("physics.shape", "centre facing", a.centre, a.facing);
  note("physics.shape", "centre facing", b.centre, b.facing);
  const auto note_crop = [](const Placed& whole, Vec2 around) {
    const Placed part = cropped(whole, around);
    if (part.shape == whole.shape) return;
    note("physics.crop", "p centre half", around, part.centre, part.shape.half);
  };
  note_crop(a, b.centre);
  note_crop(b, a.centre);
}

ACTIONNET_TRACE_COLD inline void note_manifold(const Manifold& manifold) {
  note("physics.manifold", "normal separation", manifold.normal, manifold.separation);
  for (size_t i = 0; i < manifold.points.size(); ++i) {
    const ManifoldPoint& point = manifold.points[i];
    note_point("physics.manifold", i, "on_a gap feature", point.on_a, point.gap, point.feature);
  }
}

ACTIONNET_TRACE_COLD inline void note_sweep_step(const Moving& a, const Moving& b,
                                                 const SweepRule& rule, const SweepHit& step) {
  if (step.time == Q20{}) {
    note("physics.sweep", "target_depth min_advance limit", rule.target_depth, rule.min_advance,
         rule.limit);
  }
  note("physics.sweep", "before time m.separation c", step.before, step.time,
       step.manifold.separation, closing_bound(a, b, step.manifold.normal));
}

}  // namespace actionnet::trace
