#pragma once

#include <cstdint>

#include "actionnet/math/fixed.hpp"

namespace actionnet {

/// [rollback.clock] Microseconds from any origin. It wraps every 72 minutes, so the low 32 bits of
/// any steady clock will do.
enum class Time : uint32_t {};

constexpr Time time_from_us(uint64_t microseconds) {
  return Time{static_cast<uint32_t>(microseconds)};
}

/// Positive if `from` is the earlier.
constexpr int32_t us_between(Time from, Time to) {
  return static_cast<int32_t>(raw(to) - raw(from));
}

/// [rollback.clock] Turns time into ticks, exactly. It reads no clock itself.
class ActionNetClock {
 public:
  static constexpr int32_t normal_pace = 1000;

  /// Catches up by at most a quarter of a second at once.
  ActionNetClock(int32_t tick_rate, Time now)
      : ActionNetClock(tick_rate, now, (tick_rate + 3) / 4) {}
  /// `tick_rate` is clamped to its limits, and `most_ticks` to at least 1.
  ActionNetClock(int32_t tick_rate, Time now, int32_t most_ticks);

  /// How many ticks to run now. Any above the cap are dropped, so that a slow machine does not fall
  /// further behind with each frame.
  int32_t advance(Time now);

  /// How much of the next tick has passed, from 0 to just under 1, for drawing between two states.
  Q20 fraction() const;
  /// From the last `advance`; how long a server may sleep.
  int32_t us_until_next_tick() const;
  int64_t dropped_ticks() const { return dropped_ticks_; }

  /// In thousandths of real time, clamped from 500 to 2000. A client steers its lead with it.
  void set_pace(int32_t pace);
  int32_t pace() const { return pace_; }

 private:
  int32_t tick_rate_;
  int32_t most_ticks_;
  Time last_;
  int32_t pace_ = normal_pace;
  int64_t carry_ = 0;  // Billionths of a tick.
  int64_t dropped_ticks_ = 0;
};

}  // namespace actionnet
