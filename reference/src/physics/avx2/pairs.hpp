#pragma once

// Pairs, their manifolds, and the steps of their sweeps.

#include <cstdint>

#include "actors.hpp"

namespace actionnet::avx2 {

/// A pair of actors.
struct Link {
  uint32_t a;
  uint32_t b;
  BodyId a_id;
  uint32_t facts;  ///< a's traits, and these two.
};
inline constexpr int32_t b_is_round = 1 << trait::count;
inline constexpr int32_t is_cached = 2 << trait::count;

/// A manifold without its points.
struct Heading {
  Direction normal;
  int32_t separation;
  uint32_t time_and_count;  ///< The count is 0 if there is no contact.
};
inline constexpr int count_bits = 2;

/// The gap of a point that is missing. It is too wide for anything to close.
inline constexpr int32_t no_point = 1 << 27;

struct Point {
  Vec2 on_a;
  int32_t gap;
  int32_t feature;
};

/// What the solver leaves of a contact.
struct Outcome {
  PerPoint impulses;
  int32_t friction;
  int32_t summary;  ///< The closing speed × 2 + the nearest point; negative if it does not touch.
};

/// The pairs in which neither is a sensor: in pair order, and then those that the guard adds.
struct Pairs {
  Table<Link> links;
  Table<uint32_t> cache_places;  ///< 0 for a pair that is not cached.
  Table<Heading> at_start;
  Table<Heading> headings;  ///< At the time of the contact.
  Table<Point> points[2];
  Table<Outcome> outcomes;
  uint32_t spare = 0;  ///< The place past the last pair. It fills unused lanes.
};

/// A step of a sweep. If the bodies are a box and a circle, the box is first.
struct Step {
  uint32_t first;
  uint32_t second;
  Q20 time;
  uint32_t tag;
};

inline uint32_t count_of(const Heading& heading) {
  return heading.time_and_count & ((1 << count_bits) - 1);
}
inline Q20 time_of(const Heading& heading) {
  return Q20{static_cast<int32_t>(heading.time_and_count >> count_bits)};
}

}  // namespace actionnet::avx2

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// [physics.sweep] From the bodies' thicknesses.
inline Ints depth_limit(Ints a, Ints b) { return max(min(a, b) >> 1, pixel); }

/// [physics.sweep] From the bodies' courses.
inline Ints closing_bound(const Four& a, const Four& b, Vecs normal) {
  return project({a.a - b.a, a.b - b.b}, normal) + a.c + b.c;
}

/// [physics.sweep] The time of the next step, where `closing` is positive.
inline Ints advanced(Ints time, Ints distance, Ints closing) {
  const Reals step = ceil(Reals(max(distance, 0)) * q20_one / Reals(max(closing, 1)));
  return time + whole(min(step, Reals(q20_one - time)));
}

/// [physics.guard] Likewise, for the pair's depth limit.
inline Ints guard_step(Ints time, Ints separation, Ints limit, Ints closing) {
  return advanced(time, max(separation + (limit >> 1), limit >> 2), closing);
}

inline Ints boxes_in(const Four& link) {
  return 2 - (link.d & trait::round) - (link.d >> trait::count & 1);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
