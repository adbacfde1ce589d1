// [physics.seams] Flush static boxes act as one surface. A body on one tile sinks in a little, or
// would if it fell freely for a tick, and so meets the next tile's corner or side, which is not
// really exposed.

#include <algorithm>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// Faces that are level to within this form one surface.
constexpr int32_t seam_tolerance = 20;

bool is_face_normal(const Actor& actor, Direction normal) {
  const Direction facing = actor.moving.start.facing;
  const Direction across = perp(facing);
  return is_static(*actor.body) && traits_of(actor.body->shape).is_rectangle &&
         (normal == facing || normal == -facing || normal == across || normal == -across);
}

// [physics.seams] Whether the face of `tile` that has this normal covers the contact.
bool covers(const Actor& tile, Direction normal, const Contact& contact, Scene& scene) {
  if (!is_static(*scene.a(contact).body) || !is_face_normal(tile, normal)) return false;
  const Body& mover = *scene.b(contact).body;
  const bool agrees = is_round(mover.shape)
                          ? contact.manifold.normal == normal
                          : project(raw(contact.manifold.normal), normal) >= nearly_parallel;
  const auto height = [&](const Actor& actor) {
    const Placed part = cropped(actor.moving.start, mover.position);
    return project(part.centre - mover.position, normal) + extent_along(part, normal);
  };
  if (agrees) return false;
  ACTIONNET_TRACE(about(contact.pair.ids);
                  note("physics.seams", "T n a.height T.height", tile.body->id, normal,
                       height(scene.a(contact)), height(tile)));
  return height(scene.a(contact)) <= height(tile) + seam_tolerance;
}

// [physics.seams] For when rounding let the body skim the covering tile without a contact.
void borrow_face(Contact& contact, std::span<const ActorPair> pairs, Scene& scene) {
  for (const ActorPair& pair : pairs) {
    const Actor& tile = scene.actors[pair.a];
    if (pair.a == contact.pair.a || !is_static(*tile.body) || tile.body->sensor) continue;
    ACTIONNET_TRACE(about(contact.pair.ids); note("physics.seams", "T", tile.body->id));
    const Manifold manifold =
        collide(tile.moving.start, placed_at(scene.b(contact).moving, contact.time));
    if (!manifold.points.empty() &&
        manifold.separation <= contact.manifold.separation + seam_tolerance &&
        covers(tile, manifold.normal, contact, scene)) {
      contact.manifold = manifold;
      return;
    }
  }
}

}  // namespace

std::span<const ActorPair> pairs_of(BodyId b, const Scene& scene) {
  const auto [first, end] =
      std::equal_range(scene.pairs.begin(), scene.pairs.end(), ActorPair{{BodyId::none, b}},
                       [](const ActorPair& x, const ActorPair& y) { return x.ids.b < y.ids.b; });
  return {first, end};
}

void smooth_seams(Scene& scene) {
  std::vector<Contact>& contacts = scene.contacts;
  for (Contact& contact : contacts) contact.active = true;
  for (auto first = contacts.begin(); first != contacts.end();) {
    const auto end = std::find_if(first, contacts.end(), [&](const Contact& contact) {
      return contact.pair.b != first->pair.b;
    });
    for (auto tested = first; tested != end; ++tested) {
      tested->active = std::none_of(first, end, [&](const Contact& other) {
        return other.active && covers(scene.a(other), other.manifold.normal, *tested, scene);
      });
    }
    first = end;
  }
  std::erase_if(contacts, [](const Contact& contact) { return !contact.active; });
  for (Contact& contact : contacts) {
    if (is_static(*scene.a(contact).body)) {
      borrow_face(contact, pairs_of(contact.pair.ids.b, scene), scene);
    }
  }
}

}  // namespace actionnet::stages
