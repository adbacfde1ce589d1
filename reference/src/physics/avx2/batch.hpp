#pragma once

// The solver's data. A mover with a contact has a *slot*, and slot 0 stands for every static body.

#include <cstdint>

#include "constraints.hpp"

namespace actionnet::avx2 {

struct Contact {
  uint32_t a;  ///< Slots.
  uint32_t b;
  uint32_t pair;
  uint32_t rank;  ///< Its form, and once it is coloured, 4 × its colour too.
};

/// Contacts of one form are put side by side, so that more batches are of a cheaper Kind.
namespace form {
inline constexpr int32_t round = 0;
inline constexpr int32_t one_point = 1;
inline constexpr int32_t two_points = 2;
}  // namespace form

/// A contact's points as [physics.first-strike] sees them.
struct Approach {
  PerPoint gaps;
  PerPoint closing;
};

/// What a body's contacts have so far.
struct Colours {
  uint32_t taken;  ///< A bit each.
  uint32_t anchors;
};

/// The solver's bodies, by slot.
struct Slots {
  Table<uint32_t> actors;
  Table<uint32_t> of_mover;  ///< From 1 for the first mover; place 0 is for static bodies.
  Table<NotedMotion> start;
  Table<NotedMotion> gain;
  Table<NotedMotion> mean;  ///< The note is the latest round of bouncing, and `next` in it.
  Table<NotedMotion>
      end;  ///< The note is 1 more than `bounce_time_left`, or 0 if it has not bounced.
  Table<NotedMotion> now;  ///< The note is `shaken`.
  Table<NotedMotion> travelled;
  Table<NotedMotion> correction;
  Table<NotedMotion> brakes;
  Table<uint32_t> pushed;

  // Working values of single stages.
  Table<Colours> colours;
  Table<Q20> strikes;
};

/// Up to eight contacts of one colour. What the substeps need comes first.
struct Batch {
  Places a;  ///< Slots.
  Places b;
  bool has_two_points;  ///< See Kind.
  bool is_round;
  bool is_sparse;
  bool is_fixed;
  Mask a_is_dynamic;
  Mask pushed;
  Ints friction;
  PerPoints impulses;
  PerPoints solver_gap;
  PerPoints goals;
  Constraints constraints;

  Mask lopsided;
  Ints impulse_change;
  Places pairs;
  Mask cached;
  Mask loaded;
  Mask bounced;
  PerPoints gaps;  ///< At the start of the tick.
  PerPoints closing;
  PerPoints excess;
  PerPoints totals;

  // Working values of the bounce stage.
  Mask impacting;
  Ints time_left;
  PerPoints impact_speed;
  PerPoints impact_change;
  PerPoints impact_left;
};

}  // namespace actionnet::avx2

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// Calls `action(kind)`, for a stage that uses every lane.
inline auto as_its_kind(const Batch& batch, auto action) {
  if (batch.has_two_points) return action(TwoPoints{});
  return batch.is_round ? action(Kind<1, true>{}) : action(OnePoint{});
}

/// Likewise, for a stage that allows for `Kind::sparse`. Small worlds spend their time in those.
inline auto as_its_narrowest_kind(const Batch& batch, auto action) {
  return as_its_kind(batch, [&]<class K>(K kind) {
    if (batch.is_sparse) return action(Kind<K::points, K::round, true>{});
    return batch.is_fixed ? action(Kind<K::points, K::round, false, true>{}) : action(kind);
  });
}

template <class K = OnePoint>
Both read_both(const Table<NotedMotion>& table, const Batch& batch) {
  const auto read = [&](const Places& slots) {
    return as_motions(K::sparse ? gather_even(table, slots) : gather(table, slots));
  };
  return {K::fixed ? Motions{} : read(batch.a), read(batch.b)};
}
template <class K = OnePoint>
void write_both(Table<NotedMotion>& table, const Batch& batch, const Both& motions) {
  const auto write = [&](const Places& slots, const Four& fields) {
    K::sparse ? scatter_even(table, slots, fields) : scatter(table, slots, fields);
  };
  if (!K::fixed) write(batch.a, fields_of(motions.a));
  write(batch.b, fields_of(motions.b));
}

/// [physics.impact]
inline Mask follows_a_bounce(const Batch& batch, int point, const Both& end) {
  return ((end.a.note | end.b.note) > 0) & (batch.impulses[point] == 0);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
