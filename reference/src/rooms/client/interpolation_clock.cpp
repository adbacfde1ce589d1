// The jitter buffer for drawing: how far behind the newest state to interpolate.

#include "actionnet/internal/rooms/interpolation_clock.hpp"

#include <utility>

#include "actionnet/internal/base/trace.hpp"

namespace actionnet {

void InterpolationClock::tell(Tick tick, Time now) {
  const std::optional<Tick> last = std::exchange(last_tick_, tick);
  estimate_ = subtick_after(estimate_, span(us_between(std::exchange(anchor_, now), now)));
  const int32_t miss = subticks_between(estimate_, subtick_time(tick, 0));
  const auto distance = static_cast<int64_t>(magnitude(miss));
  if (!last || distance > span(500 * millisecond_us)) {
    estimate_ = subtick_time(tick, 0);
    return;
  }
  const int64_t step = std::min<int64_t>(int64_t{ticks_between(*last, tick)} * subticks_per_tick,
                                         span(250 * millisecond_us));
  estimate_ = subtick_after(estimate_, div_nearest(miss, 16));
  spread_ += narrow(div_nearest(distance - spread_, 16));
  gap_ += narrow(div_floor(step - gap_, step > gap_ ? 2 : 32));
  ACTIONNET_TRACE(note("rooms.playhead", "miss step estimate spread gap", miss, step, estimate_,
                       spread_, gap_));
}

SubtickTime InterpolationClock::advance(Time now) {
  const std::optional<Time> last = std::exchange(advanced_, now);
  const int32_t elapsed = last ? std::max(span(us_between(*last, now)), 0) : 0;
  const SubtickTime target = subtick_after(estimate_, span(us_between(anchor_, now)) - delay());
  const int32_t error = subticks_between(subtick_after(place_, elapsed), target);
  const bool jumps = !last || static_cast<int64_t>(magnitude(error)) > span(250 * millisecond_us);
  ACTIONNET_TRACE(
      note("rooms.playhead", "elapsed delay target error", elapsed, delay(), target, error));
  return place_ = jumps ? target : subtick_after(place_, elapsed + clamp_to(error, elapsed / 8));
}

}  // namespace actionnet
