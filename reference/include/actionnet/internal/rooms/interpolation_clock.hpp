#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

/// [rooms.playhead] The place at which to draw: far enough behind the newest state that the next
/// has nearly always come.
class InterpolationClock {
 public:
  explicit InterpolationClock(int32_t tick_rate)
      : tick_rate_(tick_rate), gap_(span(50 * millisecond_us)) {}

  /// Of each newer state, when it is found.
  void tell(Tick tick, Time now);
  /// Only after a `tell`. It runs at most an eighth fast or slow, unless it has to jump.
  SubtickTime advance(Time now);
  /// In 256ths of a tick.
  int32_t delay() const { return gap_ + 3 * spread_ + subticks_per_tick / 4; }

 private:
  int32_t span(int32_t duration_us) const { return subticks_in(duration_us, tick_rate_); }

  int32_t tick_rate_;
  int32_t gap_;  // Between two states; it rises quickly and falls slowly.
  int32_t spread_ = 0;
  std::optional<Tick> last_tick_;
  SubtickTime estimate_{};  // Of the state that would come at `anchor_`.
  Time anchor_{};
  std::optional<Time> advanced_;
  SubtickTime place_{};
};

}  // namespace actionnet
