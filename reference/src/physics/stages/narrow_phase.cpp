// [physics.contacts] The narrow phase: which pairs become contacts, their warm starting from the
// last tick's impulses, and in what order they are solved.

#include <algorithm>
#include <bit>
#include <numeric>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// Whether the shapes are apart, and might meet in this tick.
bool needs_sweep(const Actor& a, const Actor& b, const Manifold& at_start, bool touched) {
  const int32_t separation = at_start.separation;
  const bool touching = separation < 0 || (touched && separation <= release_gap);
  ACTIONNET_TRACE(note("physics.contacts", "m.separation touching c", separation, touching,
                       closing_bound(a.moving, b.moving, at_start.normal)));
  if (touching) return false;
  // The 4 cover the difference in rounding between a path and the velocity that it came from.
  const int64_t closing = closing_bound(a.moving, b.moving, at_start.normal);
  return closing > 0 && closing + 4 > separation;
}

// [physics.start-gaps] How far a point closes by `time`, at the given velocities.
int64_t closed_by(const Contact& contact, size_t point, const Motion& a, const Motion& b, Q20 time,
                  int32_t tick_rate) {
  return div_nearest(scale(-opening_speed(contact.constraint, point, a, b), time), tick_rate);
}

// [physics.contacts]
void add_contact(ActorPair& pair, const CachedContact* cached, Scene& scene) {
  const Actor& a = scene.actors[pair.a];
  const Actor& b = scene.actors[pair.b];
  ACTIONNET_TRACE(about(pair.ids));
  Manifold manifold = collide(a.moving.start, b.moving.start);
  pair.gap = {manifold.normal, manifold.separation};
  Q20 time{};
  if (needs_sweep(a, b, manifold, cached != nullptr)) {
    const std::optional<SweepHit> hit = sweep(a.moving, b.moving, touch_rule(a, b), manifold);
    if (!hit) return;
    time = hit->time;
    manifold = hit->manifold;
  }
  if (manifold.points.empty()) return;
  if (time == Q20{} && nearest_point(manifold).gap > contact_margin) return;
  scene.contacts.push_back({pair, cached, time, manifold});
}

// [physics.start-gaps] Builds the rows where the manifold was taken, and runs its gaps back along
// them.
void constrain(Contact& contact, const Actor& a, const Actor& b, int32_t tick_rate) {
  const auto side = [&](const Actor& actor) {
    const Vec2 moved = path_until(actor.moving.path, contact.time).move;
    return Side{*actor.body, actor.body->position + moved, actor.moving.radius};
  };
  contact.constraint = make_constraint(side(a), side(b), contact.manifold);  // [physics.rows]
  ACTIONNET_TRACE(note_rows(contact, a, b));
  if (contact.time == Q20{}) return;
  for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
    int32_t& gap = contact.manifold.points[i].gap;
    const int64_t closed = closed_by(contact, i, a.mean, b.mean, contact.time, tick_rate);
    gap = narrow(std::max<int64_t>(gap + closed, 0));
    ACTIONNET_TRACE(note_point("physics.start-gaps", i, "closed gap", closed, gap));
  }
}

// [physics.first-strike]
void note_strikes(const Contact& contact, Scene& scene) {
  Actor& a = scene.a(contact);
  Actor& b = scene.b(contact);
  for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
    const int32_t gap = std::max(contact.manifold.points[i].gap, 0);
    const int64_t closed =
        closed_by(contact, i, a.start, b.start, end_of_tick, scene.settings.tick_rate);
    ACTIONNET_TRACE(note_point("physics.first-strike", i, "g c", gap, closed));
    if (closed - gap <= contact_margin) continue;
    if (is_dynamic(*a.body)) a.first_strike = std::min(a.first_strike, ratio(gap, closed));
    b.first_strike = std::min(b.first_strike, ratio(gap, closed));
  }
}

// [physics.first-strike]
bool comes_too_late(const Contact& contact, Scene& scene) {
  const Actor& a = scene.a(contact);
  const Actor& b = scene.b(contact);
  const Q20 strike = std::min(a.first_strike, b.first_strike);
  if (strike >= contact.time) return false;
  for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
    const int64_t closed = closed_by(contact, i, a.mean, b.mean, strike, scene.settings.tick_rate);
    ACTIONNET_TRACE(about(contact.pair.ids);
                    note_point("physics.first-strike", i, "s gap closed", strike,
                               contact.manifold.points[i].gap, closed));
    if (contact.manifold.points[i].gap - closed <= contact_margin) return false;
  }
  return true;
}

// [physics.cache]
void recall_impulses(Contact& contact) {
  if (contact.cached == nullptr) return;
  const CachedContact& cached = *contact.cached;
  for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
    for (const CachedPoint& point : cached.points) {
      if (point.feature == contact.manifold.points[i].feature) contact.impulses[i] = point.impulse;
    }
  }
  contact.loaded = contact.impulses != PerPoint{};
  if (contact.loaded) contact.friction = cached.friction;
}

// [physics.solve-order] Contacts of one colour share no dynamic body, so a port may solve them side
// by side. Anchored ones come last, so that a wall has the last word.
void order_contacts(Scene& scene) {
  uint32_t last_colour = colour_count;
  for (Contact& contact : scene.contacts) {
    Actor& a = scene.a(contact);
    Actor& b = scene.b(contact);
    if (!is_dynamic(*a.body)) {
      contact.colour = colour_count + 1 + b.anchors++;
      last_colour = std::max(last_colour, contact.colour);
      continue;
    }
    contact.colour = static_cast<uint32_t>(std::countr_one(a.colours | b.colours));
    if (contact.colour == colour_count) continue;
    a.colours |= 1U << contact.colour;
    b.colours |= 1U << contact.colour;
  }
  scene.starts.assign(last_colour + 1, 0);
  for (const Contact& contact : scene.contacts) ++scene.starts[contact.colour];
  std::exclusive_scan(scene.starts.begin(), scene.starts.end(), scene.starts.begin(), uint32_t{0});
  scene.order.resize(scene.contacts.size());
  for (uint32_t i = 0; i < scene.contacts.size(); ++i) {
    scene.order[scene.starts[scene.contacts[i].colour]++] = i;
  }
  scene.reverse_order = scene.order;
  std::reverse(
      scene.reverse_order.begin(),
      std::partition_point(scene.reverse_order.begin(), scene.reverse_order.end(),
                           [&](uint32_t x) { return scene.contacts[x].colour <= colour_count; }));
}

}  // namespace

SweepRule touch_rule(const Actor& a, const Actor& b) {
  const int32_t swing = swing_of(a.moving) + swing_of(b.moving);
  return {.target_depth = 8,
          .min_advance = std::clamp(swing / 64, 4, depth_limit(*a.body, *b.body) / 4),
          .limit = 4};
}

void find_contacts(const World& world, Scene& scene) {
  ACTIONNET_TRACE(stage(3));
  scene.contacts.clear();
  auto cached = world.contacts.begin();
  for (ActorPair& pair : scene.pairs) {
    if (scene.actors[pair.a].body->sensor) continue;
    while (cached != world.contacts.end() && cached->pair < pair.ids) ++cached;
    const bool is_cached = cached != world.contacts.end() && cached->pair == pair.ids;
    add_contact(pair, is_cached ? &*cached : nullptr, scene);
  }
  ACTIONNET_TRACE(note_times(scene));
  smooth_seams(scene);  // [physics.seams]
  for (Contact& contact : scene.contacts) {
    constrain(contact, scene.a(contact), scene.b(contact), scene.settings.tick_rate);
    note_strikes(contact, scene);  // [physics.first-strike]
  }
  ACTIONNET_TRACE(note_movers(scene, "physics.first-strike", "first_impact", &Actor::first_strike));
  // [physics.first-strike]
  std::erase_if(scene.contacts,
                [&](const Contact& contact) { return comes_too_late(contact, scene); });
  // [physics.contacts]
  scene.involved.clear();
  for (Contact& contact : scene.contacts) {
    recall_impulses(contact);  // [physics.cache]
    involve(scene.a(contact), scene);
    involve(scene.b(contact), scene);
  }
  order_contacts(scene);  // [physics.solve-order]
  ACTIONNET_TRACE(note_contacts(scene); involve_every_mover(scene));
}

}  // namespace actionnet::stages
