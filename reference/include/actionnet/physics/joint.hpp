#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "actionnet/physics/body.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t joints = 100'000;
/// Applies to each component of an anchor on a body that is not static.
inline constexpr int32_t anchor = 1'000 * pixel;
/// Applies to the length of a distance joint, and to the limits of a slide.
inline constexpr int32_t joint_length = 10'000 * pixel;
inline constexpr int32_t joint_turn = 411'774;  ///< Just under a full turn, in Q16 radians.
/// From a hinge's lower limit to its upper one: 358°. Nearer together, it could jump between them.
inline constexpr int32_t hinge_range = 409'600;
inline constexpr int32_t spring_hz = 60 * per_mille;
inline constexpr int32_t damping_ratio = 100 * per_mille;
inline constexpr int32_t joint_impulse = 1 << 27;
}  // namespace limits

/// [joints.joint] Joints and bodies take their ids from one counter, so no id is used twice.
enum class JointId : uint32_t { none };

enum class JointKind : uint8_t {
  revolute,   ///< A hinge: the anchors stay together.
  prismatic,  ///< A slider: b slides along an axis of a, and does not turn against it.
  distance,   ///< A rod; with limits a rope; with `spring_hz` a spring.
  weld,       ///< The two move as one. With `spring_hz` the angle between them is springy.
  wheel,      ///< b turns freely, and slides along an axis of a: its suspension.
  motor,      ///< Drives b's velocity or pose against a's, with a limited force and torque.
};
constexpr std::array<std::string_view, 6> names_of(JointKind /*tag*/) {
  return {"revolute", "prismatic", "distance", "weld", "wheel", "motor"};
}

/// A joint's angles are in 1/65536 of a radian, and its angular speeds are that per second.
constexpr int32_t joint_degrees(int32_t count) {
  return narrow(div_nearest(count * int64_t{radian_per_second} * 314'159'265, 18'000'000'000));
}

/// [joints.joint] Its *position* is an angle for a revolute or a weld joint, the length of a
/// distance joint, and otherwise the distance from a's anchor to b's along the axis. A field that
/// the kind does not use must keep its default.
struct Joint {
  JointId id{};
  JointKind kind = JointKind::revolute;
  BodyId a{};
  BodyId b{};
  bool collide = false;  ///< Whether the two bodies collide with each other.
  Vec2 anchor_a;         ///< From a's position, in a's axes.
  Vec2 anchor_b;
  Direction axis = x_axis;  ///< In a's axes. For a prismatic or a wheel joint.
  Angle reference{};        ///< b's angle minus a's, when the joint's angle is 0.

  bool limited = false;  ///< Whether the position stays from `lower` to `upper`.
  int32_t lower = 0;
  int32_t upper = 0;
  int32_t rest = 0;       ///< The position toward which the spring pulls, or the length of a rod.
  int32_t spring_hz = 0;  ///< In thousandths. At 0 there is no spring.
  int32_t damping_ratio = 0;

  /// Of b against a. It is a length per second for a prismatic or a distance joint, and otherwise
  /// an angle per second.
  int32_t motor_speed = 0;
  Vec2 motor_velocity;  ///< Of a motor joint's anchor b, in a's axes.
  // The most that the motor applies, in the units of a Load. At 0 the motor is off.
  int64_t motor_force = 0;
  int64_t motor_torque = 0;

  // The joint breaks under more than this. At 0 it never does.
  int64_t break_force = 0;
  int64_t break_torque = 0;

  friend bool operator==(const Joint&, const Joint&) = default;
  static constexpr auto fields() {
    return field_list(
        Field{"id", &Joint::id}, Field{"kind", &Joint::kind}, Field{"a", &Joint::a},
        Field{"b", &Joint::b}, Field{"collide", &Joint::collide},
        Field{"anchor_a", &Joint::anchor_a}, Field{"anchor_b", &Joint::anchor_b},
        Field{"axis", &Joint::axis}, Field{"reference", &Joint::reference},
        Field{"limited", &Joint::limited}, Field{"lower", &Joint::lower},
        Field{"upper", &Joint::upper}, Field{"rest", &Joint::rest},
        Field{"spring_hz", &Joint::spring_hz}, Field{"damping_ratio", &Joint::damping_ratio},
        Field{"motor_speed", &Joint::motor_speed}, Field{"motor_velocity", &Joint::motor_velocity},
        Field{"motor_force", &Joint::motor_force}, Field{"motor_torque", &Joint::motor_torque},
        Field{"break_force", &Joint::break_force}, Field{"break_torque", &Joint::break_torque});
  }
};

constexpr JointId key_of(const Joint& joint) { return joint.id; }

/// [joints.anchor] A joint of the two bodies where they are now, at a point in the world. Its
/// position is 0. `axis` is a direction in the world, of any length.
Joint joint_at(JointKind kind, const Body& a, const Body& b, Vec2 anchor, Vec2 axis = {1, 0});
/// [joints.anchor] A rod between two points in the world.
Joint distance_joint(const Body& a, const Body& b, Vec2 on_a, Vec2 on_b);

/// [joints.reaction] What a joint is doing. The forces are those on b at its anchor, at the end of
/// the last tick, in the units of a Load.
struct JointReading {
  WideVec2 force;
  int64_t torque = 0;
  int32_t translation = 0;  ///< Along the axis, if it has one; otherwise between the anchors.
  int32_t angle = 0;
  Vec2 anchor_a;  ///< In the world.
  Vec2 anchor_b;

  static constexpr auto fields() {
    return field_list(
        Field{"force", &JointReading::force}, Field{"torque", &JointReading::torque},
        Field{"translation", &JointReading::translation}, Field{"angle", &JointReading::angle},
        Field{"anchor_a", &JointReading::anchor_a}, Field{"anchor_b", &JointReading::anchor_b});
  }
};

/// [joints.cache] Orders the joint cache.
struct JointKey {
  BodyId b{};
  JointId joint{};

  friend auto operator<=>(const JointKey&, const JointKey&) = default;  // NOLINT(*-nullptr)
  static constexpr auto fields() {
    return field_list(Field{"b", &JointKey::b}, Field{"joint", &JointKey::joint});
  }
};

/// [joints.cache] A joint's latest impulses, for warm starting.
struct JointImpulses {
  std::array<int32_t, 3> rows{};
  int32_t spring = 0;
  int32_t motor = 0;

  friend bool operator==(const JointImpulses&, const JointImpulses&) = default;
  static constexpr auto fields() {
    return field_list(Field{"rows", &JointImpulses::rows}, Field{"spring", &JointImpulses::spring},
                      Field{"motor", &JointImpulses::motor});
  }
};

struct CachedJoint {
  JointKey key;
  JointImpulses impulses;

  friend bool operator==(const CachedJoint&, const CachedJoint&) = default;
  static constexpr auto fields() {
    return field_list(Field{"key", &CachedJoint::key}, Field{"impulses", &CachedJoint::impulses});
  }
};

constexpr JointKey key_of(const CachedJoint& cached) { return cached.key; }

}  // namespace actionnet
