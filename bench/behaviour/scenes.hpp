#pragma once

// Scenes that are hard for a solver. They have 50 px to a metre and a gravity of 10 m/s², except
// the column.

#include "actionnet/physics/world.hpp"

namespace actionnet::bench {

/// 160 hinged planks of 1 × 0.25 m between two posts.
World bridge();
/// 40 capsules of 1 m, and a ball that is `ratio` times as heavy as one. It starts level.
World ball_and_chain(int ratio);
/// A pyramid of ten rows, whose top box is `ratio` times as heavy and starts 2 m above its place.
World heavy_top(int ratio);
/// 17 stones that span 8 m, with four slabs on the keystone, which is the first body.
World arch();
/// Crates of 16 px under 980 px/s². Every other one is 0.5 px aside.
World column(int crates);
/// 15 of 0.25 × 1 m, 1 m apart. The first has been pushed.
World dominoes();
/// 32 of 11 bodies each, above three paddles that turn at 5 rad/s. `seed` varies their places.
World ragdolls(uint64_t seed);
/// A body on two sprung wheels, with a motor, on a chain of hills.
World car();

}  // namespace actionnet::bench
