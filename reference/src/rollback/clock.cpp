#include "actionnet/rollback/clock.hpp"

#include <algorithm>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet {
namespace {

// A million microseconds, at a pace of a thousand thousandths.
constexpr int64_t carry_per_tick = 1'000'000'000;

}  // namespace

ActionNetClock::ActionNetClock(int32_t tick_rate, Time now, int32_t most_ticks)
    : tick_rate_(std::clamp(tick_rate, limits::least_tick_rate, limits::tick_rate)),
      most_ticks_(std::max(most_ticks, 1)),
      last_(now) {}

int32_t ActionNetClock::advance(Time now) {
  const int64_t elapsed_us = std::max(us_between(last_, now), 0);
  last_ = now;
  carry_ += elapsed_us * tick_rate_ * pace_;
  const int64_t whole = div_floor(carry_, carry_per_tick);
  carry_ = rem_floor(carry_, carry_per_tick);
  const int64_t due = std::min<int64_t>(whole, most_ticks_);
  dropped_ticks_ += whole - due;
  ACTIONNET_TRACE(note("rollback.clock", "now elapsed due carry", now, elapsed_us, due, carry_));
  return narrow(due);
}

Q20 ActionNetClock::fraction() const {
  return Q20{narrow(div_floor(carry_ * q20_one, carry_per_tick))};
}

int32_t ActionNetClock::us_until_next_tick() const {
  return narrow(div_ceil(carry_per_tick - carry_, int64_t{tick_rate_} * pace_));
}

void ActionNetClock::set_pace(int32_t pace) {
  pace_ = std::clamp(pace, normal_pace / 2, normal_pace * 2);
}

}  // namespace actionnet
