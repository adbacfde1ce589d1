#include "actionnet/internal/physics/joints/joint_solver.hpp"

#include <algorithm>
#include <cstdlib>

namespace actionnet {
namespace {

using RowKind = JointLayout::Row;

constexpr int64_t two_pi = 6'588'397;  // Q20.
// [joints.pass]
constexpr int32_t most_pull_back = 2'000 * pixel;
constexpr int32_t most_goal = 1 << 28;

// [joints.spring] Without damping an explicit spring keeps its energy, but is stable only while it
// is slow. So a fast one gets just enough damping.
SpringTerms spring_terms(const Joint& joint, int32_t substep_rate) {
  const int64_t omega = div_nearest(two_pi * joint.spring_hz, per_mille);
  const Q20 phase{narrow(div_nearest(omega, substep_rate))};
  const Q20 stiffness{narrow(scale(raw(phase), phase))};
  const int64_t damping =
      std::max(div_nearest(2 * int64_t{raw(phase)} * joint.damping_ratio, per_mille),
               std::min<int64_t>(4 * scale(raw(stiffness), stiffness), raw(stiffness)));
  return {ratio(scale(omega, phase), q20_one + damping), ratio(damping, q20_one + damping)};
}

// [joints.strength]
int32_t impulse_for(int64_t force, const JointSetup& setup, int32_t substep_rate) {
  return clamp_to(div_ceil(std::min(force, limits::force) * 1'024'000, setup.mass * substep_rate),
                  limits::joint_impulse);
}

// [joints.strength]
JointStrength strength_of(const JointSetup& setup, int32_t substep_rate) {
  const auto of_force = [&](int64_t force) { return impulse_for(force, setup, substep_rate); };
  const auto of_torque = [&](int64_t torque) {
    return of_force(div_ceil(torque * pixel, setup.turn_radius));
  };
  const Joint& joint = *setup.joint;
  return {of_force(joint.motor_force), of_torque(joint.motor_torque), of_force(joint.break_force),
          of_torque(joint.break_torque)};
}

// [joints.strength]
int32_t motor_strength(const JointSolver& solver, size_t row) {
  const bool is_angle = solver.setup.layout.rows[row] == RowKind::angle;
  return is_angle ? solver.strength.motor_torque : solver.strength.motor_force;
}

// [joints.pass] The speed that moves a row by `distance` in one substep.
int64_t speed_to_cover(const JointSolver& solver, size_t row, int64_t distance) {
  return as_speed(solver.setup, row, distance * solver.substep_rate);
}

// [joints.pass] The part of that speed with which a soft pass corrects an error.
int32_t pull_back(int64_t error_speed) {
  return clamp_to(shift_round(error_speed, 2), most_pull_back);
}

// [joints.pass] Warm starting sums the corrections of many substeps. Unless each soft pass gives up
// a part of the impulse, a long chain swings more and more. More passes need to give up less.
int64_t softened(const JointSolver& solver, int64_t impulse) {
  return impulse - shift_round(impulse, 4 + solver.effort);
}

// [joints.limit] The least speed away from a limit that is `gap` away.
int32_t least_speed(const JointSolver& solver, size_t row, int64_t gap, bool is_soft) {
  const int64_t speed = speed_to_cover(solver, row, gap);
  if (gap > 0) return clamp_to(-speed, most_goal);
  return is_soft ? pull_back(-speed) : 0;
}

// [joints.pass] Changes the impulses of one free row, one after another.
class FreeRow {
 public:
  FreeRow(Q20 mass, int64_t speed) : mass_(mass), speed_(speed) {}

  int64_t change() const { return change_; }

  // The accumulated impulse that would bring the row to that speed.
  int64_t impulse_to_reach(int64_t goal, int32_t held) const {
    return held + scale(goal - speed_, mass_) - change_;
  }

  // [joints.spring] The accumulated impulse of a spring that pulls with the speed `pull`.
  int64_t spring_impulse(int64_t pull, Q20 damping, int64_t goal, int32_t held) const {
    return scale(clamp_to(pull, most_goal), mass_) + scale(impulse_to_reach(goal, held), damping);
  }

  void settle(int64_t wanted, int32_t& held, int32_t limit) {
    change_ += clamp_to(wanted, limit) - held;
    held = clamp_to(wanted, limit);
  }

 private:
  Q20 mass_;
  int64_t speed_;  // Before any of the changes.
  int64_t change_ = 0;
};

// [joints.spring]
int64_t pull_of(const JointSolver& solver, size_t row, int32_t rest) {
  return as_speed(solver.setup, row, scale(rest - solver.start_positions[row], solver.spring.pull));
}

// [joints.pass] The spring, then the motor, then the limits, which have the last word.
int64_t solve_free_row(JointSolver& solver, size_t i, int64_t speed, bool is_soft) {
  const Joint& joint = *solver.setup.joint;
  const JointLayout& layout = solver.setup.layout;
  JointImpulses& held = solver.impulses;
  FreeRow row(solver.rows.rows[i].mass, speed);

  // [joints.limit]
  const bool is_limited = joint.limited && i == layout.position_row;
  const int64_t position = solver.rows.rows[i].position;
  const int32_t least =
      is_limited ? least_speed(solver, i, position - joint.lower, is_soft) : -most_goal;
  const int32_t most =
      is_limited ? -least_speed(solver, i, joint.upper - position, is_soft) : most_goal;

  // [joints.spring]
  if (joint.spring_hz > 0 && i == layout.position_row) {
    row.settle(
        row.spring_impulse(pull_of(solver, i, joint.rest), solver.spring.damping, 0, held.spring),
        held.spring, limits::joint_impulse);
  }
  // [joints.motor] It aims no faster than the limits allow, so it never strains against them.
  if (i == layout.motor_row) {
    const int64_t goal = std::min<int64_t>(
        std::max<int64_t>(as_speed(solver.setup, i, joint.motor_speed), least), most);
    row.settle(row.impulse_to_reach(goal, held.motor), held.motor, motor_strength(solver, i));
  }
  // [joints.limit]
  if (is_limited) {
    int64_t wanted = std::max<int64_t>(row.impulse_to_reach(least, held.rows[i]), 0) +
                     std::min<int64_t>(row.impulse_to_reach(most, held.rows[i]), 0);
    if (is_soft) wanted = softened(solver, wanted);
    row.settle(wanted, held.rows[i], limits::joint_impulse);
  }
  return row.change();
}

// [joints.motor-joint]
int64_t drive_row(JointSolver& solver, size_t i, int64_t speed) {
  const Joint& joint = *solver.setup.joint;
  const Vec2 velocity = rotate(joint.motor_velocity, solver.rows.facing_a);
  const PerRow goals{velocity.x, velocity.y,
                     clamp_to(as_speed(solver.setup, 2, joint.motor_speed), most_goal)};
  FreeRow row(solver.rows.rows[i].mass, speed);
  int32_t& held = solver.impulses.rows[i];
  const int64_t wanted =
      joint.spring_hz > 0
          ? row.spring_impulse(pull_of(solver, i, 0), solver.spring.damping, goals[i], held)
          : row.impulse_to_reach(goals[i], held);
  row.settle(wanted, held, i == 2 ? solver.strength.motor_torque : limits::joint_impulse);
  return row.change();
}

// [joints.motor-joint] The force is limited as a vector, so it is the same in every direction.
void limit_drive(JointSolver& solver, PerRow& changes) {
  std::array<int32_t, 3>& held = solver.impulses.rows;
  const Vec2 limited = limit_speed({held[0], held[1]}, solver.strength.motor_force);
  changes[0] += limited.x - held[0];
  changes[1] += limited.y - held[1];
  held = {limited.x, limited.y, held[2]};
}

// [joints.pass] Giving up an impulse at the anchor turns the body, which would make a motor creep.
// So beside a motor a linear row yields by its speed, which the motor's row then allows for.
bool yields_by_speed(const JointSolver& solver, size_t row) {
  const JointLayout& layout = solver.setup.layout;
  return layout.rows[row] != RowKind::angle && layout.motor_row != no_row &&
         motor_strength(solver, layout.motor_row) > 0;
}

// [joints.pass] The speed that a soft pass asks of a locked row.
int64_t soft_goal(const JointSolver& solver, size_t row) {
  const JointSetup& setup = solver.setup;
  const int64_t rest = row == setup.layout.position_row ? setup.joint->rest : 0;
  const int32_t held = solver.impulses.rows[row];
  return pull_back(speed_to_cover(solver, row, rest - solver.rows.rows[row].position)) -
         (yields_by_speed(solver, row) ? held - softened(solver, held) : 0);
}

}  // namespace

JointSolver make_joint_solver(const JointSetup& setup, int32_t substep_rate) {
  return {setup,
          {},
          substep_rate,
          spring_terms(*setup.joint, substep_rate),
          strength_of(setup, substep_rate)};
}

// [joints.cache]
void recall_impulses(JointSolver& solver, const JointImpulses& cached) {
  const Joint& joint = *solver.setup.joint;
  const JointLayout& layout = solver.setup.layout;
  for (size_t i = 0; i < layout.rows.size(); ++i) {
    if (i < layout.locked || (joint.limited && i == layout.position_row) ||
        joint.kind == JointKind::motor) {
      solver.impulses.rows[i] = cached.rows[i];
    }
  }
  if (joint.spring_hz > 0 && layout.position_row != no_row) solver.impulses.spring = cached.spring;
  if (layout.motor_row != no_row) {
    solver.impulses.motor = clamp_to(cached.motor, motor_strength(solver, layout.motor_row));
  }
}

// [joints.pass]
void solve_joint(JointSolver& solver, bool is_soft, Motion& a, Motion& b) {
  const JointSetup& setup = solver.setup;
  const JointRows& rows = solver.rows;
  const size_t count = rows.rows.size();
  const bool is_motor_joint = setup.joint->kind == JointKind::motor;

  PerRow needs = row_speeds(rows, a, b);
  for (size_t i = 0; i < count; ++i) {
    needs[i] = (is_soft && i < setup.layout.locked ? soft_goal(solver, i) : 0) - needs[i];
  }
  eliminate(setup, rows, needs);

  PerRow changes{};
  for (size_t i = setup.layout.locked; i < count; ++i) {
    int64_t speed = -needs[i];
    for (size_t j = setup.layout.locked; j < i; ++j) {
      speed += scale(changes[j], rows.rows[j].carry[i]);
    }
    speed = clamp_to(speed, most_goal);
    changes[i] =
        is_motor_joint ? drive_row(solver, i, speed) : solve_free_row(solver, i, speed, is_soft);
    if (is_motor_joint && i == 1) limit_drive(solver, changes);
  }
  substitute(setup, rows, needs, changes);
  for (size_t i = 0; i < setup.layout.locked; ++i) {
    int32_t& held = solver.impulses.rows[i];
    int64_t total = held + changes[i];
    if (is_soft && !yields_by_speed(solver, i)) total = softened(solver, total);
    total = clamp_to(total, limits::joint_impulse);
    changes[i] = total - held;
    held = narrow(total);
  }
  apply_rows(setup, rows, changes, a, b);
}

// [joints.reaction]
JointLoad load_of(const JointSolver& solver) {
  const JointLayout& layout = solver.setup.layout;
  const PerRow totals = totals_of(layout, solver.impulses);
  JointLoad load{linear_impulse(solver.rows, totals)};
  for (size_t i = 0; i < layout.rows.size(); ++i) {
    if (layout.rows[i] == RowKind::angle) load.angular = totals[i];
  }
  return load;
}

// [joints.break]
bool is_overloaded(const JointSolver& solver) {
  const int64_t force = solver.strength.break_force;
  const int64_t torque = solver.strength.break_torque;
  if (force == 0 && torque == 0) return false;
  const JointLoad load = load_of(solver);
  return (force > 0 && dot(load.linear, load.linear) >= force * force) ||
         (torque > 0 && std::abs(load.angular) >= torque);
}

}  // namespace actionnet
