#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/wire/packets.hpp"

namespace actionnet {

/// [tuning.redundancy] Which inputs a client still has to send, and when.
class InputWindow {
 public:
  /// The last tick that has been sampled.
  Tick last() const { return last_; }
  int32_t count() const {
    return needless_ ? std::clamp(ticks_between(*needless_, last_), 0, run_) : run_;
  }

  void sample(Tick tick) {
    run_ = tick == tick_after(last_) ? std::min<int32_t>(run_ + 1, limits::inputs_in_a_packet) : 1;
    last_ = tick;
    has_news_ = true;
  }

  /// The server needs no input up to `tick`.
  void acknowledge(Tick tick) {
    if (!needless_ || ticks_between(*needless_, tick) > 0) needless_ = tick;
  }

  /// From the last packet to the next.
  int32_t gap_us() const { return (has_news_ ? 8 : 25) * millisecond_us; }
  /// If it is true, a packet is taken to be sent.
  bool is_due(Time now) {
    if (!sending_.is_due(gap_us(), now)) return false;
    has_news_ = false;
    return true;
  }

 private:
  Tick last_{};
  int32_t run_ = 0;
  std::optional<Tick> needless_;
  bool has_news_ = false;
  ResendTimer sending_;
};

}  // namespace actionnet
