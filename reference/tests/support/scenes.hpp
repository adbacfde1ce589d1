#pragma once

// Worlds and measurements for tests, in pixels, seconds and radians.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>

#include "actionnet/physics/collision_manager.hpp"
#include "actionnet/physics/manifold.hpp"
#include "generator/random_worlds.hpp"

namespace actionnet::testing {

using kit::ball;
using kit::crate;
using kit::Dice;
using kit::px;
using kit::rad_per_s;

inline double x_of(const Body& body) { return body.position.x / 1000.0; }
inline double y_of(const Body& body) { return body.position.y / 1000.0; }
inline double vx_of(const Body& body) { return body.velocity.x / 1000.0; }
inline double vy_of(const Body& body) { return body.velocity.y / 1000.0; }
inline double speed_of(const Body& body) { return std::hypot(vx_of(body), vy_of(body)); }
inline double spin_of(const Body& body) { return body.spin / 65536.0; }
inline double angle_of(const Body& body) {
  return turn_between(Angle{}, body.angle) * std::numbers::pi / half_turn;
}

inline double inertia_of(const Body& body) {
  const double x = body.shape.half.x / 1000.0;
  const double y = body.shape.half.y / 1000.0;
  return body.mass / 1000.0 * (body.shape.is_circle() ? x * x / 2 : (x * x + y * y) / 3);
}

/// For the figures that the documentation quotes.
inline void print_figure(const char* name, double value) {
  std::printf("figure: %s: %.5f\n", name, value);
}

/// A world and the means to step it.
struct Sim {
  explicit Sim(const Settings& settings = {}) { world.settings = settings; }

  BodyId add(const Body& body) { return kit::put(world, body); }
  BodyId add_static(const Body& body) { return kit::put_static(world, body); }
  const Body& operator[](BodyId id) const { return *find_body(world, id); }

  std::span<const Event> step() { return manager.step(world); }
  /// Calls `each_tick()` after every step.
  void run(double seconds, auto each_tick) {
    for (auto ticks = std::llround(seconds * world.settings.tick_rate); ticks > 0; --ticks) {
      step();
      each_tick();
    }
  }
  void run(double seconds) {
    run(seconds, [] {});
  }

  double kinetic_energy() const {
    double energy = 0;
    for (const Body& body : world.movers) {
      energy += body.mass / 1000.0 * std::pow(speed_of(body), 2) +
                inertia_of(body) * std::pow(spin_of(body), 2);
    }
    return energy / 2;
  }

  /// Over every two bodies, walls included, without the broad phase.
  double deepest_overlap() const {
    std::vector<Body> others(world.statics.all().begin(), world.statics.all().end());
    for (const Body& wall : walls_of(world.settings)) others.push_back(wall);
    int32_t deepest = 0;
    for (const Body& body : world.movers) {
      for (const Body& other : others) {
        const WideVec2 apart = widen(body.position) - widen(other.position);
        const int64_t reach = int64_t{body.shape.half.x} + body.shape.half.y + other.shape.half.x +
                              other.shape.half.y;
        if (std::abs(apart.x) > reach || std::abs(apart.y) > reach) continue;
        deepest = std::max(deepest, -collide(place(other), place(body)).separation);
      }
      others.push_back(body);
    }
    return deepest / 1000.0;
  }

  World world;
  CollisionManager manager;
};

inline Sim crowd(uint64_t seed) {
  Dice dice(seed);
  Sim sim;
  sim.world = kit::crowded_world(dice, 12);
  return sim;
}

inline Sim world_at_the_limits(uint64_t seed) {
  Dice dice(seed);
  Sim sim;
  sim.world = kit::extreme_world(dice, 8);
  return sim;
}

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
inline Sim swarm(int count) {
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  Sim sim({.size = px(41 * side, 41 * side), .wall_restitution = 1000, .bounce_threshold = 0});
  SceneRandom random;
  for (int i = 0; i < count; ++i) {
    const int row = i / side;
    Body body = swarm_body(i % 5 == 4);
    body.position = px(20 + 41 * (i % side), 20 + 41 * row);
    body.velocity.x = px(random(301) - 150);
    body.velocity.y = px(random(301) - 150);
    body.restitution = 1000;
    sim.add(body);
  }
  return sim;
}

/// A thousand balls and boxes dropped into a bin.
inline Sim pile() {
  Sim sim({.gravity = px(0, 500), .size = px(800, 2000), .wall_friction = 500});
  SceneRandom random;
  for (int i = 0; i < 1000; ++i) {
    const int row = i / 32;
    Body body = swarm_body((i + row) % 2 == 1);
    body.position = px(27 + 24 * (i % 32) + random(3), 2000 - 20 - 24 * row);
    body.friction = 500;
    sim.add(body);
  }
  return sim;
}

/// Twenty rows of touching 50 px boxes.
inline Sim pyramid(int tick_rate = 60) {
  Sim sim({.tick_rate = tick_rate,
           .gravity = px(0, 500),
           .size = px(2000, 2000),
           .wall_friction = 500});
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 20 - row; ++column) {
      sim.add({.shape = crate(50, 50),
               .position = px(525 + 25 * row + 50 * column, 1975 - 50 * row),
               .friction = 500});
    }
  }
  return sim;
}

}  // namespace actionnet::testing
