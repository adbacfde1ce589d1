// The parts of a legal state that revision 2 adds.

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "rigid_body_solver.hpp"
#include "world/declarations.hpp"

namespace actionnet {
namespace {

// [shapes.world]
Refusal check_order(const std::string& what, const auto& list) {
  const auto is_not_before = [](const auto& x, const auto& y) { return !(key_of(x) < key_of(y)); };
  if (std::adjacent_find(list.begin(), list.end(), is_not_before) == list.end()) {
    return std::nullopt;
  }
  return illegal("the " + what + " are repeated or out of order");
}

// [joints.state]
Refusal check_joints(const World& world) {
  const std::span<const Joint> joints = world.joints.all();
  if (joints.size() > limits::joints) return illegal("it has too many joints");
  for (const Joint& joint : joints) {
    const std::string named = "joint " + std::to_string(raw(joint.id)) + ": ";
    if (raw(joint.id) < raw(BodyId::first) || raw(joint.id) >= raw(world.next_id)) {
      return illegal(named + "its id is reserved, or has not been given out yet");
    }
    if (const Refusal refusal = check_joint(world, joint)) return illegal(named + refusal->message);
  }
  return check_order("joints", joints);
}

// [joints.state]
Refusal check_joint_cache(std::span<const CachedJoint> cache, bool is_asleep, const World& world) {
  for (const auto& [key, impulses] : cache) {
    const Joint* joint = find_joint(world, key.joint);
    if (joint == nullptr || joint->b != key.b || find_body(world, key.b)->asleep != is_asleep) {
      return illegal("the impulses of joint " + std::to_string(raw(key.joint)) +
                     " have no such joint, or are in the wrong list");
    }
    RangeCheck check;
    const auto& [rows, spring, motor] = impulses;
    for (const int32_t impulse : {rows[0], rows[1], rows[2], spring, motor}) {
      check.within("a joint's impulse", impulse, limits::joint_impulse);
    }
    if (Refusal refusal = check.refusal()) return refusal;
  }
  return check_order("cached joints", cache);
}

// [character.record]
Refusal check_characters(const World& world) {
  for (const Character& character : world.characters) {
    RangeCheck check = check_character_settings(character.settings);
    for (const Surface* surface : {&character.floor, &character.wall, &character.ceiling}) {
      check.within("a surface's normal", raw(surface->normal), q20_one + 1024);
    }
    check.within("floor_velocity", character.floor_velocity, limits::speed);
    Refusal refusal = check.refusal();
    if (find_body(world, character.body) == nullptr) refusal = no_such_body(character.body);
    if (refusal) {
      return illegal("character " + std::to_string(raw(character.body)) + ": " + refusal->message);
    }
  }
  return check_order("characters", world.characters);
}

}  // namespace

// [shapes.world]
Refusal check_geometries(const World& world) {
  const std::span<const Geometry> geometries = world.geometries.all();
  if (!geometries.empty() && geometries.front().number == 0) {
    return illegal("a geometry has the number 0");
  }
  return check_order("geometries", geometries);
}

// [shapes.world]
Refusal check_attachments(const World& world) {
  if (Refusal refusal = check_joints(world)) return refusal;
  if (Refusal refusal = check_joint_cache(world.sleeping_joint_cache.all(), true, world)) {
    return refusal;
  }
  if (Refusal refusal = check_joint_cache(world.joint_cache, false, world)) return refusal;
  return check_characters(world);
}

}  // namespace actionnet
