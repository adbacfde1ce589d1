#pragma once

#include <algorithm>
#include <cstdint>

#include "actionnet/math/vector.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet {

enum class ShapeKind : uint8_t { circle = 1, box = 2 };

/// [physics.shape] Centred on its body.
struct Shape {
  ShapeKind kind = ShapeKind::circle;
  Vec2 half{pixel, pixel};  ///< Half the width and height; both are the radius of a circle.

  static constexpr Shape circle(int32_t radius) { return {ShapeKind::circle, {radius, radius}}; }
  static constexpr Shape box(int32_t half_width, int32_t half_height) {
    return {ShapeKind::box, {half_width, half_height}};
  }

  constexpr bool is_circle() const { return kind == ShapeKind::circle; }
  friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

/// [physics.shape] The distance from the centre to the farthest point.
inline int32_t outer_radius(const Shape& shape) {
  return shape.is_circle() ? shape.half.x : narrow(length(shape.half));
}

/// [physics.shape] The distance from the centre to the nearest point of the outline.
constexpr int32_t inner_radius(const Shape& shape) { return std::min(shape.half.x, shape.half.y); }

/// A shape somewhere in the world.
struct Placed {
  Shape shape;
  Vec2 centre;
  Direction facing = x_axis;
};

inline Placed place(const Shape& shape, Vec2 centre, Angle angle) {
  return {shape, centre, shape.is_circle() ? x_axis : rotation(angle)};
}

/// [physics.bounds] How far the shape extends from its centre along `direction`.
constexpr int64_t extent_along(const Placed& placed, Direction direction) {
  if (placed.shape.is_circle()) return placed.shape.half.x;
  const Vec2 local = raw(unrotate(direction, placed.facing));
  return project(placed.shape.half,
                 as_direction({std::max(local.x, -local.x), std::max(local.y, -local.y)}));
}

/// An upright rectangle that includes its edges.
struct Bounds {
  Vec2 low;
  Vec2 high;

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
  static constexpr auto fields() {
    return field_list(Field{"low", &Bounds::low}, Field{"high", &Bounds::high});
  }
};

constexpr bool overlap(const Bounds& a, const Bounds& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

constexpr Bounds merge(const Bounds& a, const Bounds& b) {
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

/// Of two that overlap.
constexpr Bounds intersect(const Bounds& a, const Bounds& b) {
  return {{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
          {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}};
}

constexpr Bounds grown(const Bounds& bounds, Vec2 by) {
  return {bounds.low - by, bounds.high + by};
}

/// [physics.bounds]
constexpr Vec2 upright_extents(const Placed& placed) {
  return {narrow(extent_along(placed, x_axis)), narrow(extent_along(placed, y_axis))};
}

}  // namespace actionnet
