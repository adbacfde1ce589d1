#pragma once

// [rooms.blend] A world between two ticks, for drawing and for lag compensation.

#include <cstdint>

#include "actionnet/base/merged.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

namespace limits {
inline constexpr int32_t blended_ticks = 128;
}  // namespace limits

/// Names a picture, so that a server can make the same one.
struct Moment {
  Tick tick{};         ///< Of the earlier state.
  uint8_t span = 0;    ///< Ticks to the later.
  uint16_t parts = 0;  ///< 256ths of a tick after the earlier.

  friend bool operator==(const Moment&, const Moment&) = default;
  static constexpr auto fields() {
    return std::tuple{Field{"tick", &Moment::tick}, Field{"span", &Moment::span},
                      Field{"parts", &Moment::parts}};
  }
};

struct Picture {
  /// Every mover is in `awake`, and there are no contacts. It can be drawn and queried, but not
  /// stepped.
  World world;
  Moment moment;
};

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
int32_t reckoned_parts(int32_t tick_rate);

}  // namespace actionnet
