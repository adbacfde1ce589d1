#pragma once

// Deadlines and timers. Nothing in `net` reads a clock.

#include <cstdint>
#include <optional>
#include <utility>

#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/math/integer.hpp"
#include "actionnet/net/status.hpp"
#include "actionnet/rollback/clock.hpp"
#include "actionnet/world/tick.hpp"

namespace actionnet {

/// [net.silence]
inline constexpr int32_t silence_us = 10 * second_us;

/// [net.silence] Whether a deadline has expired. True as well after a sleep so long that `now`
/// seems the earlier by as much.
constexpr bool has_passed(int32_t duration_us, Time since, Time now) {
  return static_cast<int64_t>(magnitude(us_between(since, now))) >= duration_us;
}

/// [tuning.client], [tuning.server] For something that is repeated.
class ResendTimer {
 public:
  /// True at first, and then if `gap_us` has passed since it last was.
  bool is_due(int32_t gap_us, Time now) {
    if (last_ && !has_passed(gap_us, *last_, now)) return false;
    last_ = now;
    return true;
  }
  /// As if it had been due now.
  void restart(Time now) { last_ = now; }

 private:
  std::optional<Time> last_;
};

/// [net.sequence] How much of the next tick has passed, in 256ths.
inline uint8_t subtick_of(const ActionNetClock& clock) {
  return static_cast<uint8_t>(raw(clock.fraction()) / (q20_one / subticks_per_tick));
}

/// The mean time that a tick's work takes, over about the last 60.
class StepTimer {
 public:
  /// With no stopwatch, it stays 0.
  explicit StepTimer(Stopwatch stopwatch) : stopwatch_(stopwatch) {}

  int64_t mean_ns() const { return mean_ns_; }
  /// Work that is counted with the next tick's.
  void add(auto work) {
    const int64_t start = read();
    work();
    spent_ns_ += read() - start;
  }
  void time(auto tick) {
    add(tick);
    count_ = std::min(count_ + 1, 60);
    mean_ns_ += (std::exchange(spent_ns_, 0) - mean_ns_) / count_;
  }

 private:
  int64_t read() const { return stopwatch_ != nullptr ? stopwatch_() : 0; }

  Stopwatch stopwatch_;
  int64_t spent_ns_ = 0;
  int64_t mean_ns_ = 0;
  int32_t count_ = 0;
};

}  // namespace actionnet
