#pragma once

#include <map>

#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/internal/wire/snapshot.hpp"

namespace actionnet::kit {

/// The states that a case has sent to a client in snapshots of one fragment.
class SentStates {
 public:
  /// Keeps the snapshot's state. Null if it cannot be read.
  const SnapshotReader* read(const packets::Snapshot& snapshot) {
    const State* baseline = baseline_of(snapshot.tick, snapshot.age);
    if (snapshot.count != 1 || (snapshot.age > 0 && baseline == nullptr) ||
        reader_.read(snapshot.bytes, baseline, snapshot.tick)) {
      return nullptr;
    }
    keep(reader_.state());
    return &reader_;
  }
  void keep(const State& state) { states_[raw(state.tick)] = state; }

  /// Null for a full snapshot, or if it was not sent.
  const State* baseline_of(Tick tick, uint16_t age) const {
    const auto found = states_.find(raw(tick_after(tick, -age)));
    return age == 0 || found == states_.end() ? nullptr : &found->second;
  }

 private:
  SnapshotReader reader_;
  std::map<uint32_t, State> states_;  // By tick.
};

}  // namespace actionnet::kit
