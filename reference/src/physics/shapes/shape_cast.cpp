// [shapes.cast] Conservative advancement, by distance instead of by time, since a Q20 time would be
// too coarse for a long cast.

#include "actionnet/internal/physics/shapes/shape_cast.hpp"

#include <algorithm>

#include "actionnet/internal/base/trace.hpp"

namespace actionnet {
namespace {

// A probe that only grazes, as along a floor of tiles, meets nothing.
constexpr int32_t cast_depth = 4;

}  // namespace

std::optional<CastHit> cast_against(const Placed& target, const Placed& probe, Vec2 move) {
  const int64_t whole = length(move);
  const auto manifold_at = [&](int64_t distance) {
    Placed moved = probe;
    moved.centre = probe.centre + Vec2{narrow(div_nearest(move.x * distance, whole)),
                                       narrow(div_nearest(move.y * distance, whole))};
    return collide(target, moved);
  };
  for (int64_t distance = 0;;) {
    const Manifold manifold = manifold_at(distance);
    const int64_t separation = manifold.separation;
    const int64_t closing = -project(move, manifold.normal);
    ACTIONNET_TRACE(note("shapes.cast", "distance separation c", distance, separation, closing));
    if (distance == 0 && closing <= cast_depth) return std::nullopt;
    if (separation < -cast_depth) {
      const int64_t back = div_ceil(-separation * whole, std::max<int64_t>(closing, 1));
      return CastHit{std::max<int64_t>(distance - back, 0), nearest_point(manifold).on_a,
                     manifold.normal};
    }
    if ((separation + cast_depth) * whole >= closing * (whole - distance)) return std::nullopt;
    distance = std::min(distance + div_ceil((separation + 2 * cast_depth) * whole, closing), whole);
  }
}

}  // namespace actionnet
