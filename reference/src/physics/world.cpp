// [physics.world]

#include "actionnet/physics/world.hpp"

#include <algorithm>

#include "actionnet/internal/base/merged.hpp"
#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "actionnet/internal/physics/sleep.hpp"

namespace actionnet {
namespace {

auto position_of(auto& bodies, BodyId id) {
  return std::partition_point(bodies.begin(), bodies.end(),
                              [id](const Body& body) { return body.id < id; });
}

std::vector<Body>& list_for(World& world, const Body& body) {
  return is_static(body) ? world.statics.edit() : world.awake;
}

void insert_body(World& world, const Body& body) {
  std::vector<Body>& list = list_for(world, body);
  list.insert(position_of(list, body.id), body);
}

// It must not be asleep.
void erase_body(World& world, const Body& body) {
  std::vector<Body>& list = list_for(world, body);
  list.erase(position_of(list, body.id));
}

// [world.wake]
Refusal check_awake(const World& world, Body& body) {
  body.asleep = false;
  body.idle = 0;
  return check_body(body, world.settings.solver, find_compound(world, body)).refusal();
}

// [joints.legal] An anchor may be farther from a static body than from one that moves.
Refusal check_anchors(const World& world, const Body& old, const Body& body) {
  if (!is_static(old) || is_static(body)) return std::nullopt;
  for (const Joint& joint : world.joints.all()) {
    const RangeCheck check = check_joint_fields(joint, joint.a != body.id, joint.b != body.id);
    if (check.violation()) return check.refusal();
  }
  return std::nullopt;
}

// [joints.wake] A static body has no other way to tell what hangs from it that it has moved.
void disturb_joined(World& world, BodyId id) {
  for (const Joint& joint : world.joints.all()) {
    if (joint.a == id || joint.b == id) disturb(world, joint.a == id ? joint.b : joint.a);
  }
}

// [joints.commands], [character.commands] The body must not be asleep.
void remove_attachments(World& world, BodyId id) {
  std::erase_if(world.characters, [id](const Character& one) { return one.body == id; });
  const auto is_attached = [id](const Joint& joint) { return joint.a == id || joint.b == id; };
  if (std::none_of(world.joints.all().begin(), world.joints.all().end(), is_attached)) return;
  disturb_joined(world, id);
  std::erase_if(world.joint_cache, [&](const CachedJoint& cached) {
    return is_attached(*find_joint(world, cached.key.joint));
  });
  std::erase_if(world.joints.edit(), is_attached);
}

template <class T>
std::vector<T> listed(Merged<T> items) {
  std::vector<T> list;
  while (const T* item = items.pop()) list.push_back(*item);
  return list;
}

}  // namespace

const Body* find_in(std::span<const Body> bodies, BodyId id) {
  const auto found = position_of(bodies, id);
  return found != bodies.end() && found->id == id ? &*found : nullptr;
}

// [physics.settings]
RangeCheck check_settings(const Settings& settings, uint8_t newest_revision) {
  RangeCheck check;
  check.between("solver", settings.solver, first_solver_revision, newest_revision, "in this build");
  check.between("tick_rate", settings.tick_rate, limits::least_tick_rate, limits::tick_rate);
  check.within("gravity", settings.gravity, limits::gravity);
  if (settings.size != Vec2{}) {
    check.between("size", settings.size.x, 2 * limits::least_half_size, limits::position);
    check.between("size", settings.size.y, 2 * limits::least_half_size, limits::position);
  }
  check.between("wall_restitution", settings.wall_restitution, 0, limits::restitution);
  check.between("wall_friction", settings.wall_friction, 0, limits::friction);
  check.between("bounce_threshold", settings.bounce_threshold, 0, limits::speed);
  check.between("sleep_speed", settings.sleep_speed, 0, limits::speed);
  return check;
}

ShortList<Body, 4> walls_of(const Settings& settings) {
  ShortList<Body, 4> walls;
  if (settings.size == Vec2{}) return walls;
  constexpr int32_t half = limits::static_half_size;
  const Vec2 middle{settings.size.x / 2, settings.size.y / 2};
  const auto add = [&](BodyId id, Shape shape, Vec2 position) {
    walls.push_back({.id = id,
                     .type = BodyType::fixed,
                     .shape = shape,
                     .position = position,
                     .restitution = settings.wall_restitution,
                     .friction = settings.wall_friction,
                     .layer = all_layers});
  };
  const Shape upright = Shape::box(half, middle.y + 2 * half);
  const Shape level = Shape::box(middle.x + 2 * half, half);
  add(BodyId::left_wall, upright, {-half, middle.y});
  add(BodyId::right_wall, upright, {settings.size.x + half, middle.y});
  add(BodyId::top_wall, level, {middle.x, -half});
  add(BodyId::bottom_wall, level, {middle.x, settings.size.y + half});
  return walls;
}

const Body* find_body(const World& world, BodyId id) {
  for (const auto bodies : {std::span(world.awake), world.sleepers.all(), world.statics.all()}) {
    if (const Body* body = find_in(bodies, id)) return body;
  }
  return nullptr;
}

size_t count_bodies(const World& world) {
  return world.awake.size() + world.sleepers.all().size() + world.statics.all().size();
}

std::vector<Body> all_bodies(const World& world) {
  return listed<Body>({world.awake, world.sleepers.all(), world.statics.all()});
}

std::vector<Body> all_movers(const World& world) {
  return listed<Body>({world.awake, world.sleepers.all()});
}

std::vector<CachedContact> all_contacts(const World& world) {
  return listed<CachedContact>({world.contacts, world.sleeping_contacts.all()});
}

// [shapes.commands]
Refusal check_revision(const World& world, std::string_view what) {
  if (world.settings.solver >= second_solver_revision) return std::nullopt;
  return Error{ErrorCode::out_of_range,
               std::string(what) + " needs solver revision 2, and this world has revision 1"};
}

Error no_such_body(BodyId id) {
  return {ErrorCode::no_such_body, "there is no body with the id " + std::to_string(raw(id))};
}

Result<BodyId> add_body(World& world, Body body) {
  if (Refusal refusal = check_awake(world, body)) return *refusal;
  if (count_bodies(world) >= limits::bodies) {
    return Error{ErrorCode::too_many_bodies,
                 "a world holds at most " + std::to_string(limits::bodies) + " bodies"};
  }
  if (raw(world.next_id) == UINT32_MAX) {
    return Error{ErrorCode::too_many_bodies, "this world has used every body id"};
  }
  body.id = world.next_id;
  world.next_id = BodyId{raw(body.id) + 1};
  wake_around(world, body);  // [world.wake]
  insert_body(world, body);
  return body.id;
}

Refusal remove_body(World& world, BodyId id) {
  const Body* found = find_body(world, id);
  if (found == nullptr) return no_such_body(id);  // [world.refusal]
  const Body body = *found;
  disturb_around(world, body);    // [world.wake]
  remove_attachments(world, id);  // [joints.commands]
  erase_body(world, body);
  release_geometry(world, body.shape);  // [shapes.geometry]
  return std::nullopt;
}

Refusal replace_body(World& world, Body body) {
  const Body* found = find_body(world, body.id);
  if (found == nullptr) return no_such_body(body.id);  // [world.refusal]
  const Body old = *found;
  if (Refusal refusal = check_awake(world, body)) return refusal;
  if (Refusal refusal = check_anchors(world, old, body)) return refusal;  // [joints.legal]
  disturb_joined(world, body.id);                                         // [joints.wake]
  disturb_around(world, old);                                             // [world.wake]
  wake_around(world, body);                                               // [world.wake]
  if (is_static(old) == is_static(body)) {
    *position_of(list_for(world, body), body.id) = body;
  } else {
    erase_body(world, old);
    insert_body(world, body);
  }
  if (old.shape != body.shape) release_geometry(world, old.shape);  // [shapes.geometry]
  return std::nullopt;
}

Refusal replace_motion(World& world, Body body) {
  const Body* old = find_body(world, body.id);
  if (old == nullptr) return no_such_body(body.id);                // [world.refusal]
  if (Refusal refusal = check_awake(world, body)) return refusal;  // [world.set-body]
  if (old->asleep) wake(world, std::array{body.id});               // [world.wake]
  if (!is_static(body)) *position_of(world.awake, body.id) = body;
  return std::nullopt;
}

}  // namespace actionnet
