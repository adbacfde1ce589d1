#pragma once

// What the solver asks of one shape. manifold.hpp has what it asks of a pair.

#include "actionnet/physics/world.hpp"

namespace actionnet {

/// The revision of the solver that introduced the shape; 255 for a kind that is unknown.
constexpr uint8_t first_revision_with(ShapeKind kind) {
  switch (kind) {
    case ShapeKind::circle:
    case ShapeKind::box:
      return first_solver_revision;
    case ShapeKind::capsule:
    case ShapeKind::compound:
      return second_solver_revision;
  }
  return UINT8_MAX;
}

struct ShapeTraits {
  bool is_round;  ///< Turning it changes nothing, and every normal passes through its centre.
  /// [physics.seams], [physics.crop] A static one can be a tile, or a very large floor.
  bool is_rectangle;
  /// [physics.inertia] mass × outer radius² ÷ moment of inertia. It is 0 for the kinds in which it
  /// depends on the size, and `mass_data_of` computes it.
  int32_t turn_factor;
};

constexpr ShapeTraits traits_of(const Shape& shape) {
  return visit_shape(
      shape,
      [](shapes::Circle /*circle*/) {
        return ShapeTraits{true, false, 2};
      },
      [](shapes::Box /*box*/) {
        return ShapeTraits{false, true, 3};
      },
      [](shapes::Capsule /*capsule*/) { return ShapeTraits{}; },
      [](shapes::Compound /*compound*/) { return ShapeTraits{}; });
}

constexpr bool is_round(const Shape& shape) { return traits_of(shape).is_round; }

/// The same shape, with every member that its kind does not use as `Shape::circle` or its like sets
/// it.
constexpr Shape normalised(const Shape& shape) {
  return visit_shape(shape, [](auto typed) { return typed.shape(); });
}

struct Piece;

/// A shape somewhere in the world.
struct Placed {
  Shape shape;
  Vec2 centre;
  Direction facing = x_axis;
  const Piece* piece = nullptr;  ///< Of a compound, which collides only a piece at a time.
};

/// [physics.shape]
inline Placed place(const Shape& shape, Vec2 centre, Angle angle) {
  return {shape, centre, is_round(shape) ? x_axis : rotation(angle)};
}

/// [physics.bounds] How far the shape extends from its centre along `direction`. For a compound it
/// is only a bound, and only on a moving body.
constexpr int64_t extent_along(const Placed& placed, Direction direction) {
  return visit_shape(
      placed.shape, [](shapes::Circle circle) -> int64_t { return circle.radius; },
      [&](shapes::Box box) -> int64_t {
        const Vec2 local = raw(unrotate(direction, placed.facing));
        return project(box.half,
                       as_direction({std::max(local.x, -local.x), std::max(local.y, -local.y)}));
      },
      [&](shapes::Capsule capsule) -> int64_t {
        const Vec2 core = capsule.half - Vec2{capsule.radius(), capsule.radius()};
        const int64_t reach = project(rotate(core, placed.facing), direction);
        return std::max(reach, -reach) + capsule.radius();
      },
      [&](shapes::Compound /*compound*/) -> int64_t {
        return placed.shape.half.x + placed.shape.half.y;
      });
}

/// An axis-aligned bounding box, which includes its edges.
struct Bounds {
  Vec2 low;
  Vec2 high;

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
  static constexpr auto fields() {
    return field_list(Field{"low", &Bounds::low}, Field{"high", &Bounds::high});
  }
};

/// [physics.bounds]
constexpr bool overlap(const Bounds& a, const Bounds& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// [physics.bounds]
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
