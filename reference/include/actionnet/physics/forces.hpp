#pragma once

#include "actionnet/base/error.hpp"
#include "actionnet/physics/body.hpp"

namespace actionnet {

/// A push on a dynamic body, as a force or as an impulse. One thousand units are a mass of 1
/// gaining 1 px/s: at once for an impulse, or each second for a force.
struct Load {
  WideVec2 linear;
  Vec2 offset;          ///< Where `linear` acts, from the body's centre along the world's axes.
  int64_t angular = 0;  ///< A further torque or angular impulse: `linear`'s unit times a pixel.

  friend bool operator==(const Load&, const Load&) = default;
  static constexpr auto fields() {
    return field_list(Field{"linear", &Load::linear}, Field{"offset", &Load::offset},
                      Field{"angular", &Load::angular});
  }
};

/// [physics.impulse] Changes the velocity and the spin now.
[[nodiscard]] Refusal apply_impulse(Body& body, const Load& impulse);

/// [physics.force] Acts throughout the next tick, together with any other forces.
[[nodiscard]] Refusal apply_force(Body& body, const Load& force);

}  // namespace actionnet
