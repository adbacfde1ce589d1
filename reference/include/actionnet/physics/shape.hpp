#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "actionnet/math/vector.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet {

/// The numbers are the ones used in the encoding ([world.values]). They must be consecutive.
enum class ShapeKind : uint8_t { circle = 1, box = 2, capsule = 3, compound = 4 };

inline constexpr ShapeKind last_shape_kind = ShapeKind::compound;

/// [physics.shape] A shape is centred on its body. The struct has the same size for every kind, so
/// that a Body is a plain value. Read it with `visit_shape`.
struct Shape {
  ShapeKind kind = ShapeKind::circle;
  /// For a compound, the number of its colliders in `World::geometries`. Otherwise 0.
  uint16_t geometry = 0;
  /// Half the width and height. For a circle, both are the radius. For a compound, both are the
  /// most that a moving body can have.
  Vec2 half{pixel, pixel};

  static constexpr Shape circle(int32_t radius) { return {ShapeKind::circle, 0, {radius, radius}}; }
  static constexpr Shape box(int32_t half_width, int32_t half_height) {
    return {ShapeKind::box, 0, {half_width, half_height}};
  }
  /// [shapes.capsule] A box of that size, whose shorter sides are half circles.
  static constexpr Shape capsule(int32_t half_width, int32_t half_height) {
    return {ShapeKind::capsule, 0, {half_width, half_height}};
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

struct Capsule {
  Vec2 half;

  constexpr Shape shape() const { return Shape::capsule(half.x, half.y); }
  constexpr int32_t radius() const { return std::min(half.x, half.y); }

  static constexpr std::string_view name = "capsule";
  static constexpr auto fields() { return field_list(Field{"half", &Capsule::half}); }
};

/// [shapes.geometry] A body gets this shape when it is given colliders. Read them with
/// `colliders_of`.
struct Compound {
  uint16_t geometry = 0;

  constexpr Shape shape() const {
    return {ShapeKind::compound, geometry, {limits::moving_half_size, limits::moving_half_size}};
  }

  static constexpr std::string_view name = "compound";
  static constexpr auto fields() { return field_list(Field{"geometry", &Compound::geometry}); }
};

}  // namespace shapes

/// Calls the visitor that accepts the shape's type. Pass one visitor per type and avoid `auto`:
/// then a new kind of shape causes a compile error until you handle it.
///
///     visit_shape(body.shape, [&](shapes::Circle circle) { draw_circle(circle.radius); },
///                 [&](shapes::Box box) { draw_box(box.half); }, ...);
template <class... Visitors>
constexpr auto visit_shape(const Shape& shape, Visitors... visitors) {
  struct Overloads : Visitors... {
    using Visitors::operator()...;
  } const visit{visitors...};
  switch (shape.kind) {
    case ShapeKind::circle:
      return visit(shapes::Circle{shape.half.x});
    case ShapeKind::capsule:
      return visit(shapes::Capsule{shape.half});
    case ShapeKind::compound:
      return visit(shapes::Compound{shape.geometry});
    case ShapeKind::box:
      break;
  }
  return visit(shapes::Box{shape.half});
}

/// [physics.shape] The distance from the centre to the farthest point. For a compound it is only
/// a bound, and `mass_data_of` has the true value.
inline int32_t outer_radius(const Shape& shape) {
  return visit_shape(
      shape, [](shapes::Circle circle) { return circle.radius; },
      [](shapes::Box box) { return narrow(length(box.half)); },
      [](shapes::Capsule capsule) { return std::max(capsule.half.x, capsule.half.y); },
      [&](shapes::Compound /*compound*/) { return narrow(length(shape.half)); });
}

/// [physics.shape] The distance from the centre to the nearest point of the outline. The centre of
/// a compound need not be inside it.
constexpr int32_t inner_radius(const Shape& shape) {
  return visit_shape(
      shape, [](shapes::Circle circle) { return circle.radius; },
      [](shapes::Box box) { return std::min(box.half.x, box.half.y); },
      [](shapes::Capsule capsule) { return capsule.radius(); },
      [](shapes::Compound /*compound*/) { return 0; });
}

}  // namespace actionnet
