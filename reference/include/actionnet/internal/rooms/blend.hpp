#pragma once

// [rooms.blend] Making a picture.

#include <cstdint>

#include "actionnet/internal/base/merged.hpp"
#include "actionnet/rooms/picture.hpp"

namespace actionnet {

/// [rooms.teleport] Whether its velocities cannot explain how it moved.
bool was_teleported(const Body& earlier, const Body& later, int32_t ticks, int32_t tick_rate);

/// Replaces `picture`. `later` is from 0 to 128 ticks after `earlier`; past it, bodies fly on for
/// at most 100 ms.
void blend(const State& earlier, const State& later, uint16_t parts, Picture& picture);

/// Calls `visit(mover, the same in other or null)` for each mover of `world`, in id order.
void for_each_mover_of(const World& world, const World& other, auto visit) {
  Merged<Body> others(other.awake, other.sleepers.all());
  for (Merged<Body> movers(world.awake, world.sleepers.all()); const Body* mover = movers.pop();) {
    while (others.front() != nullptr && others.front()->id < mover->id) others.pop();
    const Body* same = others.front();
    visit(*mover, same != nullptr && same->id == mover->id ? same : nullptr);
  }
}

/// [rooms.blend] The most by which a mover is carried on past a state, in 256ths of a tick.
int32_t extrapolation_limit(int32_t tick_rate);

}  // namespace actionnet
