// [shapes.exit] A body that is deep in tiles must leave the solid that they make together. Each
// tile alone would push it into the next.

#include <algorithm>

#include "actionnet/internal/physics/shapes/one_way.hpp"
#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::stages {
namespace {

constexpr size_t most_directions = 16;
constexpr int64_t farthest_exit = 1 << 24;
// A shallower overlap, as with the floor that a body stands on, does not block the way out.
constexpr int32_t blocking_depth = pixel / 2;
constexpr int32_t surface_tolerance = pixel / 10;

// One direction in which the body might leave, and how far it is known to have to go.
struct Way {
  Direction direction;
  int64_t distance = 0;
};

// The solid is all that is not dynamic and moves as its first part does.
bool is_in_solid(const Proxy& proxy, const Body& first) {
  const Body& body = *proxy.body;
  return !is_dynamic(body) && !body.sensor && !is_one_way(proxy) &&
         body.velocity == first.velocity && body.spin == first.spin;
}

// The distance at which the body has passed all that blocks it at the way's present distance.
int64_t next_distance(const Actor& actor, const Body& first, const Way& way, Scene& scene) {
  const Vec2 shift = along(way.direction, way.distance);
  int64_t distance = way.distance;
  each_proxy(actor, [&](const Proxy& own) {
    if (own.body->sensor) return;
    Placed moved = own.moving.start;
    moved.centre = moved.centre + shift;
    const Convex shape = convex_of(moved);
    const int64_t trailing = height_of(shape, moved.centre, -way.direction);
    each_proxy_near(bounds_of(shape), scene, [&](const Actor& /*whole*/, const Proxy& other) {
      if (!is_in_solid(other, first) || !can_collide(other, own, scene) ||
          collide(other.moving.start, moved).separation >= -blocking_depth) {
        return;
      }
      const Convex blocker = convex_of(cropped(other.moving.start, moved.centre));
      distance = std::max(
          distance, way.distance + height_of(blocker, moved.centre, way.direction) + trailing);
    });
  });
  return distance;
}

// The normal of the deepest contact, and then the faces of all that the body overlaps.
ShortList<Way, most_directions> ways_of(std::span<const Contact> contacts, const Contact& deepest,
                                        Scene& scene) {
  ShortList<Way, most_directions> ways{Way{deepest.manifold.normal}};
  for (const Contact& contact : contacts) {
    const Proxy other = scene.proxy_a(contact.pair);
    if (contact.pair.gap->separation >= 0 || !is_in_solid(other, *scene.a(deepest).body)) continue;
    const Vec2 centre = scene.b(contact).moving.start.centre;
    for (const Direction normal : convex_of(cropped(other.moving.start, centre)).normals) {
      const auto is_same = [&](const Way& way) { return way.direction == normal; };
      if (ways.size() < most_directions && std::none_of(ways.begin(), ways.end(), is_same)) {
        ways.push_back({normal});
      }
    }
  }
  return ways;
}

// The shortest way that is clear. Extending only the shortest so far finds it with the least work.
std::optional<Way> shortest_way(std::span<const Contact> contacts, const Contact& deepest,
                                Scene& scene) {
  ShortList<Way, most_directions> ways = ways_of(contacts, deepest, scene);
  for (;;) {
    Way& way = *std::min_element(ways.begin(), ways.end(), [](const Way& x, const Way& y) {
      return x.distance < y.distance;
    });
    if (way.distance > farthest_exit) return std::nullopt;
    const int64_t next = next_distance(scene.b(deepest), *scene.a(deepest).body, way, scene);
    if (next == way.distance) return next > 0 ? std::optional(way) : std::nullopt;
    way.distance = next;
  }
}

// The plane of the solid's surface: the body's trailing point, moved the whole way.
HalfPlane surface_of(const Actor& actor, const Way& way) {
  const Vec2 centre = actor.moving.start.centre;
  const int64_t trailing = height_of(actor, centre, centre, -way.direction);
  return {centre + along(way.direction, way.distance - trailing), way.direction};
}

// The surface of the solid where it is nearest to the body's centre, unless the centre is inside.
std::optional<HalfPlane> nearest_surface(std::span<const Contact> contacts, const Contact& deepest,
                                         Scene& scene) {
  const Vec2 centre = scene.b(deepest).moving.start.centre;
  Manifold nearest{.separation = INT32_MAX};
  for (const Contact& contact : contacts) {
    const Proxy other = scene.proxy_a(contact.pair);
    if (contact.pair.gap->separation >= -blocking_depth ||
        !is_in_solid(other, *scene.a(deepest).body)) {
      continue;
    }
    const Manifold manifold =
        ConvexPhysics::collide(convex_of(cropped(other.moving.start, centre)), Convex{{centre}});
    if (manifold.separation < nearest.separation) nearest = manifold;
  }
  if (nearest.separation <= 0 || nearest.separation == INT32_MAX) return std::nullopt;
  return HalfPlane{centre - along(nearest.normal, nearest.separation), nearest.normal};
}

// A body whose centre is in the open stays on that side of the solid, even if it does not fit
// there. Otherwise one that stood up under a low roof would come out on top of it.
std::optional<HalfPlane> exit_surface(std::span<const Contact> contacts, const Contact& deepest,
                                      Scene& scene) {
  const Actor& actor = scene.b(deepest);
  const std::optional<Way> way = shortest_way(contacts, deepest, scene);
  const std::optional<HalfPlane> nearest = nearest_surface(contacts, deepest, scene);
  if (!way) return nearest;
  const HalfPlane surface = surface_of(actor, *way);
  const bool is_far = project(surface.point - actor.moving.start.centre, surface.normal) > 0;
  return is_far && nearest ? nearest : surface;
}

// Each of the body's pieces keeps one contact with the solid, which is with the surface.
void replace_contacts(std::span<Contact> contacts, Scene& scene) {
  for (auto contact = contacts.begin(); contact != contacts.end(); ++contact) {
    const Actor& actor = scene.b(*contact);
    if (!is_behind_exit(scene.proxy_a(contact->pair), actor)) continue;
    contact->active = std::none_of(contacts.begin(), contact, [&](const Contact& earlier) {
      return earlier.is_exit && earlier.pair.piece_b == contact->pair.piece_b;
    });
    contact->is_exit = true;
    contact->time = Q20{};
    contact->manifold = ConvexPhysics::collide(
        actor.exit->surface, convex_of(scene.proxy_b(contact->pair).moving.start));
  }
}

// For the contacts of one body b.
void find_exit(std::span<Contact> contacts, Scene& scene) {
  const Contact* deepest = nullptr;
  for (const Contact& contact : contacts) {
    const int32_t separation = contact.pair.gap->separation;
    if (is_dynamic(*scene.a(contact).body) ||
        !is_tangled(-separation, depth_limit(contact.pair, scene))) {
      continue;
    }
    if (deepest == nullptr || separation < deepest->pair.gap->separation) deepest = &contact;
  }
  if (deepest == nullptr) return;
  const std::optional<HalfPlane> surface = exit_surface(contacts, *deepest, scene);
  if (!surface) return;
  scene.b(*deepest).exit = {*surface, scene.a(*deepest).body};
  replace_contacts(contacts, scene);
}

}  // namespace

bool is_behind_exit(const Proxy& other, const Actor& actor) {
  const HalfPlane& surface = actor.exit->surface;
  return is_in_solid(other, *actor.exit->solid) &&
         height_of(convex_of(cropped(other.moving.start, actor.moving.start.centre)), surface.point,
                   surface.normal) <= surface_tolerance;
}

void find_exits(Scene& scene) {
  std::vector<Contact>& contacts = scene.contacts;
  for (Contact& contact : contacts) contact.active = true;
  for (auto first = contacts.begin(); first != contacts.end();) {
    const auto end = std::find_if(first, contacts.end(), [&](const Contact& contact) {
      return contact.pair.b != first->pair.b;
    });
    find_exit({first, end}, scene);
    first = end;
  }
  std::erase_if(contacts, [](const Contact& contact) { return !contact.active; });
}

}  // namespace actionnet::stages
