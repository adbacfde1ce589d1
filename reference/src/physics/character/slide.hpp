#pragma once

#include "walker.hpp"

namespace actionnet::stages {

/// [character.substep] One of the tick's substeps.
struct Substep {
  Interval interval;
  int32_t index = 0;  ///< Within its second.
  int32_t rate = 0;

  /// This substep's part of an amount per second.
  int32_t part_of(int64_t per_second) const { return narrow(portion(per_second, index, rate)); }
};

/// [character.slide] Moves the character for one substep. `wish` is its own displacement.
void slide(Walker& walker, Vec2 wish, const Substep& substep);

/// [character.land]
void land(Walker& walker, const Obstacle& floor);
/// [character.land] It keeps the floor's velocity, unless that is downward.
void leave_floor(Walker& walker);
/// [character.touch] For a wall or a ceiling.
void touch(Walker& walker, const Obstacle& obstacle, SurfaceKind kind);

}  // namespace actionnet::stages
