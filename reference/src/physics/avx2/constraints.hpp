#pragma once

// physics/constraint.hpp, for eight contacts that share no dynamic body. `Count` is the most points
// that any of them has. A point that is missing has a row of zeros, which leaves its impulse at 0
// and turns the formulas for two points into those for one.

#include "actionnet/physics/constraint.hpp"
#include "vectors.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// A motion in a table. Each table has its own use for the `note`.
struct Motion {
  Velocity velocity;
  int32_t note;
};

struct Motions {
  Vecs linear;
  Ints rim;
  Ints note;
};

inline Motions as_motions(const Four& fields) { return {{fields.a, fields.b}, fields.c, fields.d}; }
inline Four fields_of(const Motions& m) { return {m.linear.x, m.linear.y, m.rim, m.note}; }

/// `function` of each of the three components.
inline Motions map_components(const Motions& m, auto function) {
  return {{function(m.linear.x), function(m.linear.y)}, function(m.rim), m.note};
}
// These keep the first one's note.
inline Motions operator+(const Motions& a, const Motions& b) {
  return {a.linear + b.linear, a.rim + b.rim, a.note};
}
inline Motions operator-(const Motions& a, const Motions& b) {
  return {a.linear - b.linear, a.rim - b.rim, a.note};
}
inline Motions half_of(const Motions& m) {
  return map_components(m, [](Ints component) { return half_of(component); });
}
inline Mask is_slower(const Motions& m, Ints speed) {
  return max(max(abs(m.linear.x), abs(m.linear.y)), abs(m.rim)) < speed;
}
inline Ints clamp_component(Ints component) { return clamp(component, -(1 << 24), 1 << 24); }
inline Motions clamp_components(const Motions& m) { return map_components(m, clamp_component); }

/// The motions of the contacts' two bodies.
struct Both {
  Motions a;
  Motions b;
};

struct Arms {
  Ints a;
  Ints b;
};

struct Rows {
  Arms arm;
  Arms turn;
  Ints mass;
};

struct Constraints {
  Vecs normal;
  Vecs push_a;
  Vecs push_b;
  Ints friction;
  Rows tangent;
  Rows points[2];
  Ints coupling;
  Ints carry;
  Ints pair_mass;
  Ints restitution;
};

struct PerPoints {
  Ints& operator[](int point) { return at[point]; }
  const Ints& operator[](int point) const { return at[point]; }
  Ints at[2];
};

template <int Count>
Ints either(const PerPoints& values) {
  return Count == 2 ? values[0] | values[1] : values[0];
}
template <int Count>
Ints sum_of(const PerPoints& values) {
  return Count == 2 ? values[0] + values[1] : values[0];
}

inline Wides turning_speed(const Arms& arm, const Both& x) {
  return product(x.b.rim, arm.b) - product(x.a.rim, arm.a);
}

/// [physics.row-speed]
inline Ints opening_speed(Vecs normal, const Arms& arm, const Both& x) {
  return shift_round(dot(x.b.linear - x.a.linear, normal) + turning_speed(arm, x), 20);
}
inline Ints opening_speed(const Constraints& c, int point, const Both& x) {
  return opening_speed(c.normal, c.points[point].arm, x);
}

/// [physics.apply]
inline Motions change_from(Ints impulse, Vecs push, Wides turn) {
  return {{shift_round(product(impulse, push.x), 28), shift_round(product(impulse, push.y), 28)},
          shift_round(turn, 28)};
}

/// [physics.apply]
template <int Count>
void apply_normal(const Constraints& c, const PerPoints& impulses, Both& x) {
  Wides turn_a = product(impulses[0], c.points[0].turn.a);
  Wides turn_b = product(impulses[0], c.points[0].turn.b);
  if constexpr (Count == 2) {
    turn_a = turn_a + product(impulses[1], c.points[1].turn.a);
    turn_b = turn_b + product(impulses[1], c.points[1].turn.b);
  }
  x.a = clamp_components(x.a - change_from(sum_of<Count>(impulses), c.push_a, turn_a));
  x.b = clamp_components(x.b + change_from(sum_of<Count>(impulses), c.push_b, turn_b));
}

/// [physics.apply]
inline void apply_tangent(const Constraints& c, Ints impulse, Both& x) {
  const Arms& turn = c.tangent.turn;
  x.a = clamp_components(x.a -
                         change_from(impulse, perpendicular(c.push_a), product(impulse, turn.a)));
  x.b = clamp_components(x.b +
                         change_from(impulse, perpendicular(c.push_b), product(impulse, turn.b)));
}

inline Ints clamp_impulse(Ints total) { return clamp(total, 0, limits::contact_impulse); }

/// [physics.solve-normal]
template <int Count>
PerPoints normal_impulses(const Constraints& c, const PerPoints& goals, const PerPoints& held,
                          const Both& x) {
  const Ints need0 = goals[0] - opening_speed(c, 0, x);
  if constexpr (Count == 1) return {clamp_impulse(held[0] + scale(need0, c.points[0].mass)), 0};

  const Ints need1 = goals[1] - opening_speed(c, 1, x);
  const auto given = [&](int i, Ints own_need, Ints other_change) {
    const Ints left = own_need - scale(other_change, c.coupling);
    return clamp_impulse(held[i] + scale(left, c.points[i].mass));
  };
  const Ints guess =
      clamp_impulse(held[0] + scale_saturating(need0 - scale(need1, c.carry), c.pair_mass));
  const Ints second = given(1, need1, guess - held[0]);
  return {given(0, need0, second - held[1]), second};
}

/// [physics.solve-friction]
template <int Count>
Ints friction_impulse(const Constraints& c, const PerPoints& pressing, Ints held, const Both& x) {
  const Ints sliding =
      shift_round(cross(c.normal, x.b.linear - x.a.linear) + turning_speed(c.tangent.arm, x), 20);
  const Ints grip = min(scale(sum_of<Count>(pressing), c.friction), limits::contact_impulse);
  return clamp_to(held - scale(sliding, c.tangent.mass), grip);
}

/// Applies the difference between `wanted` and `held`, and makes them equal. Returns the size of
/// the larger change.
template <int Count>
Ints settle_normal(const Constraints& c, const PerPoints& wanted, PerPoints& held, Both& x) {
  const PerPoints change{wanted[0] - held[0], Count == 2 ? wanted[1] - held[1] : 0};
  apply_normal<Count>(c, change, x);
  for (int i = 0; i < Count; ++i) held[i] = wanted[i];
  return Count == 2 ? max(abs(change[0]), abs(change[1])) : abs(change[0]);
}

/// `wanted` in the lanes that are `active`, and `held` in the others.
template <int Count>
PerPoints only_where(Mask active, const PerPoints& wanted, const PerPoints& held) {
  return {select(active, wanted[0], held[0]), Count == 2 ? select(active, wanted[1], held[1]) : 0};
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
