#pragma once

#include <algorithm>
#include <cstdint>

#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

struct DelayLimits {
  int32_t least = 0;  ///< In ticks, like the next.
  int32_t most = 0;
  int32_t undelayed_us = 0;  ///< This much of the round trip is left to prediction.

  static constexpr auto fields() {
    return field_list(Field{"least", &DelayLimits::least}, Field{"most", &DelayLimits::most},
                      Field{"undelayed", &DelayLimits::undelayed_us});
  }
};

/// [links.input-delay] Chooses a client's input delay from its round trip.
class AdaptiveDelay {
 public:
  AdaptiveDelay(const DelayLimits& limits, int32_t tick_rate)
      : limits_(limits), tick_rate_(tick_rate), ticks_(limits.least) {}

  int32_t ticks() const { return ticks_; }
  /// One tick less means one tick with no sample. So the client first runs a tick further ahead.
  bool is_shortening() const { return is_shortening_; }

  /// `error` is that of the client's latest steering.
  void update(Time now, int32_t rtt_us, int32_t error) {
    constexpr int32_t hysteresis = 3 * subticks_per_tick / 4;
    const int32_t wanted =
        std::clamp(subticks_in(rtt_us - limits_.undelayed_us, tick_rate_),
                   limits_.least * subticks_per_tick, limits_.most * subticks_per_tick);
    const int32_t excess = ticks_ * subticks_per_tick - wanted;
    if (!last_change_) {
      change_to(narrow(div_nearest(wanted, subticks_per_tick)), now);
    } else if (is_shortening_) {
      if (error <= subticks_per_tick / 8) change_to(ticks_ - 1, now);
    } else if (has_passed(250 * millisecond_us, *last_change_, now)) {
      if (excess <= -hysteresis) change_to(ticks_ + 1, now);
      is_shortening_ = excess >= hysteresis;
    }
  }

 private:
  void change_to(int32_t ticks, Time now) {
    ticks_ = ticks;
    last_change_ = now;
    is_shortening_ = false;
  }

  DelayLimits limits_;
  int32_t tick_rate_;
  int32_t ticks_;
  bool is_shortening_ = false;
  std::optional<Time> last_change_;
};

}  // namespace actionnet
