// [physics.guard]

#include <algorithm>
#include <numeric>

#include "scene.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

constexpr int32_t types = trait::dynamic | trait::fixed;

// Of the `chosen` pairs, leaves in `risky` those whose sweep would not miss at its first step.
[[gnu::flatten]] void find_risky_pairs(Scene& scene) {
  Table<uint32_t>& chosen = scene.chosen;
  scene.risky.clear();
  chosen.pad(0);
  for (size_t i = 0; i < chosen.size(); i += lane_count) {
    const Four link = gather(scene.pairs.links, &chosen[i]);
    const Four at_start = gather(scene.pairs.at_start, &chosen[i]);
    const Four a = gather(scene.actors.courses, Places(link.a));
    const Four b = gather(scene.actors.courses, Places(link.b));
    const Ints limit = depth_limit(a.d, b.d);
    const Mask risky = filled(i, chosen.size()) & (-at_start.c <= limit + (limit >> 2)) &
                       (max(at_start.c + limit, 0) < closing_bound(a, b, {at_start.a, at_start.b}));
    if (any(risky)) Chosen(risky).append(scene.risky, load(&chosen[i]));
  }
}

void update_pairs(Scene& scene) {
  find_further_pairs(scene);
  scene.chosen.resize(scene.pairs.links.size());
  std::iota(scene.chosen.begin(), scene.chosen.end(), 0);
  find_risky_pairs(scene);
}

void choose_rerouted_pairs(Scene& scene) {
  const std::span<const Link> links = scene.pairs.links;
  const uint8_t* marks = scene.actors.marks.data();
  scene.chosen.resize(links.size());
  size_t count = 0;
  for (uint32_t i = 0; i < links.size(); ++i) {
    scene.chosen[count] = i;
    count += static_cast<size_t>(((marks[links[i].a] | marks[links[i].b]) & mark::rerouted) != 0);
  }
  scene.chosen.resize(count);
}

bool is_exempt(const Link& link, const Scene& scene) {
  const Table<uint8_t>& marks = scene.actors.marks;
  if ((marks[link.b] & mark::buried) != 0) return true;
  if ((link.facts & trait::dynamic) != 0) {
    return ((marks[link.a] | marks[link.b]) & mark::tangled) != 0;
  }
  return (link.facts & types) == 0 && moving_of(link.a, scene).path != Path{};
}

void begin_sweeps(Scene& scene) {
  for (const uint32_t pair : scene.risky) {
    const Link& link = scene.pairs.links[pair];
    if (is_exempt(link, scene)) continue;
    const bool is_flipped = (link.facts & trait::round) != 0;
    const Table<Course>& courses = scene.actors.courses;
    const int32_t thinnest = std::min(courses[link.a].thickness, courses[link.b].thickness);
    scene.steps[boxes_in(link)].push_back(
        {is_flipped ? link.b : link.a, is_flipped ? link.a : link.b, Q20{}, 0});
    scene.limits[boxes_in(link)].push_back(static_cast<uint32_t>(
        std::max({thinnest / 2, pixel, -scene.pairs.at_start[pair].separation})));
  }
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
bool carry_at_risk(Scene& scene) {
  scene.chosen.clear();
  for (const uint32_t pair : scene.risky) {
    if ((scene.pairs.links[pair].facts & types) == 0) scene.chosen.push_back(pair);
  }
  return !scene.chosen.empty() && carry_along(scene.chosen, scene);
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
  update_pairs(scene);
  if (carry_at_risk(scene)) update_pairs(scene);
  for (int round = 0; !scene.risky.empty(); ++round) {
    scene.held.clear();
    begin_sweeps(scene);
    sweep_for_guard(scene);
    cut_paths(round < stages::gentle_rounds, scene);
    if (scene.held.empty()) return;
    mark_held(true, scene);
    choose_rerouted_pairs(scene);
    mark_held(false, scene);
    find_risky_pairs(scene);
  }
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
