// [shapes.seams] Flush shapes act as one surface. A body that rests on one sinks in a little, or
// would if it fell freely for a tick, and so meets the corner or the side of the next. The face
// that it rests on shows that those are not really exposed.

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "actionnet/internal/physics/shapes/one_way.hpp"
#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::stages {
namespace {

// Faces that are level to within this form one surface. Dynamic bodies sink unequally under loads.
constexpr int32_t fixed_tolerance = pixel / 10;
constexpr int32_t dynamic_tolerance = pixel / 2;
constexpr int32_t flush_faces = q20_one - 256;  // The cosine of 1.3°.

// A contact, seen as one shape (the slider) that moves along another (the surface).
struct SeamView {
  const Contact& contact;
  bool is_surface_a;
  Scene& scene;

  uint32_t surface_index() const { return is_surface_a ? contact.pair.a : contact.pair.b; }
  uint32_t slider_index() const { return is_surface_a ? contact.pair.b : contact.pair.a; }
  const Proxy* slider_piece() const {
    return is_surface_a ? contact.pair.piece_b : contact.pair.piece_a;
  }
  const Actor& surface_actor() const { return scene.actors[surface_index()]; }
  Direction outward() const {
    return is_surface_a ? contact.manifold.normal : -contact.manifold.normal;
  }
  // Both at the start of the tick.
  Convex shape(bool of_surface) const {
    const Proxy a = scene.proxy_a(contact.pair);
    const Proxy b = scene.proxy_b(contact.pair);
    return of_surface == is_surface_a ? convex_of(cropped(a.moving.start, b.moving.start.centre))
                                      : convex_of(b.moving.start);
  }
};

bool has_face(const Convex& convex, Direction normal) {
  return std::find(convex.normals.begin(), convex.normals.end(), normal) != convex.normals.end();
}

// The face of the surface that the slider is on, if it is on one.
std::optional<HalfPlane> face_under(const SeamView& view) {
  const Convex surface = view.shape(true);
  if (surface.normals.empty()) return std::nullopt;
  const size_t face = face_toward(surface, view.outward());
  const Direction normal = surface.normals[face];
  const bool lies_flat = view.contact.manifold.points.size() == 2 &&
                         project(raw(normal), view.outward()) >= nearly_parallel;
  if (normal != view.outward() && !lies_flat) return std::nullopt;
  return HalfPlane{surface.vertices[face] + along(normal, surface.rounding), normal};
}

// Whether the solver can move one of the two surfaces against the other.
bool is_loose(const SeamView& tested, const SeamView& cover) {
  const Actor& own = tested.surface_actor();
  const Actor& other = cover.surface_actor();
  return &own != &other && (is_dynamic(*own.body) || is_dynamic(*other.body));
}

// How far the contact's surface may reach past the face, and still be behind it for the whole tick.
int64_t allowance_of(const SeamView& tested, const SeamView& cover, Direction normal) {
  const Actor& own = tested.surface_actor();
  const Actor& other = cover.surface_actor();
  if (&own == &other) return fixed_tolerance;
  const int32_t tolerance = is_loose(tested, cover) ? dynamic_tolerance : fixed_tolerance;
  const int64_t rise =
      std::max<int64_t>(project(own.start.linear - other.start.linear, normal), 0) +
      std::abs(own.start.rim);
  return tolerance - div_trunc(rise, tested.scene.settings.tick_rate);
}

// What a covering face does to a contact.
struct Verdict {
  bool is_hidden = false;            // All of its surface is behind the face.
  std::optional<Manifold> replaced;  // Or else it should use another face of its surface.
};

// The slider has met a corner, or a hidden face, of a shape that rises from the covering face: the
// foot of a ramp. It should meet the face that rises.
std::optional<Manifold> on_exposed_face(const SeamView& tested, const Convex& surface,
                                        const HalfPlane& cover, int64_t allowance) {
  const auto is_behind = [&](Vec2 point) {
    return project(point - cover.point, cover.normal) <= allowance;
  };
  const Manifold& manifold = tested.contact.manifold;
  const Vec2 moved = path_until(tested.surface_actor().moving.path, tested.contact.time).move;
  for (const ManifoldPoint& point : manifold.points) {
    const Vec2 offset = tested.is_surface_a ? Vec2{} : along(manifold.normal, point.gap);
    if (!is_behind(point.on_a + offset - moved)) return std::nullopt;
  }
  const Convex slider = tested.shape(false);
  std::optional<Manifold> best;
  for (size_t face = 0; face < surface.normals.size(); ++face) {
    const Direction normal = surface.normals[face];
    const Vec2 outward = along(normal, surface.rounding);
    if (is_behind(surface.vertices[face] + outward) && is_behind(surface.end_of(face) + outward)) {
      continue;
    }
    if (normal == tested.outward()) return std::nullopt;
    const Manifold on_face =
        ConvexPhysics::collide(HalfPlane{surface.vertices[face] + outward, normal}, slider);
    if (!best || on_face.separation > best->separation) best = on_face;
  }
  if (!best || best->separation < std::min(manifold.separation, 0) - contact_margin) {
    return std::nullopt;
  }
  return tested.is_surface_a ? *best : flipped(*best);
}

Verdict judge(const SeamView& tested, const SeamView& cover) {
  const std::optional<HalfPlane> face = face_under(cover);
  if (!face) return {};
  const Convex surface = tested.shape(true);
  const Direction outward = tested.outward();
  if (project(raw(outward), face->normal) >= nearly_parallel &&
      (has_face(surface, outward) || has_face(tested.shape(false), -outward))) {
    return {};
  }
  // In a pile, a contact that is hidden in one tick and not in the next would keep all of it awake.
  // So between loose bodies only a sharp corner and a flat face that is truly flush are hidden.
  const bool is_loose_pair = is_loose(tested, cover);
  if (is_loose_pair && surface.rounding > 0) return {};
  const int64_t allowance = allowance_of(tested, cover, face->normal);
  if (height_of(surface, face->point, face->normal) <= allowance) {
    const Direction top =
        surface.normals.empty() ? Direction{} : surface.normals[face_toward(surface, face->normal)];
    return {!is_loose_pair || project(raw(top), face->normal) >= flush_faces};
  }
  if (is_loose_pair) return {};
  return {false, on_exposed_face(tested, surface, *face, allowance)};
}

// Returns whether the verdict changed the contact.
bool carry_out(const Verdict& verdict, Contact& contact) {
  if (verdict.is_hidden) contact.active = false;
  if (verdict.replaced) {
    contact.manifold = *verdict.replaced;
    contact.time = Q20{};
  }
  return verdict.is_hidden || verdict.replaced;
}

// The contacts of each mover, in pair order. Those of mover i end at `starts[i]`.
void index_contacts(Scene& scene) {
  const auto each_end = [&](auto visit) {
    for (uint32_t i = 0; i < scene.contacts.size(); ++i) {
      const ActorPair& pair = scene.contacts[i].pair;
      if (is_dynamic(*scene.actors[pair.a].body)) visit(pair.a - scene.first_mover, i);
      visit(pair.b - scene.first_mover, i);
    }
  };
  scene.starts.assign(scene.mover_count, 0);
  each_end([&](size_t mover, uint32_t /*contact*/) { ++scene.starts[mover]; });
  std::exclusive_scan(scene.starts.begin(), scene.starts.end(), scene.starts.begin(), uint32_t{0});
  scene.contacts_by_mover.resize(2 * scene.contacts.size());
  each_end([&](size_t mover, uint32_t i) { scene.contacts_by_mover[scene.starts[mover]++] = i; });
}

std::span<const uint32_t> contacts_of(uint32_t actor, const Scene& scene) {
  const size_t mover = actor - scene.first_mover;
  const uint32_t first = mover == 0 ? 0 : scene.starts[mover - 1];
  return std::span(scene.contacts_by_mover).subspan(first, scene.starts[mover] - first);
}

bool has_lasted(const Contact& contact) {
  if (contact.cached == nullptr) return false;
  const uint16_t feature = nearest_point(contact.manifold).feature;
  return std::any_of(contact.cached->points.begin(), contact.cached->points.end(),
                     [feature](const CachedPoint& point) { return point.feature == feature; });
}

// Tries the other contacts of the same slider. If the slider is not dynamic, they are only those
// with the same surface body.
bool cover_by_contacts(Contact& contact, bool is_surface_a, Scene& scene) {
  const SeamView tested{contact, is_surface_a, scene};
  // A contact with a dynamic surface that has lasted from the last tick is a real one.
  if (is_dynamic(*tested.surface_actor().body) && has_lasted(contact)) return false;
  const bool is_slider_dynamic = is_dynamic(*scene.actors[tested.slider_index()].body);
  for (const uint32_t index :
       contacts_of(is_slider_dynamic ? tested.slider_index() : tested.surface_index(), scene)) {
    const Contact& other = scene.contacts[index];
    const SeamView cover{other, other.pair.b == tested.slider_index(), scene};
    if (&other == &contact || !other.active || cover.slider_index() != tested.slider_index() ||
        cover.slider_piece() != tested.slider_piece()) {
      continue;
    }
    if (carry_out(judge(tested, cover), contact)) return true;
  }
  return false;
}

// For when rounding let the body skim the covering shape without a contact.
void cover_by_pairs(Contact& contact, Scene& scene) {
  const Proxy slider = scene.proxy_b(contact.pair);
  for (const ActorPair& pair : pairs_of(contact.pair.ids.b, scene)) {
    const Proxy surface = scene.proxy_a(pair);
    if (pair.ids == contact.pair.ids || pair.piece_b != contact.pair.piece_b ||
        is_dynamic(*surface.body) || surface.body->sensor ||
        scene.actors[pair.a].start != scene.a(contact).start ||
        is_passing(surface, scene.b(contact), scene)) {
      continue;
    }
    const Contact skimmed{
        pair, nullptr, contact.time,
        collide(placed_at(surface.moving, contact.time), placed_at(slider.moving, contact.time))};
    const Manifold& manifold = skimmed.manifold;
    if (manifold.points.empty() ||
        manifold.separation > contact.manifold.separation + fixed_tolerance ||
        !is_solid(surface, slider, pair.gap->separation, manifold.normal)) {
      continue;
    }
    const Verdict verdict = judge({contact, true, scene}, {skimmed, true, scene});
    if (verdict.is_hidden) {
      contact.manifold = manifold;
      return;
    }
    if (carry_out(verdict, contact)) return;
  }
}

}  // namespace

void smooth_flush_seams(Scene& scene) {
  index_contacts(scene);
  for (Contact& contact : scene.contacts) contact.active = true;
  for (Contact& contact : scene.contacts) {
    if (cover_by_contacts(contact, true, scene) || cover_by_contacts(contact, false, scene)) {
      continue;
    }
    if (contact.time != Q20{} && !is_dynamic(*scene.a(contact).body)) {
      cover_by_pairs(contact, scene);
    }
  }
  std::erase_if(scene.contacts, [](const Contact& contact) { return !contact.active; });
}

}  // namespace actionnet::stages
