#include "actionnet/internal/physics/shapes/convex.hpp"
#include "polygon.hpp"

namespace actionnet {
namespace {

constexpr int64_t longest_arc = full_turn / 32;

// What is within `rounding` of a convex core.
Polygon rounded_outline(std::span<const Vec2> core, int32_t rounding) {
  Polygon points;
  const auto angle_of = [&](size_t face) {
    const Vec2 normal = raw(normal_of(core[face % core.size()], core[(face + 1) % core.size()]));
    return atan2(normal.y, normal.x);
  };
  for (size_t i = 0; i < core.size(); ++i) {
    const Angle from = angle_of(i + core.size() - 1);
    const int64_t arc = core.size() == 1 ? full_turn : int64_t{raw(angle_of(i)) - raw(from)};
    // Rounding can make a nearly straight corner seem to turn almost all the way round.
    const int64_t steps =
        core.size() > 1 && arc > 3 * quarter_turn ? 0 : div_ceil(arc, longest_arc);
    for (int64_t k = 0; k <= steps; ++k) {
      const Angle angle = turned(from, k == 0 ? 0 : arc * k / steps);
      points.push_back(core[i] + along(rotation(angle), rounding));
    }
  }
  if (core.size() == 1) points.pop_back();
  return points;
}

Polygon own_points_of(const Collider& collider) {
  const auto& [kind, half, points] = collider.outline;
  if (kind >= OutlineKind::polygon) {
    if (collider.rounding == 0) return points;
    return rounded_outline(*inset_polygon(*clean_polygon(points), collider.rounding),
                           collider.rounding);
  }
  const Convex convex =
      rounded_box(half, kind == OutlineKind::box ? collider.rounding : std::min(half.x, half.y));
  const Polygon core(convex.vertices.begin(), convex.vertices.end());
  return convex.rounding == 0 ? core : rounded_outline(core, convex.rounding);
}

}  // namespace

std::vector<Vec2> points_of(const Collider& collider) {
  Polygon points = own_points_of(collider);
  for (Vec2& point : points) point = collider.offset + rotate(point, rotation(collider.angle));
  return points;
}

}  // namespace actionnet
