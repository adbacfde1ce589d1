#include "actionnet/physics/world.hpp"

#include <algorithm>
#include <iterator>

namespace actionnet {
namespace {

auto position_of(auto& bodies, BodyId id) {
  return std::partition_point(bodies.begin(), bodies.end(),
                              [id](const Body& body) { return body.id < id; });
}

const Body* find_in(std::span<const Body> bodies, BodyId id) {
  const auto found = position_of(bodies, id);
  return found != bodies.end() && found->id == id ? &*found : nullptr;
}

std::vector<Body>& list_for(World& world, const Body& body) {
  return is_static(body) ? world.statics.edit() : world.movers;
}

void insert_body(World& world, const Body& body) {
  std::vector<Body>& list = list_for(world, body);
  list.insert(position_of(list, body.id), body);
}

}  // namespace

RangeCheck check_settings(const Settings& settings) {
  RangeCheck check;
  check.between("solver", settings.solver, solver_revision, solver_revision, "in this build");
  check.between("tick_rate", settings.tick_rate, limits::least_tick_rate, limits::tick_rate);
  check.within("gravity", settings.gravity, limits::gravity);
  if (settings.size != Vec2{}) {
    check.between("size", settings.size.x, 2 * limits::least_half_size, limits::position);
    check.between("size", settings.size.y, 2 * limits::least_half_size, limits::position);
  }
  check.between("wall_restitution", settings.wall_restitution, 0, limits::restitution);
  check.between("wall_friction", settings.wall_friction, 0, limits::friction);
  check.between("bounce_threshold", settings.bounce_threshold, 0, limits::speed);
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

std::vector<Body>& StaticBodies::edit() {
  if (shared_.use_count() != 1) {
    auto own = std::make_shared<Shared>();
    own->bodies.assign(all().begin(), all().end());
    shared_ = std::move(own);
  }
  shared_->hash.store(0, std::memory_order_relaxed);
  return shared_->bodies;
}

const Body* find_body(const World& world, BodyId id) {
  const Body* mover = find_in(world.movers, id);
  return mover != nullptr ? mover : find_in(world.statics.all(), id);
}

std::vector<Body> all_bodies(const World& world) {
  std::vector<Body> bodies;
  const std::span<const Body> statics = world.statics.all();
  std::merge(world.movers.begin(), world.movers.end(), statics.begin(), statics.end(),
             std::back_inserter(bodies), [](const Body& a, const Body& b) { return a.id < b.id; });
  return bodies;
}

Error no_such_body(BodyId id) {
  return {ErrorCode::no_such_body, "there is no body with the id " + std::to_string(raw(id))};
}

Result<BodyId> add_body(World& world, Body body) {
  if (Refusal refusal = check_body(body).refusal()) return *refusal;
  if (world.movers.size() + world.statics.all().size() >= limits::bodies) {
    return Error{ErrorCode::too_many_bodies,
                 "a world holds at most " + std::to_string(limits::bodies) + " bodies"};
  }
  if (raw(world.next_id) == UINT32_MAX) {
    return Error{ErrorCode::too_many_bodies, "this world has used every body id"};
  }
  body.id = world.next_id;
  world.next_id = BodyId{raw(body.id) + 1};
  insert_body(world, body);
  return body.id;
}

Refusal remove_body(World& world, BodyId id) {
  const Body* body = find_body(world, id);
  if (body == nullptr) return no_such_body(id);
  std::vector<Body>& list = list_for(world, *body);
  list.erase(position_of(list, id));
  return std::nullopt;
}

Refusal replace_body(World& world, const Body& body) {
  const Body* old = find_body(world, body.id);
  if (old == nullptr) return no_such_body(body.id);
  if (Refusal refusal = check_body(body).refusal()) return refusal;
  const Body copy = body;  // `body` may be the very element that an edit moves.
  const bool changes_list = is_static(*old) != is_static(copy);
  std::vector<Body>& list = list_for(world, *old);
  if (changes_list) {
    list.erase(position_of(list, copy.id));
    insert_body(world, copy);
  } else {
    *position_of(list, copy.id) = copy;
  }
  return std::nullopt;
}

}  // namespace actionnet
