#pragma once

// The arguments of the extremes layer's operations, which the generator uses too.

#include "actionnet/internal/physics/constraint.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet::kit {

struct Motions {
  Motion a;
  Motion b;

  static constexpr auto fields() {
    return field_list(Field{"a", &Motions::a}, Field{"b", &Motions::b});
  }
};

struct ImpactSetup {
  int32_t gap = 0;
  int32_t rate = 60;
  int32_t bounce_threshold = 0;
  bool follows_a_bounce = false;

  static constexpr auto fields() {
    return field_list(Field{"gap", &ImpactSetup::gap}, Field{"rate", &ImpactSetup::rate},
                      Field{"bounce_threshold", &ImpactSetup::bounce_threshold},
                      Field{"follows_a_bounce", &ImpactSetup::follows_a_bounce});
  }
};

/// A number for each point. As a vector it keeps its zeros in JSON.
using TwoNumbers = Vec2;

namespace extremes {
inline constexpr int32_t motion = 1 << 24;
inline constexpr int32_t gain = 2 * limits::speed;
inline constexpr int32_t depth = 5 << 28;
inline constexpr int32_t impulse = limits::contact_impulse;
}  // namespace extremes

}  // namespace actionnet::kit
