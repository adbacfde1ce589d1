// [physics.contacts] The narrow phase: which pairs become contacts, their warm starting from the
// last tick's impulses, and in what order they are solved.

#include <algorithm>
#include <bit>
#include <numeric>

#include "actionnet/internal/physics/shapes/one_way.hpp"
#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// Whether the shapes are apart, and might meet in this tick.
bool needs_sweep(const Proxy& a, const Proxy& b, const Manifold& at_start, bool touched) {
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

// [shapes.one-way] What is still rising through the top has not landed.
bool passes_one_way(const Contact& contact, const Proxy& a, const Proxy& b) {
  if (!is_one_way(a) && !is_one_way(b)) return false;
  const Direction normal = contact.manifold.normal;
  const int32_t separation = contact.pair.gap->separation;
  return !is_solid(a, b, separation, normal) || (contact.cached == nullptr && separation < 0 &&
                                                 closing_bound(a.moving, b.moving, normal) < 0);
}

// [physics.contacts]
void add_contact(ActorPair& pair, const CachedContact* cached, Scene& scene) {
  const Proxy a = scene.proxy_a(pair);
  const Proxy b = scene.proxy_b(pair);
  ACTIONNET_TRACE(about(pair.ids));
  Manifold manifold = collide(a.moving.start, b.moving.start);
  pair.gap = {manifold.normal, manifold.separation};
  Q20 time{};
  if (needs_sweep(a, b, manifold, cached != nullptr)) {
    const std::optional<SweepHit> hit =
        sweep(a.moving, b.moving, touch_rule(pair, scene), manifold);
    if (!hit) return;
    time = hit->time;
    manifold = hit->manifold;
  }
  if (manifold.points.empty()) return;
  if (time == Q20{} && nearest_point(manifold).gap > contact_margin) return;
  scene.contacts.push_back({pair, cached, time, manifold});
  if (passes_one_way(scene.contacts.back(), a, b)) scene.contacts.pop_back();  // [shapes.one-way]
}

// [physics.start-gaps] Builds the rows where the manifold was taken, and runs its gaps back along
// them.
void constrain(Contact& contact, const Actor& a, const Actor& b, const Settings& settings) {
  const int32_t tick_rate = settings.tick_rate;
  const auto side = [&](const Actor& actor, const Proxy* piece) {
    const Vec2 moved = path_until(actor.moving.path, contact.time).move;
    const Proxy& proxy = piece != nullptr ? *piece : actor;
    return Side{*proxy.body, actor.moving.start.centre + moved, actor.moving.radius,
                actor.turn_factor, proxy.piece()};
  };
  // [physics.rows]
  contact.constraint = make_constraint(side(a, contact.pair.piece_a), side(b, contact.pair.piece_b),
                                       contact.manifold, settings.solver);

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

// [shapes.cache] A point that rolls from one feature to the next still bears the same load.
void recall_more_impulses(Contact& contact) {
  if (contact.cached == nullptr) return;
  const CachedContact& cached = *contact.cached;
  if (!contact.loaded) {
    int32_t sum = 0;
    for (const CachedPoint& point : cached.points) sum += point.impulse;
    const Manifold& manifold = contact.manifold;
    contact.impulses[static_cast<size_t>(&nearest_point(manifold) - manifold.points.begin())] =
        std::min(sum, limits::contact_impulse);
    contact.loaded = sum > 0;
  }
  if (!contact.loaded) return;
  contact.friction = cached.friction;
  if (contact.constraint.rolling_resistance != Q20{}) contact.rolling = cached.rolling;
}

// [shapes.tick] Between finding the contacts and making their rows.
void refine_contacts(const World& world, Scene& scene) {
  // [shapes.passing]
  std::erase_if(scene.contacts, [&](const Contact& contact) {
    return is_passing(scene.proxy_a(contact.pair), scene.b(contact), scene);
  });

  find_exits(scene);
  smooth_flush_seams(scene);
  if (!world.characters.empty()) close_skins(scene);  // [character.contacts]
  find_joints(world, scene);                          // [joints.active]
  stiffen(scene);
  update_joint_rows(scene);  // [joints.substeps]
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

SweepRule touch_rule(const ActorPair& pair, const Scene& scene) {
  const Proxy a = scene.proxy_a(pair);
  const Proxy b = scene.proxy_b(pair);
  const int32_t swing = swing_of(a.moving) + swing_of(b.moving);
  return {.target_depth = 8,
          .min_advance = std::clamp(swing / 64, 4, depth_limit(pair, scene) / 4),
          .limit = 4};
}

void find_contacts(const World& world, Scene& scene) {
  ACTIONNET_TRACE(stage(3));
  scene.contacts.clear();
  auto cached = world.contacts.begin();
  for (ActorPair& pair : scene.pairs) {
    if (scene.proxy_a(pair).body->sensor) continue;
    while (cached != world.contacts.end() && cached->pair < pair.ids) ++cached;
    const bool is_cached = cached != world.contacts.end() && cached->pair == pair.ids;
    add_contact(pair, is_cached ? &*cached : nullptr, scene);
  }
  ACTIONNET_TRACE(note_times(scene));
  scene.joints.clear();
  scene.joint_order.clear();
  if (scene.is_first_revision()) {
    smooth_seams(scene);  // [physics.seams]
  } else {
    refine_contacts(world, scene);  // [shapes.tick]
  }
  for (Contact& contact : scene.contacts) {
    constrain(contact, scene.a(contact), scene.b(contact), scene.settings);
    note_strikes(contact, scene);  // [physics.first-strike]
  }
  ACTIONNET_TRACE(note_movers(scene, "physics.first-strike", "first_impact", &Actor::first_strike));
  // [physics.first-strike]
  std::erase_if(scene.contacts,
                [&](const Contact& contact) { return comes_too_late(contact, scene); });
  // [physics.contacts]
  scene.involved.clear();
  for (Contact& contact : scene.contacts) {
    recall_impulses(contact);                                       // [physics.cache]
    if (!scene.is_first_revision()) recall_more_impulses(contact);  // [shapes.cache]
    involve(scene.a(contact), scene);
    involve(scene.b(contact), scene);
  }
  // [joints.active]
  for (const ActiveJoint& joint : scene.joints) {
    involve(scene.actors[joint.a], scene);
    involve(scene.actors[joint.b], scene);
  }

  order_contacts(scene);  // [physics.solve-order]
  ACTIONNET_TRACE(note_contacts(scene); involve_every_mover(scene));
}

}  // namespace actionnet::stages
