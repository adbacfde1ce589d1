#pragma once

// The scenes that the tests of quality and the benchmarks share. Nothing in them sleeps, since
// they are there to measure the solver.

#include <cmath>
#include <cstdint>

#include "generator/random/random_worlds.hpp"

namespace actionnet::kit {

/// The generator that lays out the standard scenes.
struct SceneRandom {
  int operator()(uint32_t count) {
    state = state * 1664525 + 1013904223;
    return static_cast<int>((state >> 8) % count);
  }
  uint32_t state = 1;
};

/// A ball of radius 10 or a box of 20, of equal density.
inline Body swarm_body(bool is_box) {
  return is_box ? Body{.shape = crate(20, 20), .mass = 1273}
                : Body{.shape = ball(10), .mass = 1000};
}

/// Perfectly elastic bodies that fill a fifth of a square arena.
inline World swarm_world(int count) {
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  World world{{.solver = first_solver_revision,
               .size = px(41 * side, 41 * side),
               .wall_restitution = 1000,
               .bounce_threshold = 0,
               .sleep_speed = 0}};
  SceneRandom random;
  for (int i = 0; i < count; ++i) {
    const int row = i / side;
    Body body = swarm_body(i % 5 == 4);
    body.position = px(20 + 41 * (i % side), 20 + 41 * row);
    body.velocity.x = px(random(301) - 150);
    body.velocity.y = px(random(301) - 150);
    body.restitution = 1000;
    put(world, body);
  }
  return world;
}

/// A thousand balls and boxes dropped into a bin.
inline World pile_world() {
  World world{{.solver = first_solver_revision,
               .gravity = px(0, 500),
               .size = px(800, 2000),
               .wall_friction = 500,
               .sleep_speed = 0}};
  SceneRandom random;
  for (int i = 0; i < 1000; ++i) {
    const int row = i / 32;
    Body body = swarm_body((i + row) % 2 == 1);
    body.position = px(27 + 24 * (i % 32) + random(3), 2000 - 20 - 24 * row);
    body.friction = 500;
    put(world, body);
  }
  return world;
}

/// Twenty rows of touching 50 px boxes.
inline World pyramid_world(int tick_rate = 60) {
  World world{{.solver = first_solver_revision,
               .tick_rate = tick_rate,
               .gravity = px(0, 500),
               .size = px(2000, 2000),
               .wall_friction = 500,
               .sleep_speed = 0}};
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 20 - row; ++column) {
      put(world, {.shape = crate(50, 50),
                  .position = px(525 + 25 * row + 50 * column, 1975 - 50 * row),
                  .friction = 500});
    }
  }
  return world;
}

}  // namespace actionnet::kit
