#pragma once

// physics/constraint.hpp, for eight contacts that share no dynamic body.

#include "actionnet/internal/physics/constraint.hpp"
#include "vectors.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// A motion in a table. Each table has its own use for the `note`.
struct NotedMotion {
  Motion velocity;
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

/// What a batch lets its arithmetic leave out.
template <int Points, bool Round = false, bool Sparse = false, bool Fixed = false>
struct Kind {
  /// The most that any contact has. A point that is missing has a row of zeros, which leaves its
  /// impulse at 0 and turns the formulas for two points into those for one.
  static constexpr int points = Points;
  /// Every mover is a circle, so the points' rows have no arms and a mass of one.
  static constexpr bool round = Round;
  /// Only the even lanes are used, and results in the odd ones are meaningless, though small.
  static constexpr bool sparse = Sparse;

  /// Every a is static, so its motions are 0 and stay so.
  static constexpr bool fixed = Fixed;

  static auto product(Ints a, Ints b) {
    if constexpr (Sparse) {
      return even_product(a, b);
    } else {
      return avx2::product(a, b);
    }
  }
  static Ints scale(Ints value, Ints factor) { return shift_round(product(value, factor), 20); }
  /// With 0 in the lanes that are not used.
  static Ints clean(Ints a) { return Sparse ? a & wides(UINT32_MAX).even : a; }
};
using OnePoint = Kind<1>;
using TwoPoints = Kind<2>;

template <class K>
Ints either(const PerPoints& values) {
  return K::points == 2 ? values[0] | values[1] : values[0];
}
template <class K>
Ints sum_of(const PerPoints& values) {
  return K::points == 2 ? values[0] + values[1] : values[0];
}

template <class K>
auto turning_speed(const Arms& arm, const Both& x) {
  return K::product(x.b.rim, arm.b) - K::product(x.a.rim, arm.a);
}

/// [physics.row-speed]
template <class K>
Ints opening_speed(Vecs normal, const Arms& arm, const Both& x) {
  const Vecs relative = x.b.linear - x.a.linear;
  const auto linear = K::product(relative.x, normal.x) + K::product(relative.y, normal.y);
  return shift_round(K::round ? linear : linear + turning_speed<K>(arm, x), 20);
}
template <class K>
Ints opening_speed(const Constraints& c, int point, const Both& x) {
  return opening_speed<K>(c.normal, c.points[point].arm, x);
}

template <class K>
Vecs change_from(Ints impulse, Vecs push) {
  return {shift_round(K::product(impulse, push.x), 28),
          shift_round(K::product(impulse, push.y), 28)};
}

inline Vecs clamp_components(Vecs v) { return {clamp_component(v.x), clamp_component(v.y)}; }

/// [physics.apply]
template <class K>
void apply_normal(const Constraints& c, const PerPoints& impulses, Both& x) {
  x.a.linear = clamp_components(x.a.linear - change_from<K>(sum_of<K>(impulses), c.push_a));
  x.b.linear = clamp_components(x.b.linear + change_from<K>(sum_of<K>(impulses), c.push_b));
  if constexpr (K::round) return;
  auto turn_a = K::product(impulses[0], c.points[0].turn.a);
  auto turn_b = K::product(impulses[0], c.points[0].turn.b);
  if constexpr (K::points == 2) {
    turn_a = turn_a + K::product(impulses[1], c.points[1].turn.a);
    turn_b = turn_b + K::product(impulses[1], c.points[1].turn.b);
  }
  x.a.rim = clamp_component(x.a.rim - shift_round(turn_a, 28));
  x.b.rim = clamp_component(x.b.rim + shift_round(turn_b, 28));
}

/// [physics.apply]
template <class K>
void apply_tangent(const Constraints& c, Ints impulse, Both& x) {
  x.b.linear = clamp_components(x.b.linear + change_from<K>(impulse, perp(c.push_b)));
  x.b.rim = clamp_component(x.b.rim + shift_round(K::product(impulse, c.tangent.turn.b), 28));
  if constexpr (K::fixed) return;
  x.a.linear = clamp_components(x.a.linear - change_from<K>(impulse, perp(c.push_a)));
  x.a.rim = clamp_component(x.a.rim - shift_round(K::product(impulse, c.tangent.turn.a), 28));
}

inline Ints clamp_impulse(Ints total) { return clamp(total, 0, limits::contact_impulse); }

/// [physics.solve-normal]
template <class K>
PerPoints normal_impulses(const Constraints& c, const PerPoints& goals, const PerPoints& held,
                          const Both& x) {
  if constexpr (K::round) return {clamp_impulse(held[0] + goals[0] - opening_speed<K>(c, 0, x)), 0};
  const Ints need0 = goals[0] - opening_speed<K>(c, 0, x);
  if constexpr (K::points == 1) {
    return {clamp_impulse(held[0] + K::scale(need0, c.points[0].mass)), 0};
  }

  const Ints need1 = goals[1] - opening_speed<K>(c, 1, x);
  const auto given = [&](int i, Ints own_need, Ints other_change) {
    const Ints left = own_need - K::scale(other_change, c.coupling);
    return clamp_impulse(held[i] + K::scale(left, c.points[i].mass));
  };
  const auto unbounded = K::product(need0 - K::scale(need1, c.carry), c.pair_mass);
  const Ints guess = clamp_impulse(held[0] + shift_round(saturated(unbounded), 20));
  const Ints second = given(1, need1, guess - held[0]);
  return {given(0, need0, second - held[1]), second};
}

/// [physics.solve-friction]
template <class K>
Ints friction_impulse(const Constraints& c, const PerPoints& normal_totals, Ints held,
                      const Both& x) {
  const Vecs relative = x.b.linear - x.a.linear;
  const auto linear = K::product(c.normal.x, relative.y) - K::product(c.normal.y, relative.x);
  // A circle's arms are 1 and -1, and a static body has no rim speed.
  const Ints sliding = K::round ? shift_round(linear, 20) - (x.a.rim + x.b.rim)
                                : shift_round(linear + turning_speed<K>(c.tangent.arm, x), 20);
  const Ints max_friction =
      min(K::scale(sum_of<K>(normal_totals), c.friction), limits::contact_impulse);
  return clamp_to(held - K::scale(sliding, c.tangent.mass), max_friction);
}

/// Applies the difference between `wanted` and `held`, and makes them equal. Returns the size of
/// the larger change.
template <class K>
Ints settle_normal(const Constraints& c, const PerPoints& wanted, PerPoints& held, Both& x) {
  const PerPoints change{wanted[0] - held[0], K::points == 2 ? wanted[1] - held[1] : 0};
  apply_normal<K>(c, change, x);
  for (int i = 0; i < K::points; ++i) held[i] = K::clean(wanted[i]);
  return K::clean(K::points == 2 ? max(abs(change[0]), abs(change[1])) : abs(change[0]));
}

/// Where they are not the same.
template <class K>
Mask differ(const PerPoints& x, const PerPoints& y) {
  return either<K>({x[0] ^ y[0], K::points == 2 ? x[1] ^ y[1] : 0}) != 0;
}

/// `wanted` in the lanes that are `active`, and `held` in the others.
template <class K>
PerPoints only_where(Mask active, const PerPoints& wanted, const PerPoints& held) {
  return {select(active, wanted[0], held[0]),
          K::points == 2 ? select(active, wanted[1], held[1]) : 0};
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
