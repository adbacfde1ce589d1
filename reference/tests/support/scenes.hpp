#pragma once

// Worlds and measurements for tests, in pixels, seconds and radians.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/manifold.hpp"
#include "actionnet/physics/collision_manager.hpp"
#include "generator/scenes/standard_worlds.hpp"

namespace actionnet::testing {

using kit::ball;
using kit::crate;
using kit::px;
using kit::rad_per_s;
using kit::Rng;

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
  template <std::same_as<World> W>  // So that braces still mean settings.
  explicit Sim(W start) : world(std::move(start)) {}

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
    for (const Body& body : all_movers(world)) {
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
    for (const Body& body : all_movers(world)) {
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
  Rng rng(seed);
  Sim sim;
  sim.world = kit::crowded_world(rng, 12);
  return sim;
}

inline Sim world_at_the_limits(uint64_t seed) {
  Rng rng(seed);
  Sim sim;
  sim.world = kit::extreme_world(rng, 8);
  return sim;
}

inline Sim swarm(int count) { return Sim(kit::swarm_world(count)); }
inline Sim pile() { return Sim(kit::pile_world()); }
inline Sim pyramid(int tick_rate = 60) { return Sim(kit::pyramid_world(tick_rate)); }

}  // namespace actionnet::testing
