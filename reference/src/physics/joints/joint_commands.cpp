// Making, changing, removing and reading joints.

#include <algorithm>
#include <array>
#include <string>

#include "actionnet/internal/base/sorted.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/constants.hpp"
#include "actionnet/internal/physics/joints/joint_solver.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "actionnet/internal/physics/sleep.hpp"

namespace actionnet {
namespace {

Error no_such_joint(JointId id) {
  return {ErrorCode::no_such_joint, "there is no joint with the id " + std::to_string(raw(id))};
}

// [joints.legal]
void check_position(const Joint& joint, RangeCheck& check) {
  using enum JointKind;
  const bool is_angle = joint.kind == revolute || joint.kind == weld;
  const int32_t most = is_angle ? limits::joint_turn : limits::joint_length;
  const int32_t least = joint.kind == distance ? 0 : -most;
  if (joint.kind == weld || joint.kind == motor) {
    check.within("limited", joint.limited ? 1 : 0, 0, "for that kind of joint");
    check.within("rest", joint.rest, 0, "for that kind of joint");
  }
  check.between("rest", joint.rest, least, most);
  if (!joint.limited) {
    check.within("lower", joint.lower, 0, "unless the joint is limited");
    check.within("upper", joint.upper, 0, "unless the joint is limited");
    return;
  }
  check.between("lower", joint.lower, least, most);
  check.between(
      "upper", joint.upper, joint.lower,
      is_angle ? std::min<int64_t>(int64_t{joint.lower} + limits::hinge_range, most) : most);
}

// [joints.legal]
void check_motor(const Joint& joint, RangeCheck& check) {
  using enum JointKind;
  const bool pushes = joint.kind == prismatic || joint.kind == distance || joint.kind == motor;
  const bool turns = joint.kind == revolute || joint.kind == wheel || joint.kind == motor;
  constexpr std::string_view reason = "for that kind of joint";
  const int32_t most_spin = 8'000 * radian_per_second;
  check.within("motor_speed", joint.motor_speed,
               turns    ? most_spin
               : pushes ? limits::speed
                        : 0,
               reason);
  check.within("motor_velocity", joint.motor_velocity, joint.kind == motor ? limits::speed : 0,
               reason);
  check.between("motor_force", joint.motor_force, 0, pushes ? limits::force : 0, reason);
  check.between("motor_torque", joint.motor_torque, 0, turns ? limits::torque : 0, reason);
}

// [joints.commands]
Refusal check_new_joint(const World& world, const Joint& joint) {
  if (Refusal refusal = check_joint(world, joint)) return refusal;
  if (is_dynamic(*find_body(world, joint.a)) || is_dynamic(*find_body(world, joint.b))) {
    return std::nullopt;
  }
  return Error{ErrorCode::not_dynamic, "neither body of the joint is dynamic"};
}

// [joints.commands]
void disturb_bodies(World& world, const Joint& joint) {
  disturb(world, joint.a);
  disturb(world, joint.b);
}

// [joints.commands] Its body b must not be asleep.
void forget_impulses(World& world, const Joint& joint) {
  std::erase_if(world.joint_cache,
                [&](const CachedJoint& cached) { return cached.key.joint == joint.id; });
}

// [joints.anchor]
Vec2 local_point(const Body& body, Vec2 point) {
  // A point that is too far to subtract gives an anchor that is refused.
  const WideVec2 offset = widen(point) - widen(body.position);
  return unrotate({clamp_to(offset.x, 1 << 30), clamp_to(offset.y, 1 << 30)}, rotation(body.angle));
}

// [joints.reaction] The position that a row of that kind would have.
int32_t measure(JointSetup setup, JointLayout::Row row, const Pose& a, const Pose& b) {
  setup.layout = {{row}};
  return make_rows(setup, a, b).rows[0].position;
}

}  // namespace

// [joints.legal]
RangeCheck check_joint_fields(const Joint& joint, bool is_a_static, bool is_b_static) {
  RangeCheck check;
  check.between("kind", raw(joint.kind), 0, raw(JointKind::motor));
  for (const auto& [field, anchor, is_fixed] : {std::tuple{"anchor_a", joint.anchor_a, is_a_static},
                                                {"anchor_b", joint.anchor_b, is_b_static}}) {
    check.within(field, anchor, is_fixed ? limits::outline_position : limits::anchor,
                 is_fixed ? "" : "on a body that moves");
  }
  check_direction("axis", joint.axis, check);
  check_position(joint, check);
  check.between("spring_hz", joint.spring_hz, 0, limits::spring_hz);
  check.between("damping_ratio", joint.damping_ratio, 0, limits::damping_ratio);
  check_motor(joint, check);
  check.between("break_force", joint.break_force, 0, limits::force);
  check.between("break_torque", joint.break_torque, 0, limits::torque);
  return check;
}

// [joints.legal]
Refusal check_joint(const World& world, const Joint& joint) {
  const Body* a = find_body(world, joint.a);
  const Body* b = find_body(world, joint.b);
  if (a == nullptr || b == nullptr) return no_such_body(a == nullptr ? joint.a : joint.b);
  if (a == b) return Error{ErrorCode::out_of_range, "a joint needs two different bodies"};
  return check_joint_fields(joint, is_static(*a), is_static(*b)).refusal();
}

const Joint* find_joint(const World& world, JointId id) { return find_key(world.joints.all(), id); }

// [joints.commands]
Result<JointId> add_joint(World& world, Joint joint) {
  if (Refusal refusal = check_revision(world, "a joint")) return *refusal;
  if (Refusal refusal = check_new_joint(world, joint)) return *refusal;
  if (world.joints.all().size() >= limits::joints || raw(world.next_id) == UINT32_MAX) {
    return Error{ErrorCode::too_many_bodies, "a world holds at most " +
                                                 std::to_string(limits::joints) +
                                                 " joints, and each takes one of its ids"};
  }
  joint.id = JointId{raw(world.next_id)};
  world.next_id = BodyId{raw(joint.id) + 1};
  world.joints.edit().push_back(joint);
  disturb_bodies(world, joint);
  return joint.id;
}

// [joints.commands]
Refusal replace_joint(World& world, const Joint& joint) {
  const Joint* found = find_joint(world, joint.id);
  if (found == nullptr) return no_such_joint(joint.id);
  if (Refusal refusal = check_new_joint(world, joint)) return refusal;
  // So a game can set a motor's speed in every tick, and its parked car still sleeps.
  if (joint == *found) return std::nullopt;
  const Joint old = *found;
  const Joint given = joint;
  disturb_bodies(world, old);
  disturb_bodies(world, given);
  if (given.kind != old.kind || given.a != old.a || given.b != old.b) forget_impulses(world, old);
  *place_of_key(world.joints.edit(), given.id) = given;
  return std::nullopt;
}

// [joints.commands]
Refusal remove_joint(World& world, JointId id) {
  const Joint* found = find_joint(world, id);
  if (found == nullptr) return no_such_joint(id);
  disturb_bodies(world, *found);
  forget_impulses(world, *found);
  std::vector<Joint>& joints = world.joints.edit();
  joints.erase(place_of_key(joints, id));
  return std::nullopt;
}

// [joints.anchor]
Joint joint_at(JointKind kind, const Body& a, const Body& b, Vec2 anchor, Vec2 axis) {
  return {.kind = kind,
          .a = a.id,
          .b = b.id,
          .anchor_a = local_point(a, anchor),
          .anchor_b = local_point(b, anchor),
          .axis = unrotate(normalise(axis), rotation(a.angle)),
          .reference = Angle{raw(b.angle) - raw(a.angle)}};
}

// [joints.anchor]
Joint distance_joint(const Body& a, const Body& b, Vec2 on_a, Vec2 on_b) {
  Joint joint = joint_at(JointKind::distance, a, b, on_a);
  joint.anchor_b = local_point(b, on_b);
  const WideVec2 apart = widen(on_b) - widen(on_a);
  joint.rest = narrow(length({clamp_to(apart.x, 1 << 30), clamp_to(apart.y, 1 << 30)}));
  return joint;
}

// [joints.reaction]
Result<JointReading> read_joint(const World& world, JointId id) {
  const Joint* joint = find_joint(world, id);
  if (joint == nullptr) return no_such_joint(id);
  // A picture can lack a body.
  if (Refusal refusal = check_joint(world, *joint)) return *refusal;
  const Body& a = *find_body(world, joint->a);
  const Body& b = *find_body(world, joint->b);
  const MassData mass_a = mass_data_of(world, a);
  const MassData mass_b = mass_data_of(world, b);
  const Pose pose_a = pose_of(a, mass_a);
  const Pose pose_b = pose_of(b, mass_b);
  const int32_t rate = world.settings.tick_rate;
  const int32_t substep_rate = stages::substep_count(rate) * rate;

  const JointSetup setup = set_up_joint(*joint, a, mass_a, b, mass_b);
  JointSolver solver = make_joint_solver(setup, substep_rate);
  solver.rows = make_rows(setup, pose_a, pose_b);
  const std::span<const CachedJoint> cache =
      b.asleep ? world.sleeping_joint_cache.all() : world.joint_cache;
  if (const CachedJoint* cached = find_key(cache, JointKey{b.id, id})) {
    recall_impulses(solver, cached->impulses);
  }
  const JointLoad load = load_of(solver);
  const auto force_of = [&](int64_t impulse) {
    return div_nearest(shift_round(impulse * setup.mass, 10) * substep_rate, per_mille);
  };
  using enum JointLayout::Row;
  const bool has_axis = joint->kind == JointKind::prismatic || joint->kind == JointKind::wheel;
  return JointReading{
      {force_of(load.linear.x), force_of(load.linear.y)},
      div_nearest(
          std::clamp(force_of(load.angular), -limits::force, limits::force) * setup.turn_radius,
          pixel),
      measure(setup, has_axis ? along : length, pose_a, pose_b),
      measure(setup, angle, pose_a, pose_b),
      a.position + rotate(joint->anchor_a, rotation(a.angle)),
      b.position + rotate(joint->anchor_b, rotation(b.angle))};
}

}  // namespace actionnet
