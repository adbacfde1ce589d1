#include "actionnet/physics/body.hpp"
#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"

namespace actionnet {
namespace {

// [physics.speed-limit] The length, rounded up.
int64_t speed_of(Vec2 velocity) {
  const int64_t squared = dot(velocity, velocity);
  return squared == 0 ? 0 : isqrt(squared - 1) + 1;
}

// [physics.limits]
void check_shape(const Body& body, uint8_t revision, RangeCheck& check) {
  const Shape& shape = body.shape;
  int32_t limit = limits::moving_half_size;
  std::string_view reason = "for a body that moves";
  if (is_static(body)) {
    const bool upright_box = traits_of(shape).is_rectangle && body.angle == Angle{};
    limit = upright_box ? limits::position : limits::static_half_size;
    reason = upright_box ? "" : "unless it is an unrotated box";
  }
  check.between("shape", raw(shape.kind), 1, raw(last_shape_kind), "in kind");
  check.between("solver", revision, first_revision_with(shape.kind), UINT8_MAX, "for that shape");
  check.between("shape", shape.half.x, limits::least_half_size, limit, reason);
  check.between("shape", shape.half.y, limits::least_half_size, limit, reason);
  const Shape normal = normalised(shape);
  check.between("shape", shape.half.y, normal.half.y, normal.half.y);
  check.between("shape", shape.geometry, normal.geometry, normal.geometry, "in geometry");
}

// [shapes.legal]
void check_compound(const Body& body, const Compound* compound, RangeCheck& check) {
  if (body.shape.kind != ShapeKind::compound) return;
  if (compound == nullptr) {
    return check.between("the geometry", body.shape.geometry, 0, -1, "one that the world has");
  }
  if (is_static(body)) return;
  for (const Vec2 corner : {compound->extent.low, compound->extent.high}) {
    check.within("the reach of a collider", corner, limits::moving_half_size,
                 "for a body that moves");
  }
  if (is_dynamic(body) && !compound->can_be_dynamic()) {
    check.between("the number of chains", 1, 0, 0, "for a dynamic body");
  }
}

// [physics.limits]
void check_motion(const Body& body, const Compound* compound, RangeCheck& check) {
  if (is_static(body)) {
    check.within("velocity", body.velocity, 0, "for a static body");
    check.within("spin", body.spin, 0, "for a static body");
  }
  if (body.asleep) {
    check.within("asleep", is_static(body) ? 1 : 0, 0, "for a static body");
    for (const auto& [field, value] : {std::pair{"velocity", body.velocity},
                                       {"spin", {body.spin, 0}},
                                       {"acceleration", body.acceleration},
                                       {"rim_acceleration", {body.rim_acceleration, 0}}}) {
      check.within(field, value, 0, "while it is asleep");
    }
  }
  check.between("idle", body.idle, 0, body.asleep || is_static(body) ? 0 : limits::idle);
  check.within("velocity", body.velocity, limits::speed);
  if (body.lock_rotation) check.within("spin", body.spin, 0, "while rotation is locked");
  if (!is_dynamic(body)) check.within("acceleration", body.acceleration, 0, "unless it is dynamic");
  check.within("acceleration", body.acceleration, limits::acceleration);
  check.within("rim_acceleration", body.rim_acceleration,
               can_turn(body) ? limits::acceleration : 0);
  if (check.violation()) return;  // The arithmetic below needs the ranges above.
  check.between("velocity", speed_of(body.velocity), 0, body.max_speed, "in length");
  const int32_t radius = mass_data_of(body, compound).radius;
  check.within("spin", body.spin, max_spin(radius), "for a body of this size");
}

}  // namespace

Vec2 limit_speed(Vec2 velocity, int32_t max_speed) {
  if (dot(velocity, velocity) <= int64_t{max_speed} * max_speed) return velocity;
  const int64_t speed = speed_of(velocity);
  ACTIONNET_TRACE(note("physics.speed-limit", "v limit s", velocity, max_speed, speed));
  return {narrow(div_trunc(int64_t{velocity.x} * max_speed, speed)),
          narrow(div_trunc(int64_t{velocity.y} * max_speed, speed))};
}

RangeCheck check_body(const Body& body, uint8_t revision, const Compound* compound) {
  RangeCheck check;
  check.between("type", raw(body.type), raw(BodyType::dynamic), raw(BodyType::fixed));
  check_shape(body, revision, check);
  check_compound(body, compound, check);  // [shapes.legal]
  check.within("position", body.position, limits::position);
  check.between("mass", body.mass, limits::least_mass, limits::mass);
  check.between("restitution", body.restitution, 0, limits::restitution);
  check.between("friction", body.friction, 0, limits::friction);
  check.between("drag", body.drag, 0, limits::drag);
  check.between("angular_drag", body.angular_drag, 0, limits::drag);
  check.within("gravity_scale", body.gravity_scale, limits::gravity_scale);
  check.between("max_speed", body.max_speed, 0, limits::speed);
  check.between("owner", raw(body.owner), 0, limits::players);
  check_motion(body, compound, check);
  return check;
}

// [joints.legal]
void check_direction(std::string_view field, Direction direction, RangeCheck& check) {
  check.within(field, raw(direction), q20_one + 16);
  if (check.violation()) return;
  check.between(field, length(raw(direction)), q20_one - 16, q20_one + 16, "in length");
}

}  // namespace actionnet
