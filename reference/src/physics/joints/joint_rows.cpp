#include "actionnet/internal/physics/joints/joint_rows.hpp"

#include <algorithm>

namespace actionnet {
namespace {

using RowKind = JointLayout::Row;

// [joints.sides] With these two, an arm fits a Q20 number for a body of any size.
constexpr int32_t longest_reach = 1'300 * pixel;
constexpr int32_t longest_turn_radius = 1'000 * pixel;
// [joints.rows]
constexpr int32_t farthest_anchors = 1 << 25;
constexpr int64_t least_response = q20_one / 1024;
// [joints.eliminate]
constexpr int32_t most_need = 1 << 28;

// [joints.rows] The levers from the centres to the anchors, and the vector between the anchors.
struct Levers {
  Vec2 a;
  Vec2 b;
  Vec2 apart;
  Direction facing_a;
};

// [joints.rows]
Levers levers_of(const JointSetup& setup, const Pose& a, const Pose& b) {
  const Direction facing_a = rotation(a.angle);
  const Vec2 lever_a = rotate(setup.a.anchor, facing_a);
  const Vec2 lever_b = rotate(setup.b.anchor, rotation(b.angle));
  const WideVec2 apart = widen(b.centre) + widen(lever_b) - widen(a.centre) - widen(lever_a);
  return {lever_a,
          lever_b,
          {clamp_to(apart.x, farthest_anchors), clamp_to(apart.y, farthest_anchors)},
          facing_a};
}

// [joints.kinds] The axis belongs to a, so a is pushed where b's anchor is.
bool slides(const Joint& joint) {
  return joint.kind == JointKind::prismatic || joint.kind == JointKind::wheel;
}

// [joints.rows]
Q20 arm_of(const JointSide& side, Vec2 lever, Direction direction) {
  if (side.radius == 0) return Q20{};
  const int64_t longest = int64_t{side.reach} * (q20_one + q20_one / 2);
  return Q20{narrow(
      div_nearest(std::clamp(cross(lever, raw(direction)), -longest, longest), side.radius))};
}

// [joints.rows] It wraps opposite the middle of the limits, so that they can span nearly a turn.
int32_t angle_of(const Joint& joint, Angle a, Angle b) {
  const bool has_limits = joint.limited && joint.kind == JointKind::revolute;
  const int64_t middle = has_limits ? div_trunc(joint.lower + joint.upper, 2) : 0;
  const int64_t middle_turn = shift_round(middle * angle_per_radian, 16);
  const int64_t turn = turn_between(turned(a, raw(joint.reference) + middle_turn), b) + middle_turn;
  return narrow(div_nearest(turn * radian_per_second, angle_per_radian));
}

// [joints.rows]
JointRow angular_row(const JointSetup& setup, const Pose& a, const Pose& b) {
  const auto arm = [&](const JointSide& side) {
    return side.radius == 0 ? Q20{} : ratio(setup.turn_radius, side.radius);
  };
  return {{}, arm(setup.a), arm(setup.b), angle_of(*setup.joint, a.angle, b.angle)};
}

// [joints.rows]
JointRow linear_row(const JointSetup& setup, RowKind kind, const Levers& levers) {
  Direction direction = kind == RowKind::y ? y_axis : x_axis;
  if (slides(*setup.joint)) direction = rotate(setup.joint->axis, levers.facing_a);
  if (kind == RowKind::across) direction = perp(direction);
  if (kind == RowKind::length && levers.apart != Vec2{}) direction = normalise(levers.apart);
  const Vec2 lever_a = slides(*setup.joint) ? levers.a + levers.apart : levers.a;
  return {direction, arm_of(setup.a, lever_a, direction), arm_of(setup.b, levers.b, direction),
          narrow(project(levers.apart, direction))};
}

// [joints.response] The speed along one row for an impulse of one along another.
int64_t response_between(const JointSetup& setup, const JointRow& x, const JointRow& y) {
  const auto turning = [](const JointSide& side, Q20 first, Q20 second) {
    return scale(shift_round(int64_t{side.weight} * raw(first), 24), second);
  };
  return project(raw(x.direction), y.direction) + turning(setup.a, x.arm_a, y.arm_a) +
         turning(setup.b, x.arm_b, y.arm_b);
}

// [joints.response] An LDL factorisation, which pivots only on the locked rows.
void factorise(const JointSetup& setup, JointRows& all) {
  const size_t count = all.rows.size();
  std::array<PerRow, 3> response{};
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = i; j < count; ++j) {
      response[i][j] = response_between(setup, all.rows[i], all.rows[j]);
    }
  }
  for (size_t i = 0; i < count; ++i) {
    const int64_t own = std::max(response[i][i], least_response);
    // An angular row between two bodies that cannot turn does nothing.
    all.rows[i].mass = response[i][i] == 0 ? Q20{} : ratio(q20_one, own);
    for (size_t j = i + 1; j < count; ++j) {
      if (i >= setup.layout.locked) {
        all.rows[i].carry[j] = Q20{narrow(response[i][j])};
        continue;
      }
      all.rows[i].carry[j] = ratio(response[i][j], own);
      for (size_t k = j; k < count; ++k) {
        response[j][k] -= scale(response[i][k], all.rows[i].carry[j]);
      }
    }
  }
}

// [joints.sides] The radius at which the body's mass would have its inertia about the anchor,
// made longer for a body that takes only a small share of each impulse.
int64_t turn_radius_of(const JointSide& side, Q20 turn_factor) {
  if (turn_factor == Q20{}) return longest_turn_radius;
  const int64_t gyration = div_trunc(int64_t{side.radius} * side.radius * 1024, raw(turn_factor));
  return isqrt(div_trunc((gyration * 1024 + dot(side.anchor, side.anchor)) * 65'536,
                         std::max<int64_t>(shift_floor(side.share, 12), 1)));
}

// [joints.apply]
void push_side(Motion& motion, const JointSide& side, Vec2 linear, int64_t moment, int sign,
               int32_t limit) {
  const auto changed = [&](int32_t speed, int64_t change) {
    return clamp_to(speed + sign * change, limit);
  };
  const int64_t twist = clamp_to(shift_round(moment, 20), 1 << 30);
  motion = {{changed(motion.linear.x, shift_round(int64_t{linear.x} * side.share, 28)),
             changed(motion.linear.y, shift_round(int64_t{linear.y} * side.share, 28))},
            changed(motion.rim, shift_round(twist * side.weight, 24))};
}

}  // namespace

// [joints.kinds]
JointLayout layout_of(const Joint& joint) {
  using enum JointLayout::Row;
  const bool is_sprung = joint.limited || joint.spring_hz > 0;
  const bool has_motor = joint.motor_force > 0 || joint.motor_torque > 0;
  const bool is_driven = is_sprung || has_motor;
  switch (joint.kind) {
    case JointKind::revolute:
      return is_driven ? JointLayout{{x, y, angle}, 2, 2, 2} : JointLayout{{x, y}, 2};
    case JointKind::prismatic:
      return {{across, angle, along}, 2, 2, 2};
    case JointKind::distance:
      return {{length}, is_driven ? 0U : 1U, 0, 0};
    case JointKind::weld:
      return {{x, y, angle}, is_sprung ? 2U : 3U, 2};
    case JointKind::wheel:
      return {{across, along, angle}, is_sprung ? 1U : 2U, 1, 2};
    case JointKind::motor:
      break;
  }
  return {{x, y, angle}, 0};
}

// [joints.sides]
Pose pose_of(const Body& body, const MassData& mass) {
  return {body.position + rotate(mass.centre, rotation(body.angle)), body.angle};
}

// [joints.sides]
JointSetup set_up_joint(const Joint& joint, const Body& a, const MassData& mass_a, const Body& b,
                        const MassData& mass_b) {
  JointSetup setup{&joint,
                   layout_of(joint),
                   {joint.anchor_a - mass_a.centre, is_static(a) ? 0 : mass_a.radius},
                   {joint.anchor_b - mass_b.centre, is_static(b) ? 0 : mass_b.radius}};
  if (is_dynamic(a) && is_dynamic(b)) {
    setup.a.share = narrow(div_nearest(b.mass * q28_one, a.mass + b.mass));
    setup.mass = div_nearest(int64_t{a.mass} * b.mass * 1024, a.mass + b.mass);
  } else {
    setup.a.share = is_dynamic(a) ? q28_one : 0;
    setup.mass = int64_t{is_dynamic(a) ? a.mass : b.mass} * 1024;
  }
  setup.b.share = narrow(q28_one - setup.a.share);

  const Levers levers = levers_of(setup, pose_of(a, mass_a), pose_of(b, mass_b));
  const auto reach_of = [](const JointSide& side, Vec2 lever) {
    if (side.radius == 0) return 0;
    return narrow(std::min<int64_t>(std::max<int64_t>(length(lever), side.radius), longest_reach));
  };
  setup.a.reach = reach_of(setup.a, slides(joint) ? levers.a + levers.apart : levers.a);
  setup.b.reach = reach_of(setup.b, levers.b);
  setup.turn_radius =
      narrow(std::clamp<int64_t>(std::min(turn_radius_of(setup.a, mass_a.turn_factor),
                                          turn_radius_of(setup.b, mass_b.turn_factor)),
                                 pixel, longest_turn_radius));
  return setup;
}

// [joints.sides]
void set_turn_factors(JointSetup& setup, Q20 of_a, Q20 of_b) {
  setup.a.weight = narrow(shift_round(int64_t{setup.a.share} * raw(of_a), 24));
  setup.b.weight = narrow(shift_round(int64_t{setup.b.share} * raw(of_b), 24));
}

// [joints.inertia]
Q20 most_turn_factor(const JointSide& side) {
  const Q20 fraction = ratio(side.radius, side.reach);
  return Q20{narrow(scale(256 * int64_t{raw(fraction)}, fraction))};
}

// [joints.rows]
JointRows make_rows(const JointSetup& setup, const Pose& a, const Pose& b) {
  const Levers levers = levers_of(setup, a, b);
  JointRows all{.facing_a = levers.facing_a};
  for (const RowKind kind : setup.layout.rows) {
    all.rows.push_back(kind == RowKind::angle ? angular_row(setup, a, b)
                                              : linear_row(setup, kind, levers));
  }
  factorise(setup, all);  // [joints.response]
  return all;
}

// [joints.rows]
int64_t as_speed(const JointSetup& setup, size_t row, int64_t rate) {
  return setup.layout.rows[row] == RowKind::angle ? shift_round(rate * setup.turn_radius, 16)
                                                  : rate;
}

// [joints.apply]
PerRow row_speeds(const JointRows& rows, const Motion& a, const Motion& b) {
  PerRow speeds{};
  for (size_t i = 0; i < rows.rows.size(); ++i) {
    const JointRow& row = rows.rows[i];
    speeds[i] = shift_round(dot(b.linear - a.linear, raw(row.direction)) +
                                int64_t{b.rim} * raw(row.arm_b) - int64_t{a.rim} * raw(row.arm_a),
                            20);
  }
  return speeds;
}

// [joints.apply]
Vec2 linear_impulse(const JointRows& rows, const PerRow& impulses) {
  WideVec2 sum;
  for (size_t i = 0; i < rows.rows.size(); ++i) {
    const Vec2 direction = raw(rows.rows[i].direction);
    sum = sum + WideVec2{impulses[i] * direction.x, impulses[i] * direction.y};
  }
  return {narrow(shift_round(sum.x, 20)), narrow(shift_round(sum.y, 20))};
}

// [joints.apply]
void apply_rows(const JointSetup& setup, const JointRows& rows, const PerRow& impulses, Motion& a,
                Motion& b, int32_t limit) {
  int64_t moment_a = 0;
  int64_t moment_b = 0;
  for (size_t i = 0; i < rows.rows.size(); ++i) {
    moment_a += impulses[i] * raw(rows.rows[i].arm_a);
    moment_b += impulses[i] * raw(rows.rows[i].arm_b);
  }
  const Vec2 linear = linear_impulse(rows, impulses);
  push_side(a, setup.a, linear, moment_a, -1, limit);
  push_side(b, setup.b, linear, moment_b, 1, limit);
}

// [joints.apply]
PerRow totals_of(const JointLayout& layout, const JointImpulses& impulses) {
  PerRow totals{impulses.rows[0], impulses.rows[1], impulses.rows[2]};
  if (layout.position_row != no_row) totals[layout.position_row] += impulses.spring;
  if (layout.motor_row != no_row) totals[layout.motor_row] += impulses.motor;
  return totals;
}

// [joints.eliminate]
void eliminate(const JointSetup& setup, const JointRows& rows, PerRow& needs) {
  for (size_t j = 0; j < rows.rows.size(); ++j) {
    for (size_t i = 0; i < std::min(j, setup.layout.locked); ++i) {
      needs[j] -= scale(needs[i], rows.rows[i].carry[j]);
    }
    needs[j] = clamp_to(needs[j], most_need);
  }
}

// [joints.eliminate]
void substitute(const JointSetup& setup, const JointRows& rows, const PerRow& needs,
                PerRow& impulses) {
  for (size_t i = setup.layout.locked; i-- > 0;) {
    int64_t impulse = scale(needs[i], rows.rows[i].mass);
    for (size_t j = i + 1; j < rows.rows.size(); ++j) {
      impulse -= scale(impulses[j], rows.rows[i].carry[j]);
    }
    impulses[i] = clamp_to(impulse, most_need);
  }
}

}  // namespace actionnet
