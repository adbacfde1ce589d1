#pragma once

// For tests of solver revision 2. Lengths are in pixels.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "actionnet/internal/physics/shapes/piece_set.hpp"
#include "generator/random/random_shapes.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {

using kit::put;
using kit::put_character;

inline std::vector<Vec2> points(std::initializer_list<Vector<double>> pixels) {
  std::vector<Vec2> all;
  for (const auto& [x, y] : pixels) all.push_back(px(x, y));
  return all;
}

inline Collider slab(double width, double height, double x = 0, double y = 0) {
  return {Outline::box(px(width / 2), px(height / 2)), px(x, y)};
}

inline Sim under_gravity(int tick_rate = 60) {
  return Sim(Settings{.tick_rate = tick_rate, .gravity = px(0, 980)});
}

inline BodyId put_level(Sim& sim, const std::vector<Collider>& colliders, int32_t friction = 0) {
  return put(sim.world, {.type = BodyType::fixed, .friction = friction}, colliders);
}

/// Its top is at y = 0.
inline BodyId put_floor(Sim& sim, int32_t friction = 0) {
  return sim.add_static({.shape = crate(9000, 100), .position = px(0, 50), .friction = friction});
}

inline void set_velocity(Sim& sim, BodyId id, Vec2 velocity) {
  Body body = sim[id];
  body.velocity = velocity;
  ASSERT_FALSE(replace_motion(sim.world, body));
}

struct Specimen {
  std::string name;
  std::vector<Collider> colliders;
  Shape shape;
  bool rolls = false;

  /// Its lowest point is `size / 2` below `body.position`.
  BodyId put_in(Sim& sim, Body body) const {
    body.shape = shape;
    return colliders.empty() ? sim.add(body) : put(sim.world, body, colliders);
  }
};

/// A body of each sort, `size` wide and high or nearly. Each stands upright by itself.
inline std::vector<Specimen> specimens(double size = 20) {
  const double h = size / 2;
  const auto polygon = [&](std::initializer_list<Vector<double>> corners) {
    std::vector<Vec2> scaled;
    for (const auto& [x, y] : corners) scaled.push_back(px(x * h, y * h));
    return Collider{Outline::polygon(scaled)};
  };
  Collider rounded = slab(size, size);
  rounded.rounding = px(h / 3);
  Collider rounded_polygon = polygon({{-1, 1}, {1, 1}, {0.5, -1}, {-0.5, -1}});
  rounded_polygon.rounding = px(h / 4);
  return {{"circle", {}, ball(h), true},
          {"box", {}, crate(size, size)},
          {"capsule", {}, Shape::capsule(px(size), px(h))},
          {"rounded box", {rounded}},
          {"triangle", {polygon({{-1, 1}, {1, 1}, {0, -1}})}},
          {"rounded polygon", {rounded_polygon}},
          {"concave", {polygon({{-1, 1}, {1, 1}, {1, -1}, {0, 0}, {-1, -1}})}},
          {"two boxes", {slab(size, size, -h), slab(size, size, h)}}};
}

/// The deepest overlap of any two solid pieces, in pixels.
inline double overlap_between(const World& world, BodyId first, BodyId second) {
  std::array<PieceSet, 2> sets;
  const auto shapes_of = [&](BodyId id, PieceSet& set) {
    const Body& body = *find_body(world, id);
    const Moving whole = at_rest(body, mass_data_of(world, body));
    const Compound* compound = find_compound(world, body);
    if (compound == nullptr) return std::vector{whole.start};
    set.place(body, *compound, whole);
    std::vector<Placed> all;
    for (const Proxy& piece : set.all()) all.push_back(piece.moving.start);
    return all;
  };
  int32_t deepest = 0;
  for (const Placed& a : shapes_of(first, sets[0])) {
    for (const Placed& b : shapes_of(second, sets[1])) {
      deepest = std::max(deepest, -collide(a, b).separation);
    }
  }
  return deepest / 1000.0;
}

inline ErrorCode error_of(const auto& result) { return result.error().code; }

}  // namespace actionnet::testing
