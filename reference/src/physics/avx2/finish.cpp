// [physics.finish], [physics.contact-events], [physics.doze]

#include "flying.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

// Marks in `chosen` the entries of the old cache that go on.
void record_contacts(Scene& scene) {
  const Pairs& pairs = scene.pairs;
  scene.next_contacts.resize(scene.contacts.size());
  scene.chosen.assign(scene.world->contacts.size(), 0);
  CachedContact* next = scene.next_contacts.data();
  for (const Contact& contact : scene.contacts) {
    const uint32_t pair = contact.pair;
    const Outcome& outcome = pairs.outcomes[pair];
    if (outcome.summary < 0) continue;
    const Link& link = pairs.links[pair];
    const auto point = [&](size_t i) {
      return CachedPoint{static_cast<uint16_t>(pairs.points[i][pair].feature), outcome.impulses[i]};
    };
    *next = {ids_of(link, scene), {point(0), point(1)}, outcome.friction};
    next->points.truncate(count_of(pairs.headings[pair]));
    if ((link.facts & is_cached) != 0) {
      scene.chosen[pairs.cache_places[pair]] = 1;
    } else {
      scene.plain.events.push_back({EventKind::contact_begin, next->pair,
                                    pairs.points[outcome.summary & 1][pair].on_a,
                                    pairs.headings[pair].normal, outcome.summary >> 1});
    }
    ++next;
  }
  scene.next_contacts.resize(static_cast<size_t>(next - scene.next_contacts.data()));
}

void end_contacts(Scene& scene) {
  const std::span<const CachedContact> old = scene.world->contacts;
  for (size_t i = 0; i < old.size(); i += lane_count) {
    each_lane(filled(i, old.size()) & (load(&scene.chosen[i]) == 0), [&](uint32_t lane) {
      scene.plain.events.push_back({EventKind::contact_end, old[i + lane].pair});
    });
  }
}

// [physics.doze]
Ints count_idle(Ints idle, const Four& course, Ints pushed, const Motions& end,
                const Settings& settings) {
  const Ints limit = select(pushed > 0, settings.sleep_speed, std::min(settings.sleep_speed, 1));
  const Mask still =
      is_slower(end, limit) & (max(abs(course.a), abs(course.b)) * settings.tick_rate < limit);
  return where(still, min(idle + 1, ticks_to_sleep(settings)));
}

[[gnu::flatten]] void move_bodies(const auto& bodies, size_t actor, Drag& drag, Scene& scene) {
  const Actors& actors = scene.actors;
  const Four course = read_batch(actors.courses, actor);
  const Four turning = read_batch(actors.turnings, actor);
  const Four place = bodies.read(part::half_height);
  bodies.write(part::half_height, {place.a, clamp_to(place.b + course.a, limits::position),
                                   clamp_to(place.c + course.b, limits::position),
                                   place.d + (turning.a << 20) + turning.b});

  // A kinematic body ends as it started, which is within its limits.
  const Mask kinematic = course.d == INT32_MAX;
  const Motions end = as_motions(read_batch(actors.ends, actor));
  const Four surface = bodies.read(part::restitution);
  const Ints max_speed = bodies.read(part::gravity_scale).b;
  const Vecs velocity = drag.on(limit_speed(end.linear, max_speed), unless(kinematic, surface.c));
  bodies.write(part::velocity,
               {velocity.x, velocity.y, drag.on(end.note, unless(kinematic, surface.d)),
                bodies.read(part::velocity).d});

  const Settings& settings = scene.plain.settings;
  const Ints switches = bodies.read(part::sensor).a;
  const Ints idle = count_idle(switches >> 24, course, turning.d, end, settings);
  bodies.write(part::sensor, {(switches & 0xFF'FFFF) | idle << 24, 0, 0, 0});
  scene.can_doze |= any(idle == ticks_to_sleep(settings));
}

}  // namespace

void finish(World& world, Scene& scene) {
  scene.plain.events.clear();
  record_contacts(scene);
  end_contacts(scene);
  world.contacts.reserve(scene.next_contacts.capacity());
  world.contacts.assign(scene.next_contacts.begin(), scene.next_contacts.end());
  record_overlaps(world, scene);

  Drag drag(1, scene.plain);
  scene.can_doze = false;
  each_batch_of_movers(world, scene.actors, [&](const auto& bodies, size_t actor) {
    move_bodies(bodies, actor, drag, scene);
  });
  world.phase = (world.phase + 1) % world.settings.tick_rate;
}

void doze(World& world, Scene& scene) {
  if (!scene.can_doze) return;
  Islands& groups = scene.plain.groups;
  groups.reset(world.awake.size());
  for (const Table<Link>* links : {&scene.pairs.links, &scene.sensor_links}) {
    for (const Link& link : *links) {
      const uint32_t a = link.a - scene.actors.first_mover;
      const uint32_t b = link.b - scene.actors.first_mover;
      if (std::max(a, b) < world.awake.size()) groups.join(a, b);
    }
  }
  groups.doze(world);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
