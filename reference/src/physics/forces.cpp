#include "actionnet/physics/forces.hpp"
#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/checks.hpp"

namespace actionnet {
namespace {

// What a load does to the centre and the rim: a change of speed, or an acceleration.
struct Change {
  Vec2 linear;
  int64_t rim;
};

// [physics.load]
Change change_from(const Load& load, const Body& body) {
  const auto per_mass = [&](int64_t amount) {
    return clamp_to(div_nearest(amount * per_mille, body.mass), limits::acceleration);
  };
  const int64_t moment = load.offset.x * load.linear.y - load.offset.y * load.linear.x;
  const int64_t twist = moment + load.angular * pixel;
  const int64_t rim =
      twist == 0 ? 0 : per_mass(div_nearest(twist, outer_radius(body.shape)) * turn_factor(body));
  const Vec2 linear{per_mass(load.linear.x), per_mass(load.linear.y)};
  ACTIONNET_TRACE(about(body.id);
                  note("physics.load", "cross R turn_factor effect.linear effect.rim", moment,
                       outer_radius(body.shape), turn_factor(body), linear, rim));
  return {linear, rim};
}

// [physics.load]
Refusal refuse_load(const Body& body, const Load& load) {
  if (!is_dynamic(body)) {
    return Error{ErrorCode::not_dynamic,
                 "body " + std::to_string(raw(body.id)) + " is not dynamic, so nothing pushes it"};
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

Refusal apply_impulse(Body& body, const Load& impulse) {
  if (Refusal refusal = refuse_load(body, impulse)) return refusal;  // [physics.load]
  const Change change = change_from(impulse, body);
  const int32_t radius = outer_radius(body.shape);
  body.velocity = limit_speed(body.velocity + change.linear, body.max_speed);
  body.spin = clamp_to(body.spin + spin_for(change.rim, radius), max_spin(radius));
  ACTIONNET_TRACE(note("physics.impulse", "spin_for max_spin velocity spin",
                       spin_for(change.rim, radius), max_spin(radius), body.velocity, body.spin));
  return std::nullopt;
}

Refusal apply_force(Body& body, const Load& force) {
  if (Refusal refusal = refuse_load(body, force)) return refusal;  // [physics.load]
  const Change change = change_from(force, body);
  const Vec2 sum = body.acceleration + change.linear;
  body.acceleration = {clamp_to(sum.x, limits::acceleration),
                       clamp_to(sum.y, limits::acceleration)};
  body.rim_acceleration = clamp_to(body.rim_acceleration + change.rim, limits::acceleration);
  ACTIONNET_TRACE(note("physics.force", "acceleration rim_acceleration", body.acceleration,
                       body.rim_acceleration));
  return std::nullopt;
}

}  // namespace actionnet
