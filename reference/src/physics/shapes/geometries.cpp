// [shapes.geometry] The world's list of geometries, and the commands that change it.

#include <algorithm>
#include <string>

#include "actionnet/internal/base/sorted.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"

namespace actionnet {
namespace {

constexpr size_t most_geometries = UINT16_MAX;

bool is_in_use(const World& world, const Shape& shape) {
  const auto has_it = [&](std::span<const Body> bodies) {
    return std::any_of(bodies.begin(), bodies.end(),
                       [&](const Body& body) { return body.shape == shape; });
  };
  return has_it(world.awake) || has_it(world.sleepers.all()) || has_it(world.statics.all());
}

// Runs `change(shape)` with the colliders in the list. If it fails, the list is as it was.
Refusal with_geometry(World& world, std::span<const Collider> colliders, auto change) {
  const size_t count = world.geometries.all().size();
  const Result<Shape> shape = add_geometry(world, colliders, false);
  if (!shape) return shape.error();
  Refusal refusal = change(*shape);
  if (refusal && world.geometries.all().size() > count) release_geometry(world, *shape);
  return refusal;
}

}  // namespace

std::span<const Collider> Geometry::colliders() const { return compound->colliders; }

bool operator==(const Geometry& x, const Geometry& y) {
  return x.number == y.number && x.kept == y.kept &&
         (x.compound == y.compound || x.compound->colliders == y.compound->colliders);
}

const Geometry* find_geometry(std::span<const Geometry> geometries, const Shape& shape) {
  return shape.kind == ShapeKind::compound ? find_key(geometries, shape.geometry) : nullptr;
}

std::span<const Collider> colliders_of(const World& world, const Body& body) {
  const Compound* compound = find_compound(world, body);
  return compound != nullptr ? compound->colliders : std::span<const Collider>{};
}

Result<Shape> add_geometry(World& world, std::span<const Collider> colliders, bool kept) {
  if (Refusal refusal = check_revision(world, "a collider")) return *refusal;
  const std::span<const Geometry> all = world.geometries.all();
  const uint32_t digest = digest_of(colliders);
  for (const Geometry& one : all) {
    if (one.compound->digest != digest ||
        !std::equal(colliders.begin(), colliders.end(), one.colliders().begin(),
                    one.colliders().end())) {
      continue;
    }
    const uint16_t number = one.number;
    if (kept && !one.kept) place_of_key(world.geometries.edit(), number)->kept = true;
    return shapes::Compound{number}.shape();
  }
  const Result<std::shared_ptr<const Compound>> compound = make_compound(colliders);
  if (!compound) return compound.error();
  if (all.size() == most_geometries) {
    return Error{ErrorCode::too_many_bodies, "a world holds at most " +
                                                 std::to_string(most_geometries) +
                                                 " different lists of colliders"};
  }
  // The numbers count from 1, so the first gap is where a number exceeds its place.
  const auto gap = std::partition_point(all.begin(), all.end(), [&](const Geometry& one) {
    return one.number == &one - all.data() + 1;
  });
  const auto number = static_cast<uint16_t>(gap - all.begin() + 1);
  std::vector<Geometry>& list = world.geometries.edit();
  list.insert(list.begin() + (number - 1), {number, kept, *compound});
  return shapes::Compound{number}.shape();
}

void release_geometry(World& world, const Shape& shape) {
  if (shape.kind != ShapeKind::compound) return;
  const std::span<const Geometry> all = world.geometries.all();
  if (place_of_key(all, shape.geometry)->kept || is_in_use(world, shape)) return;
  std::vector<Geometry>& list = world.geometries.edit();
  list.erase(place_of_key(list, shape.geometry));
}

// [shapes.commands]
Result<BodyId> add_body(World& world, Body body, std::span<const Collider> colliders) {
  const BodyId id = world.next_id;
  const Refusal refusal = with_geometry(world, colliders, [&](const Shape& shape) {
    body.shape = shape;
    const Result<BodyId> added = add_body(world, body);
    return added ? Refusal{} : added.error();
  });
  if (refusal) return *refusal;
  return id;
}

// [shapes.commands]
Refusal replace_colliders(World& world, BodyId id, std::span<const Collider> colliders) {
  const Body* found = find_body(world, id);
  if (found == nullptr) return no_such_body(id);
  Body body = *found;
  return with_geometry(world, colliders, [&](const Shape& shape) {
    body.shape = shape;
    return replace_body(world, body);
  });
}

}  // namespace actionnet
