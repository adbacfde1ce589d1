#pragma once

#include "actionnet/base/error.hpp"
#include "actionnet/physics/body.hpp"

namespace actionnet {

/// A force or an impulse on a dynamic body. 1000 units change the velocity of a mass of 1 by 1
/// px/s: immediately for an impulse, or every second for a force.
struct Load {
  WideVec2 linear;
  Vec2 offset;          ///< Where `linear` acts, relative to the body's centre, in world axes.
  int64_t angular = 0;  ///< Extra torque or angular impulse, in `linear`'s unit times a pixel.

  friend bool operator==(const Load&, const Load&) = default;
  static constexpr auto fields() {
    return field_list(Field{"linear", &Load::linear}, Field{"offset", &Load::offset},
                      Field{"angular", &Load::angular});
  }
};

/// [physics.impulse] Changes the velocity and the spin immediately.
[[nodiscard]] Refusal apply_impulse(Body& body, const Load& impulse);

/// [physics.force] Acts throughout the next tick, together with any other forces.
[[nodiscard]] Refusal apply_force(Body& body, const Load& force);

}  // namespace actionnet
