#pragma once

// Random worlds for property tests, all from one seed so that RapidCheck can print it.

#include <initializer_list>

#include "actionnet/math/random.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {

struct Dice {
  explicit Dice(uint64_t seed) : random(seeded_random(seed)) {}

  int32_t between(int32_t low, int32_t high) { return random_between(random, low, high); }
  bool one_in(int32_t count) { return between(1, count) == 1; }
  Angle angle() { return Angle{next_random(random)}; }
  Vec2 within(int32_t limit) { return {between(-limit, limit), between(-limit, limit)}; }
  /// Mostly one end of the range or the other.
  int32_t extreme(int32_t low, int32_t high) {
    if (one_in(4)) return between(low, high);
    return one_in(2) ? low : high;
  }
  Shape shape(int32_t least_half, int32_t most_half) {
    const Vec2 half{between(least_half, most_half), between(least_half, most_half)};
    return one_in(2) ? Shape::circle(half.x) : Shape::box(half.x, half.y);
  }

  Random random;
};

/// Bodies of every type, close enough to collide and overlap, around the origin and with no walls.
inline Sim crowd(uint64_t seed, int count = 12) {
  Dice dice(seed);
  Sim sim({.tick_rate = dice.between(20, 240), .gravity = dice.within(px(500))});
  for (int i = 0; i < count; ++i) {
    Body body{.shape = dice.shape(px(2), px(30)),
              .position = dice.within(px(100)),
              .angle = dice.angle(),
              .velocity = dice.within(px(dice.one_in(4) ? 5000 : 300)),
              .spin = dice.between(-rad_per_s(10), rad_per_s(10)),
              .mass = dice.between(100, 20'000),
              .restitution = dice.one_in(2) ? 0 : dice.between(0, 1000),
              .friction = dice.between(0, 1000),
              .drag = dice.one_in(3) ? dice.between(0, 5000) : 0,
              .sensor = dice.one_in(8)};
    if (dice.one_in(8)) body.type = BodyType::kinematic;
    if (dice.one_in(5)) {
      body.type = BodyType::fixed;
      body.velocity = {};
      body.spin = 0;
    }
    sim.add(body);
  }
  return sim;
}

inline Body extreme_body(Dice& dice, Vec2 near) {
  const auto near_to = [&](int32_t value) {
    return clamp_to(int64_t{value} + dice.between(-px(600), px(600)), limits::position);
  };
  Body body{.type = static_cast<BodyType>(std::max(dice.between(-3, 2), 0)),
            .position = {near_to(near.x), near_to(near.y)},
            .angle = dice.one_in(2) ? Angle{} : dice.angle(),
            .mass = dice.extreme(limits::least_mass, limits::mass),
            .restitution = dice.extreme(0, limits::restitution),
            .friction = dice.extreme(0, limits::friction),
            .drag = dice.one_in(2) ? 0 : dice.extreme(0, limits::drag),
            .angular_drag = dice.one_in(2) ? 0 : dice.extreme(0, limits::drag),
            .gravity_scale = dice.extreme(-limits::gravity_scale, limits::gravity_scale),
            .sensor = dice.one_in(10)};
  const bool round = dice.one_in(2);
  int32_t most = is_static(body) ? limits::static_half_size : limits::moving_half_size;
  if (is_static(body) && !round && body.angle == Angle{}) most = limits::position;
  const Vec2 half{dice.extreme(pixel, most), dice.extreme(pixel, most)};
  body.shape = round ? Shape::circle(half.x) : Shape::box(half.x, half.y);
  if (is_static(body)) return body;

  const int32_t spin = max_spin(outer_radius(body.shape));
  body.velocity = limit_speed(dice.within(4 * limits::speed), limits::speed);
  body.spin = dice.extreme(-spin, spin);
  if (is_dynamic(body) && dice.one_in(2)) {
    body.acceleration = dice.within(limits::acceleration);
    body.rim_acceleration = dice.extreme(-limits::acceleration, limits::acceleration);
  }
  return body;
}

/// A legal world in which nearly every number is at one of its limits.
inline Sim world_at_the_limits(uint64_t seed) {
  Dice dice(seed);
  Sim sim({.tick_rate = dice.extreme(limits::least_tick_rate, limits::tick_rate),
           .gravity = {dice.extreme(-limits::gravity, limits::gravity),
                       dice.extreme(-limits::gravity, limits::gravity)},
           .wall_restitution = dice.extreme(0, limits::restitution),
           .wall_friction = dice.extreme(0, limits::friction),
           .bounce_threshold = 0});
  if (dice.one_in(2)) {
    sim.world.settings.size = {dice.extreme(px(2), limits::position),
                               dice.extreme(px(2), limits::position)};
  }
  const Vec2 corner{dice.between(-1, 1) * limits::position, dice.between(-1, 1) * limits::position};
  for (int i = 0; i < 8; ++i) sim.add(extreme_body(dice, corner));
  return sim;
}

}  // namespace actionnet::testing
