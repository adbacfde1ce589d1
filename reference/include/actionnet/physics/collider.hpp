#pragma once

// [shapes.collider] The parts of a body that has more than a plain circle, box or capsule.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "actionnet/math/vector.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t colliders = 256;       ///< In one body.
inline constexpr size_t body_points = 4096;    ///< In all the outlines of one body.
inline constexpr size_t polygon_points = 256;  ///< In one polygon.
/// Applies to each component of an outline's point and of a collider's offset.
inline constexpr int32_t outline_position = 100'000 * pixel;
inline constexpr int32_t density = 100 * per_mille;
}  // namespace limits

enum class OutlineKind : uint8_t { circle, box, capsule, polygon, chain, loop };
constexpr std::array<std::string_view, 6> names_of(OutlineKind /*tag*/) {
  return {"circle", "box", "capsule", "polygon", "chain", "loop"};
}

/// A collider's form. Make one with the functions below.
struct Outline {
  OutlineKind kind = OutlineKind::circle;
  Vec2 half;                 ///< Of a circle, a box or a capsule, as in a Shape.
  std::vector<Vec2> points;  ///< Of a polygon, a chain or a loop.

  static Outline circle(int32_t radius) { return {OutlineKind::circle, {radius, radius}, {}}; }
  static Outline box(int32_t half_width, int32_t half_height) {
    return {OutlineKind::box, {half_width, half_height}, {}};
  }
  /// A box of that size, whose shorter sides are half circles.
  static Outline capsule(int32_t half_width, int32_t half_height) {
    return {OutlineKind::capsule, {half_width, half_height}, {}};
  }
  /// A solid, convex or concave, in either winding. It must not cross or touch itself.
  static Outline polygon(std::vector<Vec2> points) {
    return {OutlineKind::polygon, {}, std::move(points)};
  }
  /// Line segments from each point to the next, solid from both sides. Not for a dynamic body.
  static Outline chain(std::vector<Vec2> points) {
    return {OutlineKind::chain, {}, std::move(points)};
  }
  /// A chain that returns to its first point. It is hollow.
  static Outline loop(std::vector<Vec2> points) {
    return {OutlineKind::loop, {}, std::move(points)};
  }
  static Outline segment(Vec2 from, Vec2 to) { return chain({from, to}); }

  friend bool operator==(const Outline&, const Outline&) = default;
  static constexpr auto fields() {
    return field_list(Field{"kind", &Outline::kind}, Field{"half", &Outline::half},
                      Field{"points", &Outline::points});
  }
};

/// Events and queries name a collider by its index in the body's list, from 0.
struct Collider {
  Outline outline;
  Vec2 offset;  ///< From the body's position, in the body's axes.
  Angle angle{};
  /// The radius of the corners of a box or a convex polygon. The edges stay where they are.
  int32_t rounding = 0;
  /// The body's mass is shared among its solid colliders, in proportion to area × density.
  int32_t density = per_mille;

  // Each of these is the body's own unless it is set.
  std::optional<int32_t> restitution;
  std::optional<int32_t> friction;
  std::optional<uint32_t> layer;
  std::optional<uint32_t> mask;

  bool sensor = false;   ///< Every collider of a body that is a sensor is a sensor too.
  bool one_way = false;  ///< Solid only to what lands on its top, which is the body's -y side.
  /// A conveyor belt. The surface moves clockwise, so the top carries things toward +x.
  int32_t surface_speed = 0;
  /// The torque that resists rolling, as a fraction of the normal force times the radius.
  int32_t rolling_resistance = 0;

  friend bool operator==(const Collider&, const Collider&) = default;
  static constexpr auto fields() {
    return field_list(
        Field{"outline", &Collider::outline}, Field{"offset", &Collider::offset},
        Field{"angle", &Collider::angle}, Field{"rounding", &Collider::rounding},
        Field{"density", &Collider::density}, Field{"restitution", &Collider::restitution},
        Field{"friction", &Collider::friction}, Field{"layer", &Collider::layer},
        Field{"mask", &Collider::mask}, Field{"sensor", &Collider::sensor},
        Field{"one_way", &Collider::one_way}, Field{"surface_speed", &Collider::surface_speed},
        Field{"rolling_resistance", &Collider::rolling_resistance});
  }
};

/// For drawing: the points of a legal collider's outline, in the body's axes, with each curve as
/// short lines. The last point joins the first, except in a chain.
std::vector<Vec2> points_of(const Collider& collider);

/// [shapes.mass] What follows from a body's shape or its colliders.
struct MassData {
  /// The centre of mass, from the body's position and in its axes. A body that is not dynamic turns
  /// about its position, so there it is (0, 0).
  Vec2 centre;
  int32_t radius = 0;  ///< The outer radius about that centre.
  /// mass × radius² ÷ the moment of inertia, or 0 if nothing can turn the body.
  Q20 turn_factor{};

  static constexpr auto fields() {
    return field_list(Field{"centre", &MassData::centre}, Field{"radius", &MassData::radius},
                      Field{"turn_factor", &MassData::turn_factor});
  }
};

}  // namespace actionnet
