// Work that is too rare to tune. Its bodies are copied into a plain scene, whose stage does it.

#include <algorithm>

#include "scene.hpp"

namespace actionnet::avx2 {
namespace {

void clear_aside(Scene& scene) {
  scene.plain.actors.clear();
  scene.plain.pairs.clear();
  scene.plain.contacts.clear();
  scene.plain.involved.clear();
  scene.aside.clear();
}

// Returns its place in the plain scene, where it stands for `what`.
uint32_t set_aside(uint32_t actor, uint32_t what, Scene& scene) {
  stages::Actor& copy = scene.plain.actors.emplace_back();
  copy.body = &body_of(actor, scene);
  copy.moving = moving_of(actor, scene);
  copy.tangled = (scene.actors.marks[actor] & mark::tangled) != 0;
  copy.buried = (scene.actors.marks[actor] & mark::buried) != 0;
  scene.aside.push_back(what);
  return static_cast<uint32_t>(scene.aside.size() - 1);
}

Manifold manifold_of(uint32_t pair, const Pairs& pairs) {
  const Heading& heading = pairs.headings[pair];
  Manifold manifold{heading.normal, heading.separation};
  for (uint32_t i = 0; i < count_of(heading); ++i) {
    const Point& point = pairs.points[i][pair];
    manifold.points.push_back({point.on_a, point.gap, static_cast<uint16_t>(point.feature)});
  }
  return manifold;
}

void set_manifold(uint32_t pair, const Manifold& manifold, Q20 time, Pairs& pairs) {
  const size_t count = manifold.points.size();
  pairs.headings[pair] = {manifold.normal, manifold.separation,
                          static_cast<uint32_t>(raw(time) << count_bits | count)};
  for (size_t i = 0; i < count; ++i) {
    const ManifoldPoint& point = manifold.points[i];
    pairs.points[i][pair] = {point.on_a, point.gap, point.feature};
  }
}

// One mover's pairs with static bodies. Their contacts move to the plain scene.
void set_tiles_aside(std::span<const uint32_t> group, Scene& scene) {
  Pairs& pairs = scene.pairs;
  const auto is_contact = [&](uint32_t pair) { return count_of(pairs.headings[pair]) > 0; };
  if (group.size() < 2 || std::none_of(group.begin(), group.end(), is_contact)) return;
  const uint32_t mover = set_aside(pairs.links[group[0]].b, 0, scene);
  for (const uint32_t pair : group) {
    const Link& link = pairs.links[pair];
    scene.plain.pairs.push_back({ids_of(link, scene), set_aside(link.a, pair, scene), mover});
    if (!is_contact(pair)) continue;
    scene.plain.contacts.push_back({scene.plain.pairs.back(), nullptr,
                                    time_of(pairs.headings[pair]), manifold_of(pair, pairs)});
    pairs.headings[pair].time_and_count = 0;
  }
}

// [physics.sensors] needs to know where it bounced.
void recall_bounce(uint32_t actor, stages::Actor& copy, const Scene& scene) {
  const Slots& slots = scene.slots;
  const uint32_t number = mover_number(actor, scene.actors.first_mover);
  const uint32_t slot = number < slots.of_mover.size() ? slots.of_mover[number] : 0;
  if (slot == 0 || slots.end[slot].note == 0) return;
  copy.bounced = true;
  copy.bounce_time_left = Q20{slots.end[slot].note - 1};
  copy.start = scene.actors.starts[actor].velocity;
  copy.spin = scene.actors.starts[actor].note;
  copy.mean = copy.start + actionnet::half_of(slots.gain[slot].velocity);
  copy.free_path = stages::path_of(copy, scene.plain);
}

void widen_to_path(uint32_t actor, Scene& scene) {
  const Bounds wider = merge(scene.actors.bounds[actor], swept_bounds(moving_of(actor, scene)));
  uint8_t& marks = scene.actors.marks[actor];
  if ((marks & mark::widened) == 0) scene.widened.push_back(actor);
  marks |= mark::widened;
  scene.wider.resize(scene.widened.size());
  scene.wider[static_cast<size_t>(std::find(scene.widened.begin(), scene.widened.end(), actor) -
                                  scene.widened.begin())] = wider;
}

}  // namespace

void smooth_seams(std::span<const uint32_t> static_pairs, Scene& scene) {
  clear_aside(scene);
  const Table<Link>& links = scene.pairs.links;
  for (auto first = static_pairs.begin(); first != static_pairs.end();) {
    const auto end = std::find_if(first + 1, static_pairs.end(),
                                  [&](uint32_t pair) { return links[pair].b != links[*first].b; });
    set_tiles_aside({first, end}, scene);
    first = end;
  }
  if (scene.plain.contacts.empty()) return;
  stages::smooth_seams(scene.plain);
  for (const stages::Contact& contact : scene.plain.contacts) {
    set_manifold(scene.aside[contact.pair.a], contact.manifold, contact.time, scene.pairs);
  }
}

bool carry_along(std::span<uint32_t> pairs, Scene& scene) {
  const Table<Link>& links = scene.pairs.links;
  std::sort(pairs.begin(), pairs.end(), [&](uint32_t x, uint32_t y) {
    return ids_of(links[x], scene) < ids_of(links[y], scene);
  });
  clear_aside(scene);
  std::vector<stages::ActorPair>& copies = scene.plain.pairs;
  for (const uint32_t pair : pairs) {
    const Link& link = links[pair];
    const bool is_known = !copies.empty() && scene.aside[copies.back().b] == link.b;
    const uint32_t rider = is_known ? copies.back().b : set_aside(link.b, link.b, scene);
    copies.push_back({ids_of(link, scene), set_aside(link.a, link.a, scene), rider});
  }
  if (!stages::carry_along(scene.plain)) return false;
  for (size_t i = 0; i < scene.aside.size(); ++i) {
    if (!scene.plain.actors[i].carried) continue;
    set_path(scene.aside[i], scene.plain.actors[i].moving.path, scene);
    widen_to_path(scene.aside[i], scene);
  }
  return true;
}

void record_overlaps(World& world, Scene& scene) {
  if (scene.sensor_links.empty() && world.overlaps.empty()) return;
  std::sort(scene.sensor_links.begin(), scene.sensor_links.end(),
            [&](const Link& x, const Link& y) { return ids_of(x, scene) < ids_of(y, scene); });
  clear_aside(scene);
  for (const Link& link : scene.sensor_links) {
    scene.plain.pairs.push_back(
        {ids_of(link, scene), set_aside(link.a, 0, scene), set_aside(link.b, 0, scene)});
    recall_bounce(link.b, scene.plain.actors.back(), scene);
  }
  stages::record_overlaps(world, scene.plain);
}

}  // namespace actionnet::avx2
