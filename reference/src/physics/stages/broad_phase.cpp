// [physics.pairs] The broad phase.

#include <algorithm>
#include <iterator>
#include <numeric>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// [physics.pair-order]
bool comes_first(const Body& x, const Body& y) {
  if (x.sensor != y.sensor) return x.sensor;
  if (is_dynamic(x) != is_dynamic(y)) return is_dynamic(y);
  return x.id < y.id;
}

// [shapes.pairs]
void add_piece_pair(Scene& scene, uint32_t a, uint32_t b, const Proxy* of_a, const Proxy* of_b) {
  scene.is_overcrowded |= ++scene.overlaps > limits::overlaps;
  if (scene.is_overcrowded || !can_collide(*of_a, *of_b, scene)) return;
  if (!comes_first(*of_a->body, *of_b->body)) {
    std::swap(a, b);
    std::swap(of_a, of_b);
  }
  const Pair ids{of_a->body->id,   of_b->body->id,       of_a->collider(),
                 of_b->collider(), of_a->piece_number(), of_b->piece_number()};
  const auto piece = [](const Proxy* proxy) { return proxy->piece() != nullptr ? proxy : nullptr; };
  scene.found_pairs.push_back({ids, a, b, std::nullopt, piece(of_a), piece(of_b)});
  scene.is_overcrowded = scene.found_pairs.size() > scene.most_pairs;
}

// [shapes.pairs]
void add_piece_pairs(Scene& scene, uint32_t a, uint32_t b) {
  each_proxy_pair(scene.actors[a], scene.actors[b],
                  [&](const Proxy& x, const Proxy& y) { add_piece_pair(scene, a, b, &x, &y); });
}

void add_pair(Scene& scene, uint32_t a, uint32_t b) {
  if (!scene.is_first_revision()) return add_piece_pairs(scene, a, b);  // [shapes.pairs]
  scene.is_overcrowded |= ++scene.overlaps > limits::overlaps;
  if (scene.is_overcrowded || !can_meet(*scene.actors[a].body, *scene.actors[b].body)) return;
  // [physics.pair-order]
  if (!comes_first(*scene.actors[a].body, *scene.actors[b].body)) std::swap(a, b);
  // [physics.pairs]
  scene.found_pairs.push_back({{scene.actors[a].body->id, scene.actors[b].body->id}, a, b});
  scene.is_overcrowded = scene.found_pairs.size() > scene.most_pairs;
}

constexpr auto in_pair_order = [](const ActorPair& x, const ActorPair& y) { return x.ids < y.ids; };

void add_pairs_with_statics(Scene& scene, uint32_t mover) {
  scene.level.tree().each_overlapping(scene.actors[mover].bounds,
                                      [&](uint32_t fixed) { add_pair(scene, fixed, mover); });
}

// [physics.guard]
void add_pairs_with_sleepers(Scene& scene, uint32_t mover) {
  scene.level.sleepers().each_overlapping(scene.actors[mover].bounds, [&](uint32_t place) {
    add_pair(scene, visit_sleeper(place, scene), mover);
  });
}

// [physics.pair-order] Movers lie in id order, so counting by b's place leaves only each b's few
// pairs to sort.
void sort_found_pairs(Scene& scene) {
  std::vector<ActorPair>& found = scene.found_pairs;
  const auto has_static_b = [&](const ActorPair& pair) { return pair.b < scene.first_mover; };
  if (found.size() < 32 || std::any_of(found.begin(), found.end(), has_static_b)) {
    scene.pairs.assign(found.begin(), found.end());
    std::sort(scene.pairs.begin(), scene.pairs.end(), in_pair_order);
    return;
  }
  scene.starts.assign(scene.movers().size(), 0);
  for (const ActorPair& pair : found) ++scene.starts[pair.b - scene.first_mover];
  std::exclusive_scan(scene.starts.begin(), scene.starts.end(), scene.starts.begin(), uint32_t{0});
  scene.pairs.resize(found.size());
  for (const ActorPair& pair : found) {
    scene.pairs[scene.starts[pair.b - scene.first_mover]++] = pair;
  }
  for (auto first = scene.pairs.begin(); first != scene.pairs.end();) {
    const auto end = scene.pairs.begin() + scene.starts[first->b - scene.first_mover];
    if (end - first > 1) std::sort(first, end, in_pair_order);
    first = end;
  }
}

}  // namespace

// [physics.guard]
uint32_t visit_sleeper(uint32_t place, Scene& scene) {
  const size_t actor = scene.first_mover + scene.mover_count + scene.visited.add(place);
  if (actor == scene.actors.size()) {
    scene.actors.push_back(resting_actor(scene.level.sleepers().bodies()[place], scene));
  }
  return static_cast<uint32_t>(actor);
}

bool can_meet(const Body& a, const Body& b) {
  if (a.sensor && b.sensor) return false;
  if (!a.sensor && !b.sensor && !is_dynamic(a) && !is_dynamic(b)) return false;
  if (is_wall(a.id) || is_wall(b.id)) return true;
  return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

void find_pairs(Scene& scene) {
  scene.found_pairs.clear();
  scene.overlaps = 0;
  scene.mover_index.clear();
  scene.widened_index.clear();
  for (auto i = static_cast<uint32_t>(scene.first_mover); i < scene.actors.size(); ++i) {
    scene.mover_index.add(scene.actors[i].bounds, i);
    if (!scene.is_overcrowded) add_pairs_with_statics(scene, i);
  }
  scene.mover_index.build();
  scene.mover_index.each_pair([&](uint32_t x, uint32_t y) { add_pair(scene, x, y); },
                              scene.is_overcrowded);
  sort_found_pairs(scene);
  ACTIONNET_TRACE(note_pairs(scene));
}

void find_further_pairs(Scene& scene) {
  std::vector<ActorPair>& found = scene.found_pairs;
  found.clear();
  scene.overlaps = 0;
  scene.widened_index.clear();
  for (const Actor* actor : scene.involved) {
    if (!actor->widened || scene.is_overcrowded) continue;
    const auto index = static_cast<uint32_t>(actor - scene.actors.data());
    scene.widened_index.add(actor->bounds, index);
    add_pairs_with_statics(scene, index);
    add_pairs_with_sleepers(scene, index);
    scene.mover_index.each_overlapping(actor->bounds, [&](uint32_t other) {
      if (!scene.actors[other].widened) add_pair(scene, other, index);
    });
  }
  scene.widened_index.build();
  scene.widened_index.each_pair([&](uint32_t x, uint32_t y) { add_pair(scene, x, y); },
                                scene.is_overcrowded);

  std::sort(found.begin(), found.end(), in_pair_order);
  scene.merged_pairs.clear();
  std::set_union(scene.pairs.begin(), scene.pairs.end(), found.begin(), found.end(),
                 std::back_inserter(scene.merged_pairs), in_pair_order);
  scene.pairs.assign(scene.merged_pairs.begin(), scene.merged_pairs.end());
  scene.is_overcrowded |= scene.pairs.size() > scene.most_pairs;
}

}  // namespace actionnet::stages
