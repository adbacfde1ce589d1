#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/base/short_list.hpp"
#include "actionnet/internal/physics/geometry.hpp"

namespace actionnet {

struct ManifoldPoint {
  Vec2 on_a;             ///< On the outline of the first shape.
  int32_t gap = 0;       ///< From there along the normal to the second; negative if they overlap.
  uint16_t feature = 0;  ///< The same on the next tick if the same parts of the shapes meet.

  static constexpr auto fields() {
    return field_list(Field{"on_a", &ManifoldPoint::on_a}, Field{"gap", &ManifoldPoint::gap},
                      Field{"feature", &ManifoldPoint::feature});
  }
};

/// [physics.manifold] Where two shapes meet, or come nearest.
struct Manifold {
  Direction normal;        ///< From the first shape to the second.
  int32_t separation = 0;  ///< Between the shapes along the normal; negative if they overlap.
  ShortList<ManifoldPoint, 2> points;  ///< In order along perp(normal).

  static constexpr auto fields() {
    return field_list(Field{"normal", &Manifold::normal},
                      Field{"separation", &Manifold::separation},
                      Field{"points", &Manifold::points});
  }
};

/// [physics.manifold] The point with the least gap, or the first of two that tie. There must be
/// one.
inline const ManifoldPoint& nearest_point(const Manifold& manifold) {
  const auto& points = manifold.points;
  return points[points.size() == 2 && points[1].gap < points[0].gap ? 1 : 0];
}

/// [physics.manifold] Their centres, once cropped, must be less than 2^26 apart in x and in y.
Manifold collide(const Placed& a, const Placed& b);

/// [physics.manifold] The same manifold, seen from the other shape.
Manifold flipped(const Manifold& manifold);

/// [physics.crop] The part of a very large box that matters to something at `near`.
Placed cropped(const Placed& placed, Vec2 around);

/// A line from `origin`, with a direction of 30 fractional bits: 20 would be a pixel off at the far
/// side of the world.
struct Ray {
  Vec2 origin;
  Vec2 heading;
};

struct RayEntry {
  int64_t distance = 0;
  Direction normal;
};

namespace CirclePhysics {
Manifold collide(const Placed& a, const Placed& b);                   ///< [physics.circle-circle]
bool contains(const Placed& circle, Vec2 point);                      ///< [physics.point-query]
std::optional<RayEntry> enter(const Placed& circle, const Ray& ray);  ///< [physics.ray-circle]
}  // namespace CirclePhysics

namespace RectPhysics {
Manifold collide_circle(const Placed& box, const Placed& circle);  ///< [physics.box-circle]
Manifold collide(const Placed& a, const Placed& b);                ///< [physics.box-axis]
bool contains(const Placed& box, Vec2 point);                      ///< [physics.point-query]
std::optional<RayEntry> enter(const Placed& box, const Ray& ray);  ///< [physics.ray-box]
}  // namespace RectPhysics

}  // namespace actionnet
