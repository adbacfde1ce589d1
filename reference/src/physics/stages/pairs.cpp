// The broad phase.

#include <algorithm>

#include "actionnet/physics/stages.hpp"

namespace actionnet::stages {
namespace {

// [physics.filter] At least one of the two is a mover.
bool can_meet(const Body& a, const Body& b) {
  if (a.sensor && b.sensor) return false;
  if (!a.sensor && !b.sensor && !is_dynamic(a) && !is_dynamic(b)) return false;
  if (is_wall(a.id) || is_wall(b.id)) return true;
  return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

// [physics.pair-order]
bool comes_first(const Body& x, const Body& y) {
  if (x.sensor != y.sensor) return x.sensor;
  if (is_dynamic(x) != is_dynamic(y)) return is_dynamic(y);
  return x.id < y.id;
}

void add_pair(Scene& scene, uint32_t a, uint32_t b) {
  if (!can_meet(*scene.actors[a].body, *scene.actors[b].body)) return;
  if (!comes_first(*scene.actors[a].body, *scene.actors[b].body)) std::swap(a, b);
  scene.pairs.push_back({{scene.actors[a].body->id, scene.actors[b].body->id}, a, b});
}

}  // namespace

void find_pairs(Scene& scene) {
  const auto first = static_cast<uint32_t>(scene.first_mover);
  scene.mover_tree.clear();
  for (uint32_t i = first; i < scene.actors.size(); ++i) {
    scene.mover_tree.add(scene.actors[i].bounds, i);
  }
  scene.mover_tree.build();

  scene.pairs.clear();
  for (uint32_t i = first; i < scene.actors.size(); ++i) {
    const auto found = [&](uint32_t other) {
      if (other < i) add_pair(scene, other, i);
    };
    scene.static_tree.each_overlapping(scene.actors[i].bounds, found);
    scene.mover_tree.each_overlapping(scene.actors[i].bounds, found);
  }
  std::sort(scene.pairs.begin(), scene.pairs.end(),
            [](const ActorPair& x, const ActorPair& y) { return x.ids < y.ids; });
}

}  // namespace actionnet::stages
