// The commands that act on what is near a body or a point.

#include <algorithm>

#include "actionnet/internal/base/sorted.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/constants.hpp"
#include "actionnet/internal/physics/shapes/one_way.hpp"
#include "actionnet/internal/physics/sleep.hpp"
#include "actionnet/internal/physics/stages.hpp"

namespace actionnet {
namespace {

// [shapes.pieces] Calls `visit(proxy)` for the body, or for each of its pieces in order, at rest.
void each_resting_proxy(const World& world, const Body& body, auto visit) {
  const Compound* compound = find_compound(world, body);
  const Moving whole = at_rest(body, mass_data_of(body, compound));
  if (compound == nullptr) return visit(Proxy{&body, whole, resting_bounds(body, nullptr)});
  PieceSet pieces;
  pieces.place(body, *compound, whole);
  for (const Proxy& piece : pieces.all()) visit(piece);
}

// [shapes.drop]
bool has_one_way(const World& world, const Body& body) {
  const std::span<const Collider> colliders = colliders_of(world, body);
  return std::any_of(colliders.begin(), colliders.end(),
                     [](const Collider& collider) { return collider.one_way; });
}

// [shapes.drop] The manifold with the one-way piece that the body is nearest to standing on.
std::optional<Manifold> one_way_under(const World& world, const Body& body) {
  std::optional<Manifold> nearest;
  const auto consider = [&](const Proxy& platform, const Proxy& own) {
    if (!is_one_way(platform) || platform.body->sensor || own.body->sensor ||
        !overlap(platform.bounds, own.bounds) || !stages::can_meet(*platform.body, *own.body)) {
      return;
    }
    const Manifold manifold = collide(platform.moving.start, own.moving.start);
    if (manifold.points.empty() || manifold.separation > stages::contact_margin ||
        !is_solid(platform, own, manifold.separation, manifold.normal)) {
      return;
    }
    if (!nearest || manifold.separation < nearest->separation) nearest = manifold;
  };
  const Bounds bounds = resting_bounds(body, find_compound(world, body));
  for (const Body& other : all_bodies(world)) {
    if (other.id == body.id || !has_one_way(world, other) ||
        !overlap(bounds, resting_bounds(other, find_compound(world, other)))) {
      continue;
    }
    each_resting_proxy(world, other, [&](const Proxy& platform) {
      if (!overlap(platform.bounds, bounds)) return;
      each_resting_proxy(world, body, [&](const Proxy& own) { consider(platform, own); });
    });
  }
  return nearest;
}

// [joints.explode] Empty if the explosion does not reach the body.
std::optional<Load> blast_on(const World& world, const Body& body, const Explosion& explosion) {
  const Placed blast{Shape::circle(explosion.radius), explosion.centre};
  const Bounds region = grown({blast.centre, blast.centre}, blast.shape.half);
  if (!is_dynamic(body) || !overlap(region, loose_bounds(body))) return std::nullopt;
  std::optional<Manifold> nearest;
  Vec2 centre;
  each_resting_proxy(world, body, [&](const Proxy& own) {
    if (own.body->sensor || (own.body->layer & explosion.mask) == 0) return;
    centre = own.moving.start.centre;
    const Manifold manifold = collide(own.moving.start, blast);
    if (manifold.separation < (nearest ? nearest->separation : 0)) nearest = manifold;
  });
  if (!nearest) return std::nullopt;

  const int64_t distance = nearest->separation + explosion.radius;
  const Q20 fraction = ratio(std::max<int64_t>(distance, 0), explosion.radius);
  const int64_t size =
      explosion.impulse + scale(explosion.edge_impulse - explosion.impulse, fraction);
  // From inside a body it pushes through the centre of mass.
  const Direction direction = distance > 0 ? -nearest->normal : normalise(centre - blast.centre);
  const Vec2 offset = distance > 0 ? nearest_point(*nearest).on_a - centre : Vec2{};
  const auto part = [size](Q20 of_direction) {
    return std::clamp(scale(size, of_direction), -limits::force, limits::force);
  };
  return Load{{part(direction.x), part(direction.y)},
              {clamp_to(offset.x, limits::lever), clamp_to(offset.y, limits::lever)}};
}

}  // namespace

// [shapes.drop]
Refusal drop_through(World& world, BodyId id) {
  if (Refusal refusal = check_revision(world, "dropping through a platform")) return refusal;
  const Body* found = find_body(world, id);
  if (found == nullptr) return no_such_body(id);
  Body body = *found;
  const std::optional<Manifold> under =
      is_dynamic(body) ? one_way_under(world, body) : std::nullopt;
  if (!under) return replace_motion(world, body);
  body.position =
      body.position - along(under->normal, under->separation + one_way_margin + pixel / 4);
  // [character.commands] Without its floor's velocity, it would land again on a lift that descends.
  Character* character = find_key(world.characters, id);
  if (character == nullptr) return replace_body(world, body);
  body.velocity = limit_speed(body.velocity + character->floor_velocity, body.max_speed);
  if (Refusal refusal = replace_body(world, body)) return refusal;
  character->floor = {};
  character->floor_velocity = {};
  return std::nullopt;
}

// [joints.explode]
Refusal explode(World& world, const Explosion& explosion) {
  if (Refusal refusal = check_revision(world, "an explosion")) return refusal;
  RangeCheck check;
  check.within("centre", explosion.centre, limits::position);
  check.between("radius", explosion.radius, 1, limits::static_half_size);
  check.within("impulse", explosion.impulse, limits::force);
  check.within("edge_impulse", explosion.edge_impulse, limits::force);
  if (Refusal refusal = check.refusal()) return refusal;

  std::vector<BodyId> reached;
  for (const Body& sleeper : world.sleepers.all()) {
    if (blast_on(world, sleeper, explosion)) reached.push_back(sleeper.id);
  }
  wake(world, reached);
  for (Body& body : world.awake) {
    const std::optional<Load> load = blast_on(world, body, explosion);
    if (load && !apply_impulse(body, *load, world)) body.idle = 0;
  }
  return std::nullopt;
}

}  // namespace actionnet
