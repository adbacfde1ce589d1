#pragma once

// What follows from a body's shape: its bounds, its inertia and the speed of its rim.

#include "actionnet/internal/physics/geometry.hpp"
#include "actionnet/physics/body.hpp"

namespace actionnet {

inline Placed place(const Body& body) { return place(body.shape, body.position, body.angle); }

constexpr int32_t loose_reach(const Body& mover) {
  return mover.shape.half.x + mover.shape.half.y + pixel / 2;
}
/// They hold a mover's bounds at any angle, and are quick to work out.
constexpr Bounds loose_bounds(const Body& mover) {
  return grown({mover.position, mover.position}, {loose_reach(mover), loose_reach(mover)});
}

/// [physics.inertia] mass × outer radius² ÷ moment of inertia, or 0 if nothing can turn the body.
constexpr int32_t turn_factor(const Body& body) {
  if (!is_dynamic(body) || body.lock_rotation) return 0;
  return traits_of(body.shape).turn_factor;
}

/// [physics.rim] The speed that `spin` gives a point `radius` from the centre.
constexpr int32_t rim_speed(int32_t spin, int32_t radius) {
  return narrow(shift_round(int64_t{spin} * radius, 16));
}

/// [physics.rim] The spin that has a given rim speed.
constexpr int64_t spin_for(int64_t rim, int32_t radius) {
  return div_nearest(rim * radian_per_second, radius);
}

/// [physics.speed-limit]
constexpr int32_t max_spin(int32_t radius) {
  return narrow(div_trunc(int64_t{limits::speed} * radian_per_second, radius));
}

}  // namespace actionnet
