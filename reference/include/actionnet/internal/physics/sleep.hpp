#pragma once

// Moving bodies between a world's `awake` and its `sleepers`. A body's cached contacts and joints
// go with it if it is their b.

#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// [physics.doze] How long a group must be still.
constexpr int32_t ticks_to_sleep(const Settings& settings) { return (settings.tick_rate + 1) / 2; }

/// [physics.sleep] For the ids of sleepers, in order.
void wake(World& world, std::span<const BodyId> ids);
/// [physics.doze] For the ids of movers that are awake, in order.
void put_to_sleep(World& world, std::span<const BodyId> ids);

/// [world.wake] Wakes each sleeper whose bounds overlap the body's.
void wake_around(World& world, const Body& body);
/// [world.wake] That, and each such mover that is awake must be still for half a second again.
void disturb_around(World& world, const Body& body);
/// [joints.commands] The same for one body alone. It does nothing to a static body.
void disturb(World& world, BodyId id);
void disturb_all(World& world);

/// [physics.doze] The movers that are awake, by their places, joined into groups.
class Islands {
 public:
  void reset(size_t count);
  void join(uint32_t x, uint32_t y) { parents_[root_of(x)] = root_of(y); }
  uint32_t root_of(uint32_t place) {
    while (parents_[place] != place) place = parents_[place] = parents_[parents_[place]];
    return place;
  }
  /// Puts to sleep each group in which every body has been still for long enough.
  void doze(World& world);

 private:
  std::vector<uint32_t> parents_;
  std::vector<uint8_t> is_restless_;
  std::vector<BodyId> sleepy_;
};

}  // namespace actionnet
