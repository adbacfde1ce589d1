#include "fuzzer/variation/plain_state.hpp"

#include <algorithm>
#include <functional>

namespace actionnet::kit {
namespace {

template <class T>
void sort_without_repeats(std::vector<T>& list, auto key) {
  std::ranges::stable_sort(list, std::less{}, key);
  const auto is_repeat = [&](const T& a, const T& b) {
    return std::invoke(key, a) == std::invoke(key, b);
  };
  list.erase(std::unique(list.begin(), list.end(), is_repeat), list.end());
}

void mend_body(Body& body) {
  body.asleep = body.asleep && !is_static(body);
  const bool is_at_rest = body.asleep || is_static(body);
  if (is_at_rest) std::tie(body.velocity, body.idle) = std::tuple(Vec2{}, uint8_t{0});
  if (is_at_rest || body.lock_rotation) body.spin = 0;
  if (is_at_rest || !is_dynamic(body)) body.acceleration = {};
  if (is_at_rest || !can_turn(body)) body.rim_acceleration = 0;
}

// Drops what names a body or a joint that has gone.
void mend_attachments(PlainWorld& world) {
  const auto is_gone = [&](BodyId id) {
    return std::ranges::count(world.bodies, id, &Body::id) == 0;
  };
  std::erase_if(world.joints,
                [&](const Joint& joint) { return is_gone(joint.a) || is_gone(joint.b); });
  std::erase_if(world.characters, [&](const Character& one) { return is_gone(one.body); });
  std::erase_if(world.joint_cache, [&](const CachedJoint& cached) {
    return std::ranges::none_of(world.joints, [&](const Joint& joint) {
      return JointKey{joint.b, joint.id} == cached.key;
    });
  });
  sort_without_repeats(world.geometries, &PlainGeometry::number);
  sort_without_repeats(world.joints, &Joint::id);
  sort_without_repeats(world.joint_cache, &CachedJoint::key);
  sort_without_repeats(world.characters, &Character::body);
}

}  // namespace

PlainState plain(const State& state) {
  const auto [s0, s1, s2, s3] = state.random;
  return {state.tick,         {s0, s1, s2, s3}, state.world.next_id,
          plain(state.world), state.players,    state.values};
}

State state_from(const PlainState& given) {
  const auto [s0, s1, s2, s3] = given.random;
  State state{given.tick, {s0, s1, s2, s3}, world_from(given.world), given.players, given.values};
  state.world.next_id = given.next_id;
  return state;
}

void mend(PlainWorld& world) {
  std::ranges::stable_sort(world.bodies, {}, &Body::id);
  BodyId least = BodyId::first;
  for (Body& body : world.bodies) {
    mend_body(body);
    body.id = std::max(body.id, least);
    least = BodyId{raw(body.id) + 1};
  }
  if (world.phase >= world.settings.tick_rate) world.phase = 0;
  sort_without_repeats(world.contacts, &CachedContact::pair);
  sort_without_repeats(world.overlaps, std::identity{});
  mend_attachments(world);
}

void mend(PlainState& state) {
  mend(state.world);
  if (!state.world.bodies.empty()) {
    state.next_id = std::max(state.next_id, BodyId{raw(state.world.bodies.back().id) + 1});
  }
  if (!state.world.joints.empty()) {
    state.next_id = std::max(state.next_id, BodyId{raw(state.world.joints.back().id) + 1});
  }
  sort_without_repeats(state.players, &Player::seat);
  sort_without_repeats(state.values, &Value::key);
  if (state.values.empty()) return;
  const State holders = state_from(state);
  std::erase_if(state.values, [&](const Value& held) {
    return held.value == 0 || check_holder(holders, held.key.scope, held.key.holder);
  });
}

}  // namespace actionnet::kit
