#include "actionnet/physics/forces.hpp"
#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"

namespace actionnet {
namespace {

// What a load does to the centre and the rim: a change of speed, or an acceleration.
struct Change {
  Vec2 linear;
  int64_t rim;
};

// [physics.load]
Change change_from(const Load& load, const Body& body, const MassData& mass) {
  const auto per_mass = [&](int64_t amount) {
    return clamp_to(div_nearest(amount * per_mille, body.mass), limits::acceleration);
  };
  const int64_t moment = load.offset.x * load.linear.y - load.offset.y * load.linear.x;
  const int64_t twist = moment + load.angular * pixel;
  int64_t rim = twist == 0 ? 0 : per_mass(div_nearest(twist, mass.radius) * turn_factor(body));
  // [shapes.load] The turn factor of the other shapes is not a whole number.
  if (first_revision_with(body.shape.kind) > first_solver_revision) {
    rim = clamp_to(scale(per_mass(div_nearest(twist, mass.radius)), mass.turn_factor),
                   limits::acceleration);
  }

  const Vec2 linear{per_mass(load.linear.x), per_mass(load.linear.y)};
  ACTIONNET_TRACE(about(body.id);
                  note("physics.load", "cross R turn_factor effect.linear effect.rim", moment,
                       mass.radius, turn_factor(body), linear, rim));
  return {linear, rim};
}

// [physics.load]
Refusal refuse_load(const Body& body, const Load& load, const World& world) {
  if (!is_dynamic(body)) {
    return Error{ErrorCode::not_dynamic,
                 "body " + std::to_string(raw(body.id)) + " is not dynamic, so nothing pushes it"};
  }
  if (body.shape.kind == ShapeKind::compound && find_compound(world, body) == nullptr) {
    return Error{ErrorCode::out_of_range, "a load on a compound needs the world that it is in"};
  }
  return check_load(load).refusal();
}

}  // namespace

// [physics.load]
RangeCheck check_load(const Load& load) {
  RangeCheck check;
  check.within("linear", load.linear, limits::force);
  check.within("offset", load.offset, limits::lever);
  check.within("angular", load.angular, limits::torque);
  return check;
}

Refusal apply_impulse(Body& body, const Load& impulse, const World& world) {
  if (Refusal refusal = refuse_load(body, impulse, world)) return refusal;  // [physics.load]
  const MassData mass = mass_data_of(world, body);
  const Change change = change_from(impulse, body, mass);
  const int32_t radius = mass.radius;
  body.velocity = limit_speed(body.velocity + change.linear, body.max_speed);
  body.spin = clamp_to(body.spin + spin_for(change.rim, radius), max_spin(radius));
  ACTIONNET_TRACE(note("physics.impulse", "spin_for max_spin velocity spin",
                       spin_for(change.rim, radius), max_spin(radius), body.velocity, body.spin));
  return std::nullopt;
}

Refusal apply_force(Body& body, const Load& force, const World& world) {
  if (Refusal refusal = refuse_load(body, force, world)) return refusal;  // [physics.load]
  const Change change = change_from(force, body, mass_data_of(world, body));
  const Vec2 sum = body.acceleration + change.linear;
  body.acceleration = {clamp_to(sum.x, limits::acceleration),
                       clamp_to(sum.y, limits::acceleration)};
  body.rim_acceleration = clamp_to(body.rim_acceleration + change.rim, limits::acceleration);
  ACTIONNET_TRACE(note("physics.force", "acceleration rim_acceleration", body.acceleration,
                       body.rim_acceleration));
  return std::nullopt;
}

}  // namespace actionnet
