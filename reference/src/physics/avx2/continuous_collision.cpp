// [physics.guard]

#include <algorithm>
#include <numeric>

#include "flying.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

constexpr int32_t types = trait::dynamic | trait::fixed;

bool is_exempt(const Link& link, const Scene& scene) {
  const Table<uint8_t>& marks = scene.actors.marks;
  if ((marks[link.b] & mark::buried) != 0) return true;
  if ((link.facts & trait::dynamic) != 0) {
    return ((marks[link.a] | marks[link.b]) & mark::tangled) != 0;
  }
  return (link.facts & types) == 0 && moving_of(link.a, scene).path != Path{};
}

Mask without_exempt(Mask lanes, const uint32_t* pairs, const Scene& scene) {
  Places kept(lanes.v);
  each_lane(lanes, [&](uint32_t lane) {
    if (is_exempt(scene.pairs.links[pairs[lane]], scene)) kept.at[lane] = 0;
  });
  return {load(kept.at).v};
}

// [physics.guard] The first step of eight pairs' sweeps, from the manifolds that they have already.
struct FirstStep {
  FirstStep(const uint32_t* pairs, const Scene& scene) : link(gather(scene.pairs.links, pairs)) {
    const Four at_start = gather(scene.pairs.at_start, pairs);
    const Four a = gather(scene.actors.courses, Places(link.a));
    const Four b = gather(scene.actors.courses, Places(link.b));
    move = {b.a - a.a, b.b - a.b};
    separation = at_start.c;
    limit = depth_limit(a.d, b.d);
    closing = closing_bound(a, b, {at_start.a, at_start.b});
  }

  Mask goes_on() const {
    return (-separation <= limit + (limit >> 2)) & (max(separation + limit, 0) < closing);
  }

  Four link;
  Vecs move;  ///< Of b, as a sees it.
  Ints separation;
  Ints limit;
  Ints closing;
};

// Sorts by their boxes the chosen pairs whose sweeps need more than one step.
[[gnu::flatten]] void find_risky_pairs(Scene& scene) {
  Table<uint32_t>& chosen = scene.chosen;
  for (Table<uint32_t>& list : scene.by_boxes) list.clear();
  chosen.pad(0);
  for (size_t i = 0; i < chosen.size(); i += lane_count) {
    const FirstStep first(&chosen[i], scene);
    Mask risky = filled(i, chosen.size()) & first.goes_on();
    if (!any(risky)) continue;
    if (scene.has_tangles || scene.has_kinematic_pairs) {
      risky = without_exempt(risky, &chosen[i], scene);
    }
    for (int boxes = 0; boxes < 3; ++boxes) {
      Chosen(risky & (boxes_in(first.link) == boxes))
          .append(scene.by_boxes[boxes], load(&chosen[i]));
    }
  }
}

// Two shapes overlap by no more than their outer circles do, so a sweep cannot hit unless those
// pass the limit. That spares the long sweeps, in which a spinning box grazes something.
Mask might_hit(const FirstStep& first, const Actors& actors) {
  constexpr int32_t rounding = 100;  // Many times all that is in a separation, and in this.
  const Places a(first.link.a);
  const Places b(first.link.b);
  const Four from = gather(actors.poses, a);
  const Four to = gather(actors.poses, b);
  const Reals x(to.a - from.a);
  const Reals y(to.b - from.b);
  const Reals dx(first.move.x);
  const Reals dy(first.move.y);
  const Reals when = min(max((0.0 - x * dx - y * dy) / max(dx * dx + dy * dy, 1.0), 0.0), 1.0);
  const Reals nearest = sqrt((x + when * dx) * (x + when * dx) + (y + when * dy) * (y + when * dy));
  const Ints radii = gather(actors.forms, a).c + gather(actors.forms, b).c;
  return whole(min(nearest, INT32_MAX)) < radii - first.limit + rounding;
}

[[gnu::flatten]] void begin_sweeps(int boxes, Scene& scene) {
  Table<uint32_t>& pairs = scene.by_boxes[boxes];
  pairs.pad(0);
  for (size_t i = 0; i < pairs.size(); i += lane_count) {
    const FirstStep first(&pairs[i], scene);
    const Mask flipped = has(first.link.d, trait::round);
    const Chosen chosen(filled(i, pairs.size()) & might_hit(first, scene.actors));
    chosen.append(
        scene.steps[boxes],
        {select(flipped, first.link.b, first.link.a), select(flipped, first.link.a, first.link.b),
         guard_step(0, first.separation, first.limit, first.closing), 0});
    chosen.append(scene.limits[boxes], max(first.limit, -first.separation));
  }
}

void choose_rerouted_pairs(Scene& scene) {
  const std::span<const Link> links = scene.pairs.links;
  const uint8_t* marks = scene.actors.marks.data();
  scene.chosen.resize(links.size());
  uint32_t* chosen = scene.chosen.data();
  size_t count = 0;
  for (uint32_t i = 0; i < links.size(); ++i) {
    chosen[count] = i;
    count += static_cast<size_t>(((marks[links[i].a] | marks[links[i].b]) & mark::rerouted) != 0);
  }
  scene.chosen.resize(count);
}

// Leaves in `held` the dynamic bodies that the hits hold back, each once.
void hold_bodies(Scene& scene) {
  // Each entry that a round uses is put back to the end of the tick.
  while (scene.held_at.size() < scene.actors.poses.size()) scene.held_at.push_back(q20_one);
  scene.held.resize(2 * scene.hits.size());
  uint32_t* held_at = scene.held_at.data();
  size_t count = 0;
  for (const Step& hit : scene.hits) {
    for (const uint32_t actor : {hit.first, hit.second}) {
      const bool is_dynamic = (scene.actors.forms[actor].traits & trait::dynamic) != 0;
      scene.held[count] = actor;
      count += static_cast<size_t>(is_dynamic && held_at[actor] == q20_one);
      held_at[actor] = std::min(held_at[actor], is_dynamic ? hit.tag : q20_one);
    }
  }
  scene.held.resize(count);
  scene.held.pad(0);
}

// [physics.path] Leaves in `held` those whose paths it changed.
[[gnu::flatten]] void cut_paths(bool gently, Scene& scene) {
  Actors& actors = scene.actors;
  size_t count = 0;
  for (size_t i = 0; i < scene.held.size(); i += lane_count) {
    const Places places(load(&scene.held[i]));
    Places times;
    for (uint32_t lane = 0; lane < lane_count; ++lane) {
      times.at[lane] = std::exchange(scene.held_at[places[lane]], q20_one);
    }
    const Ints time = gently ? load(times.at) : 0;
    const Four course = gather(actors.courses, places);
    const Four turning = gather(actors.turnings, places);
    const Four form = gather(actors.forms, places);
    Paths paths{{scale(course.a, time), scale(course.b, time)}, 0, 0};
    add_turn(paths, Reals(turning.a) * Reals(time) + Reals(scale(turning.b, time)));
    const Ints swing = swing_of(paths, form.c, has(form.d, trait::round));
    scatter(actors.courses, places, {paths.move.x, paths.move.y, swing, course.d});
    scatter(actors.turnings, places, {paths.high, paths.low, turning.c, turning.d});

    const Ints turn = (turning.a + (turning.b >> 20)) | (turning.b & (q20_one - 1));
    const Chosen moved((course.a | course.b | turn) != 0);
    store(&scene.held[count], moved.of(load(places.at)));
    count += moved.count();
  }
  scene.held.resize(count);
}

void mark_held(bool as_rerouted, Scene& scene) {
  for (const uint32_t actor : scene.held) {
    uint8_t& marks = scene.actors.marks[actor];
    marks = static_cast<uint8_t>(as_rerouted ? marks | mark::rerouted : marks & ~mark::rerouted);
  }
}

// False if nothing is carried.
bool carry_all(Scene& scene) {
  scene.chosen.clear();
  for (uint32_t i = 0; i < scene.pairs.links.size(); ++i) {
    if ((scene.pairs.links[i].facts & types) == 0) scene.chosen.push_back(i);
  }
  return carry_along(scene.chosen, scene);
}

}  // namespace

void guard(Scene& scene) {
  find_further_pairs(scene);
  if (scene.plain.is_overcrowded) return;
  if (scene.has_kinematic_pairs && carry_all(scene)) find_further_pairs(scene);
  if (scene.plain.is_overcrowded) return;
  scene.chosen.resize(scene.pairs.links.size());
  std::iota(scene.chosen.begin(), scene.chosen.end(), 0);
  for (int round = 0;; ++round) {
    scene.hits.clear();
    find_risky_pairs(scene);
    for (int boxes = 0; boxes < 3; ++boxes) begin_sweeps(boxes, scene);
    sweep_for_guard(scene);
    if (scene.hits.empty()) return;
    hold_bodies(scene);
    cut_paths(round < stages::gentle_rounds, scene);
    mark_held(true, scene);
    choose_rerouted_pairs(scene);
    mark_held(false, scene);
  }
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
