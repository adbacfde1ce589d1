#pragma once

// The situations of solver revision 2, for its three layers.

#include "generator/builtin_cases.hpp"
#include "generator/cases/physics/situations.hpp"
#include "generator/random/random_shapes.hpp"

namespace actionnet::kit {

std::vector<Situation> shape_situations();
std::vector<Situation> joint_situations();
std::vector<Situation> character_situations();

/// A group for each, in which a case asks for the situation's own operation or for the whole tick.
void record_situations(Recorder& recorder, const std::vector<Situation>& situations);

/// Of revision 2, with gravity, at some tick rate and phase.
World later_world(Rng& rng, Vec2 gravity = px(0, 980));
Collider slab(double width, double height, double x = 0, double y = 0);
/// A static body.
BodyId put_level(World& world, const std::vector<Collider>& colliders, int32_t friction = 0);
/// A dynamic body of any shape, about `size` high, whose lowest point is `size / 2` below its
/// position.
BodyId put_upright(Rng& rng, World& world, Body body, int32_t size);

}  // namespace actionnet::kit
