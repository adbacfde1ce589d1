#pragma once

// [rooms.blend] Interpolating between two states, for drawing and for lag compensation.

#include "actionnet/internal/world/solver.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/rooms/picture.hpp"

namespace actionnet {

/// Replaces `picture`. `later` is from 0 to 128 ticks after `earlier`; past it, things are
/// extrapolated for at most 100 ms.
inline void blend(const State& earlier, const State& later, uint16_t subticks, Picture& picture,
                  const Solvers& solvers = Features{}.solvers) {
  const int32_t ticks = ticks_between(earlier.tick, later.tick);
  const State& reached = subticks < ticks * subticks_per_tick ? earlier : later;
  picture.moment = {earlier.tick, static_cast<uint8_t>(ticks), subticks};
  picture.world.settings = reached.world.settings;
  picture.sections = reached.sections;
  for (const Solver* solver : solvers) solver->blend(earlier, later, subticks, picture);
}

}  // namespace actionnet
