#pragma once

// Seeded random worlds, for the vectors and for the reference's property tests.
//
// The order of draws must not depend on the compiler: never put two in one call's arguments or on
// the two sides of an operator. Within braces they run from left to right.

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "actionnet/math/random.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet::kit {

inline int32_t px(double pixels) { return static_cast<int32_t>(std::llround(pixels * pixel)); }
inline Vec2 px(double x, double y) { return {px(x), px(y)}; }
inline int32_t rad_per_s(double spin) {
  return static_cast<int32_t>(std::llround(spin * radian_per_second));
}
inline Shape ball(double radius) { return Shape::circle(px(radius)); }
inline Shape crate(double width, double height) {
  return Shape::box(px(width / 2), px(height / 2));
}

/// For a body that is known to be legal.
BodyId put(World& world, const Body& body);
BodyId put_static(World& world, Body body);

struct Rng {
  explicit Rng(uint64_t seed) : random(seeded_random(seed)) {}

  int32_t between(int32_t low, int32_t high) { return random_between(random, low, high); }
  bool one_in(int32_t count) { return between(1, count) == 1; }
  Angle angle() { return Angle{next_random(random)}; }
  Vec2 within(int32_t limit) { return {between(-limit, limit), between(-limit, limit)}; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[between(1, static_cast<int32_t>(choices.size())) - 1];
  }
  /// Mostly one end of the range or the other.
  int32_t extreme(int32_t low, int32_t high) {
    return one_in(4) ? between(low, high) : pick({low, high});
  }
  Shape shape(int32_t least_half, int32_t most_half) {
    const Vec2 half{between(least_half, most_half), between(least_half, most_half)};
    return one_in(2) ? Shape::circle(half.x) : Shape::box(half.x, half.y);
  }

  Random random;
};

/// Bodies of every type, close enough to collide and overlap, around the origin and with no walls.
World crowded_world(Rng& rng, int count);

/// A legal body within 600 px of `near`, with nearly every number at one of its limits.
Body extreme_body(Rng& rng, Vec2 near);

/// Such bodies in a corner, at an edge or in the middle of the legal world.
World extreme_world(Rng& rng, int count);

}  // namespace actionnet::kit
