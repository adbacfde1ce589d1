#pragma once

// The arithmetic of one contact. It has no units of mass or length, which keeps every operand
// within 32 bits for any mix of bodies:
//
//   rim      a body's spin, as the speed that it gives a point at the outer radius R
//   arm      a lever arm divided by R, from -1 to 1
//   share    the other body's part of the pair's mass, from 0 to 1
//   impulse  the relative speed that a push through both centres would produce
//
// A row is a direction d at a point. Its speed is  (v_b - v_a)·d + rim_b arm_b - rim_a arm_a,  and
// an impulse p along it gives body b  v += p share d  and  rim += p share factor arm,  where the
// factor is m R² / I. Body a takes the same with the other sign.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/manifold.hpp"

namespace actionnet {

inline constexpr int64_t q28_one = int64_t{1} << 28;

struct Motion {
  Vec2 linear;
  int32_t rim = 0;

  friend bool operator==(const Motion&, const Motion&) = default;
  friend Motion operator+(const Motion& a, const Motion& b) {
    return {a.linear + b.linear, a.rim + b.rim};
  }
  friend Motion operator-(const Motion& a, const Motion& b) {
    return {a.linear - b.linear, a.rim - b.rim};
  }
  static constexpr auto fields() {
    return field_list(Field{"linear", &Motion::linear}, Field{"rim", &Motion::rim});
  }
};

/// `function` of each of the three components.
constexpr Motion map_components(const Motion& v, auto function) {
  return {{narrow(function(v.linear.x)), narrow(function(v.linear.y))}, narrow(function(v.rim))};
}

/// [physics.flight]
constexpr Motion half_of(const Motion& v) {
  return map_components(v, [](int32_t component) { return div_trunc(component, 2); });
}

/// [physics.rest] Whether each component is less than `speed` in size.
inline bool is_slower(const Motion& v, int32_t speed) {
  return std::max({std::abs(v.linear.x), std::abs(v.linear.y), std::abs(v.rim)}) < speed;
}

/// [physics.apply] Within a tick a component may reach twice the speed limit, and no more.
constexpr Motion clamp_components(const Motion& v) {
  return map_components(v, [](int32_t component) { return clamp_to(component, 1 << 24); });
}

struct Row {
  Q20 arm_a{};
  Q20 arm_b{};
  /// share × factor × arm, Q28. In revision 2 it is a multiple of 8, whose eighth fits 32 bits.
  int64_t turn_a = 0;
  int64_t turn_b = 0;
  Q20 response{};  ///< The row's speed for an impulse of one along it.
  Q20 mass{};      ///< The inverse of that.

  friend bool operator==(const Row&, const Row&) = default;
  static constexpr auto fields() {
    return field_list(Field{"arm_a", &Row::arm_a}, Field{"arm_b", &Row::arm_b},
                      Field{"turn_a", &Row::turn_a}, Field{"turn_b", &Row::turn_b},
                      Field{"response", &Row::response}, Field{"mass", &Row::mass});
  }
};

/// [physics.rows]
struct Constraint {
  Direction normal;
  Vec2 push_a;  ///< share × normal, Q28.
  Vec2 push_b;
  ShortList<Row, 2> points;
  Row tangent;      ///< One serves both points, since they lie on one line.
  Q20 coupling{};   ///< The speed at one point for an impulse of one at the other.
  Q20 carry{};      ///< coupling ÷ the second point's response.
  Q20 pair_mass{};  ///< The first point's mass while the second is held.
  Q20 friction{};
  Q20 restitution{};
  int32_t surface_speed = 0;  ///< [shapes.conveyor] The tangent speed that friction aims for.
  Row rolling;                ///< [shapes.rolling] It has no direction.
  Q20 rolling_resistance{};

  static constexpr auto fields() {
    return field_list(
        Field{"normal", &Constraint::normal}, Field{"push_a", &Constraint::push_a},
        Field{"push_b", &Constraint::push_b}, Field{"points", &Constraint::points},
        Field{"tangent", &Constraint::tangent}, Field{"coupling", &Constraint::coupling},
        Field{"carry", &Constraint::carry}, Field{"pair_mass", &Constraint::pair_mass},
        Field{"friction", &Constraint::friction}, Field{"restitution", &Constraint::restitution});
  }
  static constexpr auto later_fields() {
    return field_list(Field{"surface_speed", &Constraint::surface_speed},
                      Field{"rolling", &Constraint::rolling},
                      Field{"rolling_resistance", &Constraint::rolling_resistance});
  }
};

/// One of a contact's two bodies, where it was when the manifold was taken.
struct Side {
  const Body& body;
  Vec2 centre;
  int32_t radius;
  Q20 turn_factor{actionnet::turn_factor(body) * q20_one};
  const Piece* piece = nullptr;
};

/// [physics.rows] Body a's, Q28. Body b is dynamic.
int64_t share_of(const Body& a, const Body& b);

/// [physics.rows], [physics.materials] `b` is dynamic, and the manifold has a point.
Constraint make_constraint(const Side& a, const Side& b, const Manifold& manifold,
                           uint8_t revision = first_solver_revision);

/// A value for each point; the second is ignored where there is one point.
using PerPoint = std::array<int32_t, 2>;

/// The lowest goal, which no point can fall short of.
inline constexpr int32_t no_goal = -(1 << 28);

/// [physics.row-speed] Positive while the bodies part at that point.
int64_t opening_speed(const Constraint& constraint, size_t point, const Motion& a, const Motion& b);

/// [physics.apply]
void apply_normal(const Constraint& constraint, PerPoint impulses, Motion& a, Motion& b);
/// [physics.apply]
void apply_tangent(const Constraint& constraint, int32_t impulse, Motion& a, Motion& b);

/// [physics.solve-normal] The total impulses, none negative, that bring each point's opening speed
/// up to its goal. `held` are the totals that the velocities already include.
PerPoint normal_impulses(const Constraint& constraint, PerPoint goals, PerPoint held,
                         const Motion& a, const Motion& b);

/// [physics.solve-friction] The total impulse that stops the sliding, as far as `pressing` allows.
int32_t friction_impulse(const Constraint& constraint, PerPoint normal_totals, int32_t held,
                         const Motion& a, const Motion& b);

/// [shapes.rolling]
void apply_rolling(const Constraint& constraint, int32_t impulse, Motion& a, Motion& b);
/// [shapes.rolling] The total impulse that stops the rolling, as far as the normal impulses allow.
int32_t rolling_impulse(const Constraint& constraint, PerPoint normal_totals, int32_t held,
                        const Motion& a, const Motion& b);

/// [physics.apply] Applies the difference between `wanted` and `held`, and makes them equal.
/// Returns the size of the larger change.
int32_t settle_normal(const Constraint& constraint, PerPoint wanted, PerPoint& held, Motion& a,
                      Motion& b);

namespace trace {
// The values inside `make_constraint`, `normal_impulses` and `friction_impulse`.
ACTIONNET_TRACE_COLD void note_shares(const Body& a, const Body& b);
ACTIONNET_TRACE_COLD void note_normal_impulses(const Constraint& constraint, PerPoint goals,
                                               PerPoint held, const Motion& a, const Motion& b);
ACTIONNET_TRACE_COLD void note_friction_impulse(const Constraint& constraint,
                                                PerPoint normal_totals, const Motion& a,
                                                const Motion& b);
}  // namespace trace

}  // namespace actionnet
