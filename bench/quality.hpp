#pragma once

#include "engine.hpp"

namespace actionnet::bench {

/// How an engine's world has fared since `start`, judged alike for every engine.
struct Quality {
  double overlap_px = 0;      ///< The deepest, between any two bodies or walls.
  double drift_px = 0;        ///< The farthest that a mover has gone sideways.
  double energy_percent = 0;  ///< Kinetic; 0 if it started with none.
};

Quality quality_of(const Engine& engine, const World& start);

}  // namespace actionnet::bench
