// [physics.guard]

#include <algorithm>
#include <numeric>

#include "scene.hpp"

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

// Takes the first step of each chosen pair's sweep, from the manifold that it has already.
[[gnu::flatten]] void begin_sweeps(Scene& scene) {
  Table<uint32_t>& chosen = scene.chosen;
  chosen.pad(0);
  for (size_t i = 0; i < chosen.size(); i += lane_count) {
    const Four link = gather(scene.pairs.links, &chosen[i]);
    const Four at_start = gather(scene.pairs.at_start, &chosen[i]);
    const Four a = gather(scene.actors.courses, Places(link.a));
    const Four b = gather(scene.actors.courses, Places(link.b));
    const Ints separation = at_start.c;
    const Ints limit = depth_limit(a.d, b.d);
    const Ints closing = closing_bound(a, b, {at_start.a, at_start.b});
    Mask goes_on = filled(i, chosen.size()) & (-separation <= limit + (limit >> 2)) &
                   (max(separation + limit, 0) < closing);
    if (!any(goes_on)) continue;
    if (scene.has_tangles || scene.has_kinematic_pairs) {
      goes_on = without_exempt(goes_on, &chosen[i], scene);
    }

    const Mask flipped = has(link.d, trait::round);
    const Four step{select(flipped, link.b, link.a), select(flipped, link.a, link.b),
                    guard_step(0, separation, limit, closing), 0};
    for (int boxes = 0; boxes < 3; ++boxes) {
      const Chosen of_kind(goes_on & (boxes_in(link) == boxes));
      of_kind.append(scene.steps[boxes], step);
      of_kind.append(scene.limits[boxes], max(limit, -separation));
    }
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

// Cuts the paths of the bodies that are held, and leaves in `held` those that it changed.
void cut_paths(bool gently, Scene& scene) {
  size_t count = 0;
  for (const uint32_t actor : scene.held) {
    const Q20 time = std::exchange(scene.held_at[actor], end_of_tick);
    const Path path = moving_of(actor, scene).path;
    if (path == Path{}) continue;
    set_path(actor, path_until(path, gently ? time : Q20{}), scene);
    scene.held[count++] = actor;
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

void hold(uint32_t actor, Q20 time, Scene& scene) {
  if ((scene.actors.forms[actor].traits & trait::dynamic) == 0) return;
  // Every other entry is left at the end of the tick by the round that used it.
  while (scene.held_at.size() <= actor) scene.held_at.push_back(end_of_tick);
  if (scene.held_at[actor] == end_of_tick) scene.held.push_back(actor);
  scene.held_at[actor] = std::min(scene.held_at[actor], time);
}

void guard(Scene& scene) {
  find_further_pairs(scene);
  if (scene.has_kinematic_pairs && carry_all(scene)) find_further_pairs(scene);
  scene.chosen.resize(scene.pairs.links.size());
  std::iota(scene.chosen.begin(), scene.chosen.end(), 0);
  for (int round = 0;; ++round) {
    scene.held.clear();
    begin_sweeps(scene);
    sweep_for_guard(scene);
    cut_paths(round < stages::gentle_rounds, scene);
    if (scene.held.empty()) return;
    mark_held(true, scene);
    choose_rerouted_pairs(scene);
    mark_held(false, scene);
  }
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
