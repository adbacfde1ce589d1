#pragma once

#include <cstddef>
#include <cstdint>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

/// [rollback.state-registry] Stores the latest snapshots by tick. It stops allocating once every
/// slot has held a state of the current size.
class WorldStateRegistry {
 public:
  static constexpr int32_t default_capacity = 120;

  /// The capacity is at least 1.
  explicit WorldStateRegistry(int32_t capacity = default_capacity);

  size_t size() const { return snapshots_.size(); }

  /// Stores `state`. Drops any snapshot of the same or a later tick, since those are now out of
  /// date.
  void keep(const State& state);

  /// Null if there is no snapshot of exactly that tick. The pointer is valid until the next `keep`.
  const State* find(Tick tick) const;

 private:
  size_t count_before(Tick tick) const;

  RingBuffer<State> snapshots_;
};

}  // namespace actionnet
