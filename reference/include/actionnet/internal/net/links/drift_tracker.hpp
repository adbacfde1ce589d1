#pragma once

#include <cstdint>

#include "actionnet/base/ring_buffer.hpp"
#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

/// [links.drift] Measures how much faster than the client's clock the server runs its ticks. It
/// gives 0 unless the trend is clear, so that jitter adds no noise to a client's lead.
class DriftTracker {
 public:
  explicit DriftTracker(int32_t tick_rate) : tick_rate_(tick_rate) {}

  /// A packet that was sent at `sent` reached the server at its time `place`. A queue
  /// that grows would look like a fast server, so say whether the client's packets are in one.
  void hear(Time sent, SubtickTime place, bool is_congested);
  /// In thousandths.
  int32_t drift() const { return drift_; }

 private:
  // From one kept measurement to the next, in 256ths of a tick.
  struct Step {
    int32_t elapsed;  // By the client's clock.
    int32_t gain;     // How much further the server went.
  };

  int32_t trend() const;

  int32_t tick_rate_;
  std::optional<Time> last_sent_;
  SubtickTime last_place_{};
  RingBuffer<Step> steps_{48};
  int32_t drift_ = 0;
};

}  // namespace actionnet
