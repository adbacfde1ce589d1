#pragma once

#include "actionnet/base/error.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// A force or an impulse on a dynamic body. 1000 units change the velocity of a mass of 1 by 1
/// px/s: immediately for an impulse, or every second for a force.
struct Load {
  WideVec2 linear;
  Vec2 offset;          ///< Where `linear` acts, from the centre of mass, in world axes.
  int64_t angular = 0;  ///< Extra torque or angular impulse, in `linear`'s unit times a pixel.

  friend bool operator==(const Load&, const Load&) = default;
  static constexpr auto fields() {
    return field_list(Field{"linear", &Load::linear}, Field{"offset", &Load::offset},
                      Field{"angular", &Load::angular});
  }
};

// For a compound, `world` must be the world that has its colliders.

/// [physics.impulse] Changes the velocity and the spin immediately.
[[nodiscard]] Refusal apply_impulse(Body& body, const Load& impulse, const World& world = {});

/// [physics.force] Acts throughout the next tick, together with any other forces.
[[nodiscard]] Refusal apply_force(Body& body, const Load& force, const World& world = {});

/// [joints.explode] Gives each dynamic body within `radius` an impulse away from `centre`, at its
/// nearest point. The impulse falls from `impulse` at the centre to `edge_impulse` at the radius.
struct Explosion {
  Vec2 centre;
  int32_t radius = 0;
  int64_t impulse = 0;  ///< In the unit of a Load. A negative one pulls.
  int64_t edge_impulse = 0;
  uint32_t mask = all_layers;  ///< The layers that it reaches.

  friend bool operator==(const Explosion&, const Explosion&) = default;
  static constexpr auto fields() {
    return field_list(Field{"centre", &Explosion::centre}, Field{"radius", &Explosion::radius},
                      Field{"impulse", &Explosion::impulse},
                      Field{"edge_impulse", &Explosion::edge_impulse},
                      Field{"mask", &Explosion::mask});
  }
};

[[nodiscard]] Refusal explode(World& world, const Explosion& explosion);

}  // namespace actionnet
