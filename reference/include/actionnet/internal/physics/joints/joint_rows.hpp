#pragma once

// [joints.rows] The arithmetic of one joint, in the units of constraint.hpp.
//
// Every kind of joint is up to three rows. A *linear* row is a direction at the anchors. An
// *angular* row has no direction: it measures spin as the speed at a distance `turn_radius`. The
// first rows are *locked*: the joint holds their position at 0. The others are *free*, and carry
// the spring, the motor and the limits.
//
// The rows are solved together. Gaussian elimination of the locked rows leaves, for each free row,
// the speed and the mass that it has while those hold. So a motor on a long arm turns the whole
// arm in one pass, and a spring has the frequency that was asked for.

#include <array>
#include <cstdint>

#include "actionnet/internal/physics/constraint.hpp"
#include "actionnet/physics/joint.hpp"

namespace actionnet {

inline constexpr size_t no_row = 3;

/// [joints.kinds] Which rows a joint has.
struct JointLayout {
  enum class Row : uint8_t { x, y, across, along, length, angle };

  ShortList<Row, 3> rows;
  size_t locked = 0;
  size_t position_row = no_row;  ///< The row with the limits, the spring and `rest`.
  size_t motor_row = no_row;
};

JointLayout layout_of(const Joint& joint);

/// Where a body is. `centre` is the point that it turns about.
struct Pose {
  Vec2 centre;
  Angle angle{};
};

/// [joints.sides] What one body brings to a joint, for a whole tick.
struct JointSide {
  Vec2 anchor;         ///< From the centre, in the body's axes.
  int32_t radius = 0;  ///< The outer radius, or 0 for a static body.
  int32_t reach = 0;   ///< The length of its lever at the start of the tick, within limits.
  int32_t share = 0;   ///< Q28.
  int32_t weight = 0;  ///< share × turn factor, Q24.
};

/// [joints.sides]
struct JointSetup {
  const Joint* joint = nullptr;
  JointLayout layout;
  JointSide a;
  JointSide b;
  int32_t turn_radius = 0;
  int64_t mass = 0;  ///< The reduced mass of the two bodies, in 1/1024 of the unit of mass.
};

/// [joints.sides] With the turn factors of the mass data, which `set_turn_factors` may replace.
JointSetup set_up_joint(const Joint& joint, const Body& a, const MassData& mass_a, const Body& b,
                        const MassData& mass_b);
void set_turn_factors(JointSetup& setup, Q20 of_a, Q20 of_b);
/// [joints.inertia] The greatest turn factor that keeps this side's rows well conditioned.
Q20 most_turn_factor(const JointSide& side);

Pose pose_of(const Body& body, const MassData& mass);

struct JointRow {
  Direction direction;  ///< (0, 0) for an angular row.
  Q20 arm_a{};
  Q20 arm_b{};
  int32_t position = 0;  ///< A length, or an angle in Q16 radians.
  Q20 mass{};            ///< While the locked rows before it hold.
  /// For each later row: what this row's need, or if it is free its impulse, takes from that row's.
  std::array<Q20, 3> carry{};

  static constexpr auto fields() {
    return field_list(Field{"direction", &JointRow::direction}, Field{"arm_a", &JointRow::arm_a},
                      Field{"arm_b", &JointRow::arm_b}, Field{"position", &JointRow::position},
                      Field{"mass", &JointRow::mass});
  }
};

/// [joints.rows] For one pose of each body.
struct JointRows {
  ShortList<JointRow, 3> rows;
  Direction facing_a;
};

JointRows make_rows(const JointSetup& setup, const Pose& a, const Pose& b);

/// A value for each row.
using PerRow = std::array<int64_t, 3>;

/// [joints.rows] A row's speed, for a rate of change of its position.
int64_t as_speed(const JointSetup& setup, size_t row, int64_t rate);

/// [joints.apply]
PerRow row_speeds(const JointRows& rows, const Motion& a, const Motion& b);
/// [joints.apply] The sum over the rows of impulse × direction.
Vec2 linear_impulse(const JointRows& rows, const PerRow& impulses);
/// [joints.apply] Each component of the motions is clamped to ±`limit`.
void apply_rows(const JointSetup& setup, const JointRows& rows, const PerRow& impulses, Motion& a,
                Motion& b, int32_t limit = 1 << 24);
/// [joints.apply] Each row's whole impulse, with that of its spring and its motor.
PerRow totals_of(const JointLayout& layout, const JointImpulses& impulses);

/// [joints.eliminate] `needs` are changes of speed. Takes from each what the locked rows before it
/// will supply.
void eliminate(const JointSetup& setup, const JointRows& rows, PerRow& needs);
/// [joints.eliminate] Fills in the impulses of the locked rows, given those of the free rows.
void substitute(const JointSetup& setup, const JointRows& rows, const PerRow& needs,
                PerRow& impulses);

}  // namespace actionnet
