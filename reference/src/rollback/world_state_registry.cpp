#include "actionnet/rollback/world_state_registry.hpp"

#include <algorithm>

namespace actionnet {

WorldStateRegistry::WorldStateRegistry(int32_t capacity) : snapshots_(std::max(capacity, 1)) {}

size_t WorldStateRegistry::count_before(Tick tick) const {
  return snapshots_.count_while(
      [tick](const State& kept) { return ticks_between(kept.tick, tick) > 0; });
}

void WorldStateRegistry::keep(const State& state) {
  snapshots_.truncate(count_before(state.tick));
  copy_state(snapshots_.append(), state);
}

const State* WorldStateRegistry::find(Tick tick) const {
  const size_t index = count_before(tick);
  return index < snapshots_.size() && snapshots_[index].tick == tick ? &snapshots_[index] : nullptr;
}

}  // namespace actionnet
