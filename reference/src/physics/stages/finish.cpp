// [physics.finish] The last stage: events, the contact cache, and the bodies themselves.

#include <algorithm>
#include <iterator>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// [physics.contact-events]
bool is_touching(const Contact& contact) {
  const int32_t gap = nearest_point(contact.manifold).gap;
  return contact.bounced || contact.pushed || gap < 0 ||
         (contact.cached != nullptr && gap <= release_gap);
}

// [physics.contact-events]
Event begin_event(const Contact& contact, const Actor& a, const Actor& b) {
  const ManifoldPoint& point = nearest_point(contact.manifold);
  const auto index = static_cast<size_t>(&point - contact.manifold.points.begin());
  const int64_t closing = -opening_speed(contact.constraint, index, a.start, b.start);
  return {EventKind::contact_begin, contact.pair.ids, point.on_a, contact.manifold.normal,
          narrow(std::max<int64_t>(closing, 0))};
}

// [physics.contact-events]
void record_contacts(World& world, Scene& scene) {
  scene.next_contacts.clear();
  for (const Contact& contact : scene.contacts) {
    if (!is_touching(contact)) continue;
    CachedContact cached{contact.pair.ids, {}, contact.friction, contact.rolling};
    for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
      cached.points.push_back({contact.manifold.points[i].feature, contact.impulses[i]});
    }
    scene.next_contacts.push_back(cached);
    if (contact.cached == nullptr) {
      scene.events.push_back(begin_event(contact, scene.a(contact), scene.b(contact)));
    }
  }
  auto next = scene.next_contacts.begin();
  for (const CachedContact& old : world.contacts) {
    while (next != scene.next_contacts.end() && next->pair < old.pair) ++next;
    if (next == scene.next_contacts.end() || next->pair != old.pair) {
      scene.events.push_back({EventKind::contact_end, old.pair});
    }
  }
  if (!scene.is_first_revision()) merge_piece_events(world, scene);  // [shapes.events]
  world.contacts.assign(scene.next_contacts.begin(), scene.next_contacts.end());
}

// [physics.sensors] `whole`, cut where it has covered `first`.
std::array<Moving, 2> legs_of(const Moving& whole, const Path& first) {
  const Moving before{whole.start, whole.angle, whole.radius, first};
  return {before,
          Moving{placed_at(before, end_of_tick), turned(whole.angle, first.turn), whole.radius,
                 Path{whole.path.move - first.move, whole.path.turn - first.turn}}};
}

// [physics.sensors] A body that bounced went by way of the point where it did.
bool passes_through(const ActorPair& pair, const Scene& scene) {
  const Proxy sensor = scene.proxy_a(pair);
  const Moving moving = scene.proxy_b(pair).moving;
  const Actor& visitor = scene.actors[pair.b];
  const SweepRule rule = touch_rule(pair, scene);
  if (!visitor.bounced) return sweep(sensor.moving, moving, rule).has_value();
  const Q20 time{q20_one - raw(visitor.bounce_time_left)};
  ACTIONNET_TRACE(note("physics.sensors", "t", time));
  const auto sensor_legs = legs_of(sensor.moving, path_until(sensor.moving.path, time));
  const auto visitor_legs = legs_of(moving, path_until(visitor.free_path, time));
  return sweep(sensor_legs[0], visitor_legs[0], rule) ||
         sweep(sensor_legs[1], visitor_legs[1], rule);
}

// [physics.sensors]
bool is_dormant(const Pair& pair, const World& world) {
  const auto holds_either = [&](std::span<const Body> bodies) {
    return find_in(bodies, pair.a) != nullptr || find_in(bodies, pair.b) != nullptr;
  };
  return holds_either(world.sleepers.all()) && !holds_either(world.awake);
}

// [physics.finish]
void move_body(Body& body, const Actor& actor, Scene& scene) {
  Vec2 position = body.position + actor.moving.path.move;
  // [shapes.finish] It turns about its centre of mass.
  if (actor.mass.centre != Vec2{}) {
    const Placed moved = placed_at(actor.moving, end_of_tick);
    position = moved.centre - rotate(actor.mass.centre, moved.facing);
  }

  body.position = {clamp_to(position.x, limits::position), clamp_to(position.y, limits::position)};
  body.angle = turned(body.angle, actor.moving.path.turn);
  const int32_t idle = std::min(body.idle + 1, ticks_to_sleep(scene.settings));
  body.idle = static_cast<uint8_t>(is_still(actor, scene.settings) ? idle : 0);
  if (!is_dynamic(body)) return;

  const Vec2 velocity =
      limit_speed(actor.is_character ? actor.own_velocity : actor.end.linear, body.max_speed);
  const int32_t spin = actor.end.rim == actor.start.rim
                           ? actor.spin
                           : clamp_to(spin_of(actor, actor.end.rim), max_spin(actor.moving.radius));
  const Q20 drag = drag_rate(body.drag, scene);
  body.velocity = {dragged(velocity.x, drag, 1, scene), dragged(velocity.y, drag, 1, scene)};
  body.spin = dragged(spin, drag_rate(body.angular_drag, scene), 1, scene);
  body.acceleration = {};
  body.rim_acceleration = 0;
}

}  // namespace

void record_overlaps(World& world, Scene& scene) {
  scene.next_overlaps.clear();
  scene.entered.assign(world.overlaps.begin(), world.overlaps.end());
  for (const ActorPair& pair : scene.pairs) {
    const Proxy sensor = scene.proxy_a(pair);
    const Proxy visitor = scene.proxy_b(pair);
    if (!sensor.body->sensor) continue;
    ACTIONNET_TRACE(about(pair.ids));
    const bool is_inside =
        collide(placed_at(sensor.moving, end_of_tick), placed_at(visitor.moving, end_of_tick))
            .separation < 0;
    ACTIONNET_TRACE(note("physics.sensors", "inside", is_inside));
    // [shapes.events] The pairs of two colliders' pieces follow one another.
    const Pair ids = colliders_of(pair.ids);
    const auto ends_with_it = [&](const std::vector<Pair>& list) {
      return !list.empty() && list.back() == ids;
    };

    if (is_inside && !ends_with_it(scene.next_overlaps)) scene.next_overlaps.push_back(ids);
    if (std::binary_search(world.overlaps.begin(), world.overlaps.end(), ids)) continue;
    if (!ends_with_it(scene.entered) && (is_inside || passes_through(pair, scene))) {
      scene.events.push_back({EventKind::sensor_begin, ids});
      scene.entered.push_back(ids);
    }
  }
  std::copy_if(world.overlaps.begin(), world.overlaps.end(),
               std::back_inserter(scene.next_overlaps),
               [&](const Pair& pair) { return is_dormant(pair, world); });
  std::sort(scene.next_overlaps.begin(), scene.next_overlaps.end());
  std::sort(scene.entered.begin(), scene.entered.end());  // [physics.event-order]
  for (const Pair& pair : scene.entered) {
    if (!std::binary_search(scene.next_overlaps.begin(), scene.next_overlaps.end(), pair)) {
      scene.events.push_back({EventKind::sensor_end, pair});
    }
  }
  world.overlaps.assign(scene.next_overlaps.begin(), scene.next_overlaps.end());
}

void finish(World& world, Scene& scene) {
  ACTIONNET_TRACE(note_touching(scene));
  scene.events.clear();
  record_contacts(world, scene);
  record_overlaps(world, scene);
  record_joints(world, scene);  // [joints.finish]
  ACTIONNET_TRACE(mute());
  for (size_t i = 0; i < world.awake.size(); ++i) {
    move_body(world.awake[i], scene.movers()[i], scene);
  }
  ACTIONNET_TRACE(note_finish(scene));
  world.phase = (world.phase + 1) % world.settings.tick_rate;
}

}  // namespace actionnet::stages
