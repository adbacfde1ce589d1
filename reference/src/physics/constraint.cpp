// [physics.rows]

#include "actionnet/internal/physics/constraint.hpp"

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/physics/shapes/convex.hpp"

namespace actionnet {
namespace {

// Two points close together are nearly one constraint twice over; this bounds the gain from it.
constexpr int64_t least_pair_response = q20_one / 256;

// What a body brings to each row.
struct Weight {
  int64_t share;  // Q28.
  Q20 factor;
  int32_t turn_unit = 1;  // [shapes.rows]

  int64_t turn_for(Q20 arm) const {
    return turn_unit * scale(div_trunc(scale(share, factor), turn_unit), arm);
  }
};

Q20 arm_of(const Side& side, Vec2 point, Direction direction) {
  if (is_static(side.body)) return Q20{};
  const int64_t lever = cross(point - side.centre, raw(direction));
  return Q20{clamp_to(div_nearest(lever, side.radius), q20_one)};
}

int64_t response_between(const Row& pushed, const Row& measured) {
  return q20_one + shift_round(int64_t{pushed.turn_a} * raw(measured.arm_a) +
                                   int64_t{pushed.turn_b} * raw(measured.arm_b),
                               28);
}

Row make_row(Q20 arm_a, Q20 arm_b, const Weight& a, const Weight& b) {
  Row row{arm_a, arm_b, a.turn_for(arm_a), b.turn_for(arm_b)};
  row.response = Q20{narrow(response_between(row, row))};
  row.mass = ratio(q20_one, raw(row.response));
  return row;
}

void couple_points(Constraint& constraint) {
  const Row& first = constraint.points[0];
  const Row& second = constraint.points[1];
  constraint.coupling = Q20{narrow(response_between(first, second))};
  constraint.carry = ratio(raw(constraint.coupling), raw(second.response));
  const int64_t held = raw(first.response) - scale(raw(constraint.coupling), constraint.carry);
  constraint.pair_mass = ratio(q20_one, std::max(held, least_pair_response));
}

// [physics.row-speed]
int64_t row_speed(const Row& row, Direction direction, const Motion& a, const Motion& b) {
  return shift_round(dot(b.linear - a.linear, raw(direction)) + int64_t{b.rim} * raw(row.arm_b) -
                         int64_t{a.rim} * raw(row.arm_a),
                     20);
}

// [physics.apply] `turn` is the sum of impulse × Q28 turn over the rows.
Motion change_from(int64_t impulse, Vec2 push, int64_t turn) {
  return {{narrow(shift_round(impulse * push.x, 28)), narrow(shift_round(impulse * push.y, 28))},
          clamp_to(shift_round(turn, 28), 1 << 30)};
}

// [physics.solve-normal]
int32_t clamp_impulse(int64_t total) {
  return narrow(std::clamp<int64_t>(total, 0, limits::contact_impulse));
}

// [physics.solve-normal] With one point, `need1` and `guess` are 0.
struct NormalTerms {
  int64_t need0;
  int64_t need1;
  int32_t guess;
  PerPoint impulses;
};

// [physics.solve-normal]
inline NormalTerms normal_terms(const Constraint& constraint, PerPoint goals, PerPoint held,
                                const Motion& a, const Motion& b) {
  const auto need = [&](size_t i) {
    return goals[i] - row_speed(constraint.points[i], constraint.normal, a, b);
  };
  const int64_t need0 = need(0);
  if (constraint.points.size() == 1) {
    return {need0, 0, 0, {clamp_impulse(held[0] + scale(need0, constraint.points[0].mass)), 0}};
  }
  // Take the first impulse from the unclamped 2×2 system, then solve each point given the other.
  // For two points that is the exact solution, with no case analysis.
  const int64_t need1 = need(1);
  const auto given = [&](size_t i, int64_t own_need, int64_t other_change) {
    const int64_t left = own_need - scale(other_change, constraint.coupling);
    return clamp_impulse(held[i] + scale(left, constraint.points[i].mass));
  };
  const int32_t guess =
      clamp_impulse(held[0] + scale(need0 - scale(need1, constraint.carry), constraint.pair_mass));
  const int32_t second = given(1, need1, guess - held[0]);
  return {need0, need1, guess, {given(0, need0, second - held[1]), second}};
}

// [physics.row-speed]
int64_t sliding_speed(const Constraint& constraint, const Motion& a, const Motion& b) {
  return row_speed(constraint.tangent, perp(constraint.normal), a, b) - constraint.surface_speed;
}

// [physics.solve-friction]
int32_t max_friction(const Constraint& constraint, PerPoint normal_totals) {
  return clamp_impulse(scale(normal_totals[0] + normal_totals[1], constraint.friction));
}

// [shapes.rows] Every normal of a circle about the centre passes through that centre.
bool is_centred_circle(const Side& side) {
  return side.piece != nullptr && side.piece->core_radius == 0;
}

// [shapes.rolling] The radius on which a body can roll.
int32_t rolling_radius(const Side& side) {
  if (!is_dynamic(side.body)) return 0;
  return side.piece != nullptr                    ? side.piece->convex.rounding
         : side.body.shape.kind == ShapeKind::box ? 0
                                                  : inner_radius(side.body.shape);
}

// [shapes.rolling]
Row rolling_row(const Side& a, const Side& b, int32_t radius, const Weight& weight_a,
                const Weight& weight_b) {
  const auto arm = [&](const Side& side) {
    return is_static(side.body) ? Q20{} : ratio(radius, side.radius);
  };
  Row row = make_row(arm(a), arm(b), weight_a, weight_b);
  row.response = Q20{narrow(std::max<int64_t>(raw(row.response) - q20_one, least_pair_response))};
  row.mass = ratio(q20_one, raw(row.response));
  return row;
}

// [shapes.conveyor], [shapes.rolling]
void add_surfaces(Constraint& constraint, const Side& a, const Side& b, const Weight& weight_a,
                  const Weight& weight_b) {
  int32_t resistance = 0;
  int32_t radius = std::max(rolling_radius(a), rolling_radius(b));
  for (const Side* side : {&a, &b}) {
    if (!is_static(side->body)) radius = std::min(radius, side->radius);
    if (side->piece == nullptr) continue;
    constraint.surface_speed += side->piece->owner->surface_speed;
    resistance = std::max(resistance, side->piece->owner->rolling_resistance);
  }
  if (resistance == 0 || radius == 0) return;
  constraint.rolling_resistance = ratio(resistance, per_mille);
  constraint.rolling = rolling_row(a, b, radius, weight_a, weight_b);
}

}  // namespace

int64_t share_of(const Body& a, const Body& b) {
  return is_dynamic(a) ? div_nearest(b.mass * q28_one, a.mass + b.mass) : 0;
}

Constraint make_constraint(const Side& a, const Side& b, const Manifold& manifold,
                           uint8_t revision) {
  const int32_t turn_unit = revision == first_solver_revision ? 1 : 8;  // [shapes.rows]
  const Direction normal = manifold.normal;
  const int64_t share_a = share_of(a.body, b.body);
  const Weight weight_a{share_a, a.turn_factor, turn_unit};
  const Weight weight_b{q28_one - share_a, b.turn_factor, turn_unit};
  const bool round_a = is_round(a.body.shape);
  const bool round_b = is_round(b.body.shape);

  Constraint constraint{normal, along(normal, weight_a.share), along(normal, weight_b.share)};
  for (const ManifoldPoint& point : manifold.points) {
    const Q20 arm_a = round_a ? Q20{} : arm_of(a, point.on_a, normal);
    const Q20 arm_b = round_b ? Q20{} : arm_of(b, point.on_a, normal);
    // [shapes.rows]
    constraint.points.push_back(make_row(is_centred_circle(a) ? Q20{} : arm_a,
                                         is_centred_circle(b) ? Q20{} : arm_b, weight_a, weight_b));
  }
  if (constraint.points.size() == 2) couple_points(constraint);

  const ManifoldPoint& nearest = nearest_point(manifold);
  const Vec2 on_b = nearest.on_a + along(normal, nearest.gap);
  const Direction tangent = perp(normal);
  constraint.tangent =
      make_row(round_a && !is_static(a.body) ? Q20{q20_one} : arm_of(a, nearest.on_a, tangent),
               round_b ? Q20{-q20_one} : arm_of(b, on_b, tangent), weight_a, weight_b);

  // [physics.materials]
  const int64_t mean_friction = isqrt(int64_t{a.body.friction} * b.body.friction * q20_one);
  constraint.friction = ratio(mean_friction, int64_t{per_mille} * 1024);
  constraint.restitution = ratio(std::max(a.body.restitution, b.body.restitution), per_mille);
  add_surfaces(constraint, a, b, weight_a, weight_b);  // [shapes.conveyor]
  return constraint;
}

int64_t opening_speed(const Constraint& constraint, size_t point, const Motion& a,
                      const Motion& b) {
  return row_speed(constraint.points[point], constraint.normal, a, b);
}

void apply_normal(const Constraint& constraint, PerPoint impulses, Motion& a, Motion& b) {
  int64_t sum = 0;
  int64_t turn_a = 0;
  int64_t turn_b = 0;
  for (size_t i = 0; i < constraint.points.size(); ++i) {
    sum += impulses[i];
    turn_a += int64_t{impulses[i]} * constraint.points[i].turn_a;
    turn_b += int64_t{impulses[i]} * constraint.points[i].turn_b;
  }
  a = clamp_components(a - change_from(sum, constraint.push_a, turn_a));
  b = clamp_components(b + change_from(sum, constraint.push_b, turn_b));
}

void apply_tangent(const Constraint& constraint, int32_t impulse, Motion& a, Motion& b) {
  const int64_t amount = impulse;
  const Row& row = constraint.tangent;
  a = clamp_components(a - change_from(amount, perp(constraint.push_a), amount * row.turn_a));
  b = clamp_components(b + change_from(amount, perp(constraint.push_b), amount * row.turn_b));
}

PerPoint normal_impulses(const Constraint& constraint, PerPoint goals, PerPoint held,
                         const Motion& a, const Motion& b) {
  return normal_terms(constraint, goals, held, a, b).impulses;
}

int32_t friction_impulse(const Constraint& constraint, PerPoint normal_totals, int32_t held,
                         const Motion& a, const Motion& b) {
  return clamp_to(held - scale(sliding_speed(constraint, a, b), constraint.tangent.mass),
                  max_friction(constraint, normal_totals));
}

// [shapes.rolling]
void apply_rolling(const Constraint& constraint, int32_t impulse, Motion& a, Motion& b) {
  a = clamp_components(a - change_from(0, {}, impulse * constraint.rolling.turn_a));
  b = clamp_components(b + change_from(0, {}, impulse * constraint.rolling.turn_b));
}

// [shapes.rolling]
int32_t rolling_impulse(const Constraint& constraint, PerPoint normal_totals, int32_t held,
                        const Motion& a, const Motion& b) {
  const int64_t most = scale(normal_totals[0] + normal_totals[1], constraint.rolling_resistance);
  return clamp_to(held - scale(row_speed(constraint.rolling, {}, a, b), constraint.rolling.mass),
                  clamp_impulse(most));
}

int32_t settle_normal(const Constraint& constraint, PerPoint wanted, PerPoint& held, Motion& a,
                      Motion& b) {
  const PerPoint change{wanted[0] - held[0], wanted[1] - held[1]};
  apply_normal(constraint, change, a, b);
  held = wanted;
  return std::max(std::abs(change[0]), std::abs(change[1]));
}

// The solver spends most of a tick in the functions above, so their callers trace them.

void trace::note_shares(const Body& a, const Body& b) {
  note("physics.rows", "share_a share_b", share_of(a, b), q28_one - share_of(a, b));
}

void trace::note_normal_impulses(const Constraint& constraint, PerPoint goals, PerPoint held,
                                 const Motion& a, const Motion& b) {
  const auto [need0, need1, guess, impulses] = normal_terms(constraint, goals, held, a, b);
  if (constraint.points.size() == 1) {
    note("physics.solve-normal", "a.X b.X need0 p0", a, b, need0, impulses[0]);
  } else {
    note("physics.solve-normal", "a.X b.X need0 need1 guess p1 p0", a, b, need0, need1, guess,
         impulses[1], impulses[0]);
  }
}

void trace::note_friction_impulse(const Constraint& constraint, PerPoint normal_totals,
                                  const Motion& a, const Motion& b) {
  note("physics.solve-friction", "a.X b.X sliding max_friction", a, b,
       sliding_speed(constraint, a, b), max_friction(constraint, normal_totals));
}

}  // namespace actionnet
