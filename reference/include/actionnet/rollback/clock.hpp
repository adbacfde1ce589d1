#pragma once

#include <cstdint>

#include "actionnet/math/fixed.hpp"

namespace actionnet {

/// [rollback.clock] Microseconds from an arbitrary origin. It wraps around every 72 minutes, so the
/// low 32 bits of any steady clock are enough.
enum class Time : uint32_t {};

constexpr Time time_from_us(uint64_t microseconds) {
  return Time{static_cast<uint32_t>(microseconds)};
}

/// Positive if `from` is before `to`.
constexpr int32_t us_between(Time from, Time to) {
  return static_cast<int32_t>(raw(to) - raw(from));
}

/// [rollback.clock] Converts time to ticks with no rounding error. The caller supplies the time.
class ActionNetClock {
 public:
  static constexpr int32_t normal_pace = 1000;

  /// One `advance` catches up by at most a quarter of a second.
  ActionNetClock(int32_t tick_rate, Time now)
      : ActionNetClock(tick_rate, now, (tick_rate + 3) / 4) {}
  /// `tick_rate` is clamped to its limits, and `most_ticks` to at least 1.
  ActionNetClock(int32_t tick_rate, Time now, int32_t most_ticks);

  /// Returns how many ticks to run now. Ticks beyond `most_ticks` are dropped, so that a slow
  /// machine does not fall further behind with each frame.
  int32_t advance(Time now);

  /// How much of the next tick has elapsed, from 0 to just under 1. Use it to interpolate between
  /// two states when drawing.
  Q20 fraction() const;
  /// Measured from the last `advance`. A server may sleep for this long.
  int32_t us_until_next_tick() const;
  int64_t dropped_ticks() const { return dropped_ticks_; }

  /// The clock's speed in thousandths of real time, clamped to between 500 and 2000. A client uses
  /// it to adjust how far it runs ahead of the server.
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
