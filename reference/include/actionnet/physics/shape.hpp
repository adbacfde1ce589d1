#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "actionnet/math/vector.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet {

/// The numbers are the ones used in the encoding ([world.values]). They must be consecutive.
enum class ShapeKind : uint8_t { circle = 1, box = 2 };

inline constexpr ShapeKind last_shape_kind = ShapeKind::box;

/// [physics.shape] A shape is centred on its body. The struct has the same size for every kind, so
/// that a Body is a plain value. Read it with `visit_shape`.
struct Shape {
  ShapeKind kind = ShapeKind::circle;
  /// For a kind whose outline does not fit in this struct: the outline's number in a section of the
  /// state. Always 0 for a circle or a box.
  uint16_t geometry = 0;
  Vec2 half{pixel, pixel};  ///< Half the width and height. For a circle, both are the radius.

  static constexpr Shape circle(int32_t radius) { return {ShapeKind::circle, 0, {radius, radius}}; }
  static constexpr Shape box(int32_t half_width, int32_t half_height) {
    return {ShapeKind::box, 0, {half_width, half_height}};
  }

  constexpr bool is_circle() const { return kind == ShapeKind::circle; }

  friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

/// One type for each kind of shape. Each has one field, which the encoding and JSON store.
namespace shapes {

struct Circle {
  int32_t radius = 0;

  constexpr Shape shape() const { return Shape::circle(radius); }

  static constexpr std::string_view name = "circle";
  static constexpr auto fields() { return field_list(Field{"radius", &Circle::radius}); }
};

struct Box {
  Vec2 half;

  constexpr Shape shape() const { return Shape::box(half.x, half.y); }

  static constexpr std::string_view name = "box";
  static constexpr auto fields() { return field_list(Field{"half", &Box::half}); }
};

}  // namespace shapes

/// Calls the visitor that accepts the shape's type. Pass one visitor per type and avoid `auto`:
/// then a new kind of shape causes a compile error until you handle it.
///
///     visit_shape(body.shape, [&](shapes::Circle circle) { draw_circle(circle.radius); },
///                 [&](shapes::Box box) { draw_box(box.half); });
template <class... Visitors>
constexpr auto visit_shape(const Shape& shape, Visitors... visitors) {
  struct Overloads : Visitors... {
    using Visitors::operator()...;
  } const visit{visitors...};
  switch (shape.kind) {
    case ShapeKind::circle:
      return visit(shapes::Circle{shape.half.x});
    case ShapeKind::box:
      break;
  }
  return visit(shapes::Box{shape.half});
}

/// [physics.shape] The distance from the centre to the farthest point.
inline int32_t outer_radius(const Shape& shape) {
  return visit_shape(
      shape, [](shapes::Circle circle) { return circle.radius; },
      [](shapes::Box box) { return narrow(length(box.half)); });
}

/// [physics.shape] The distance from the centre to the nearest point of the outline.
constexpr int32_t inner_radius(const Shape& shape) {
  return visit_shape(
      shape, [](shapes::Circle circle) { return circle.radius; },
      [](shapes::Box box) { return std::min(box.half.x, box.half.y); });
}

}  // namespace actionnet
