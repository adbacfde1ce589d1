// [links.drift]

#include "actionnet/internal/net/links/drift_tracker.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace actionnet {

void DriftTracker::hear(Time sent, SubtickTime place, bool is_congested) {
  const int32_t gap_us = last_sent_ ? us_between(*last_sent_, sent) : INT32_MAX;
  if (gap_us < 60 * millisecond_us) return;
  if (gap_us <= 2 * second_us && !is_congested) {
    const int32_t elapsed = subticks_in(gap_us, tick_rate_);
    const int64_t gain = int64_t{subticks_between(last_place_, place)} - elapsed;
    // A stall or a new route is one large step, which must not look like a trend.
    if (std::abs(gain) <= elapsed + subticks_in(100 * millisecond_us, tick_rate_)) {
      steps_.append() = {elapsed, narrow(gain)};
      drift_ = trend();
    }
  }
  last_sent_ = sent;
  last_place_ = place;
}

// The running totals of the steps fall into four groups, whose means must rise or fall together.
int32_t DriftTracker::trend() const {
  const size_t size = steps_.size() / 4;
  if (size < 3) return 0;
  std::array<int64_t, 4> times{};
  std::array<int64_t, 4> gains{};
  int64_t time = 0;
  int64_t gain = 0;
  int64_t movement = 0;
  for (size_t i = 0; i < 4 * size; ++i) {
    const Step& step = steps_[steps_.size() - 4 * size + i];
    times[i / size] += time += step.elapsed;
    gains[i / size] += gain += step.gain;
    movement += std::abs(step.gain);
  }
  std::array<int64_t, 3> slopes{};
  for (size_t i = 0; i < slopes.size(); ++i) {
    const int64_t rise = gains[i + 1] - gains[i];
    if (8 * std::abs(rise) <= movement || (rise < 0) != (gains[1] < gains[0])) return 0;
    slopes[i] = div_nearest(1000 * rise, times[i + 1] - times[i]);
  }
  std::sort(slopes.begin(), slopes.end());
  return clamp_to(slopes[1], 400);
}

}  // namespace actionnet
