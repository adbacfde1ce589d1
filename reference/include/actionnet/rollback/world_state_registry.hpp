#pragma once

#include <cstddef>
#include <cstdint>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

/// [rollback.state-registry] The latest snapshots, by tick. Once it has gone round with states of
/// the size that it is given, it allocates nothing.
class WorldStateRegistry {
 public:
  static constexpr int32_t default_capacity = 120;

  /// It holds at least one.
  explicit WorldStateRegistry(int32_t capacity = default_capacity);

  size_t size() const { return snapshots_.size(); }

  /// Drops any snapshot of this tick or a later one, since that future has been abandoned.
  void keep(const State& state);

  /// Null if it has none of that very tick. The pointer lasts until the next `keep`.
  const State* find(Tick tick) const;

 private:
  size_t count_before(Tick tick) const;

  RingBuffer<State> snapshots_;
};

}  // namespace actionnet
