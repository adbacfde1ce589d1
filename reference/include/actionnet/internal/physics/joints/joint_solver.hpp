#pragma once

// One joint during the substeps of a tick.

#include "actionnet/internal/physics/joints/joint_rows.hpp"

namespace actionnet {

/// [joints.spring] With ω = 2π hz and a substep h, a spring changes a row's speed by
/// -pull × position - damping × speed, where both are divided by 1 + the damping of one substep.
struct SpringTerms {
  Q20 pull{};  ///< Per second.
  Q20 damping{};
};

/// [joints.strength] As impulses in one substep.
struct JointStrength {
  int32_t motor_force = 0;
  int32_t motor_torque = 0;
  int32_t break_force = 0;
  int32_t break_torque = 0;
};

struct JointSolver {
  JointSetup setup;
  JointRows rows;
  int32_t substep_rate = 0;
  SpringTerms spring;
  JointStrength strength;
  JointImpulses impulses;
  int effort = 0;  ///< [joints.effort] Each step of it doubles the number of passes.
  /// The rows' positions at the start of the substep. Springs use them in both of its passes.
  PerRow start_positions{};
};

/// [joints.spring], [joints.strength] It has no rows yet.
JointSolver make_joint_solver(const JointSetup& setup, int32_t substep_rate);

/// [joints.cache] Takes from a cached joint the impulses that this one can still apply.
void recall_impulses(JointSolver& solver, const JointImpulses& cached);

/// [joints.pass] A soft pass also pulls a joint that has come apart back together.
void solve_joint(JointSolver& solver, bool is_soft, Motion& a, Motion& b);

/// [joints.reaction] The impulses on b: a vector at its anchor, and that of the angular row.
struct JointLoad {
  Vec2 linear;
  int64_t angular = 0;
};
JointLoad load_of(const JointSolver& solver);

/// [joints.break]
bool is_overloaded(const JointSolver& solver);

}  // namespace actionnet
