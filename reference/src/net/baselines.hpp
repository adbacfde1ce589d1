#pragma once

#include <optional>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

/// [net.state] How many snapshots each side remembers.
inline constexpr size_t remembered_snapshots = 64;

/// [net.assembly] The snapshots that a client keeps for later ones to be read against.
class Baselines {
 public:
  /// Null if it has none. The pointer lasts until the next change.
  const State* find(Tick tick) const {
    const State* found = latest_.find([tick](const State& kept) { return kept.tick == tick; });
    return found == nullptr && in_use_ && in_use_->tick == tick ? &*in_use_ : found;
  }

  void begin_with(const State& whole) {
    latest_.truncate(0);
    in_use_.reset();
    copy_state(latest_.append(), whole);
  }

  void add(const State& state, Tick baseline) {
    // A server that hears no acknowledgements goes on using the same one.
    if (latest_.size() == latest_.capacity() && latest_[0].tick == baseline) in_use_ = latest_[0];
    copy_state(latest_.append(), state);
  }

  void change_each(const auto& change) {
    for (size_t i = 0; i < latest_.size(); ++i) change(latest_[i]);
    if (in_use_) change(*in_use_);
  }

 private:
  RingBuffer<State> latest_{remembered_snapshots};
  std::optional<State> in_use_;
};

}  // namespace actionnet
