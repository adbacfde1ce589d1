// Clock synchronization: keeps a client's ticks just far enough ahead of the server's.

#include "actionnet/internal/net/sequence_adjuster.hpp"

#include <cstdlib>
#include <utility>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/net/links/link_bounds.hpp"

namespace actionnet {
namespace {

constexpr int32_t trusted_count = 8;  // Until then, no sounding is an outlier.
constexpr int32_t longest_count = 32;
constexpr int32_t calm_count =
    24;  // About 2 s, by when the misses of a jump have all been heard of.
constexpr int32_t slack_us = 15 * millisecond_us;
constexpr int32_t stall_us = 250 * millisecond_us;
constexpr int32_t most_lead = limits::lead_ticks * subticks_per_tick;

// In thousandths. Being late loses inputs and being early only delays them, so it hurries more.
constexpr int32_t pace_per_tick_of_error = 60;
constexpr int32_t most_slowing = 60;
constexpr int32_t most_hurrying = 125;

}  // namespace

ClientSequenceAdjuster::ClientSequenceAdjuster(int32_t tick_rate, Policy policy)
    : tick_rate_(tick_rate), spacing_(span(16'667)) {
  if (policy == Policy::adaptive) drift_tracker_.emplace(tick_rate);  // [links.drift]
}

// [links.drift] How far the server goes in that time.
int64_t ClientSequenceAdjuster::server_span(int32_t duration_us) const {
  return div_nearest(int64_t{span(duration_us)} * (1000 + drift()), 1000);
}

void ClientSequenceAdjuster::hear(const PongSample& pong_sample, bool is_congested) {
  // [links.drift] The inputs that were late before a drift was found say nothing about the link.
  const bool had_drift = drift() != 0;
  if (drift_tracker_) drift_tracker_->hear(pong_sample.sent, pong_sample.place, is_congested);
  if (is_congested || (!had_drift && drift() != 0)) calm_ = 0;

  const Time anchor = std::exchange(last_, pong_sample).sent;
  if (count_ == 0) {
    estimate_ = pong_sample.place;
    count_ = 1;
    return;
  }
  estimate_ = subtick_after(estimate_, server_span(us_between(anchor, pong_sample.sent)));
  const int64_t miss = subticks_between(estimate_, pong_sample.place);
  const int32_t gate = 3 * spread_ + 3 * subticks_per_tick / 4;
  const bool is_ordinary = count_ < trusted_count || std::abs(miss) <= gate;
  ACTIONNET_TRACE(
      note("tuning.estimate", "estimate miss gate inlier", estimate_, miss, gate, is_ordinary));
  if (is_ordinary) {
    take_ordinary(miss);
  } else {
    take_outlier(miss, gate);
  }
  ACTIONNET_TRACE(note("tuning.estimate", "count estimate spread run calm", count_, estimate_,
                       spread_, run_, calm_));
  // [tuning.margin]
  const bool was_unforeseen = is_ordinary && calm_ >= calm_count && pong_sample.missed >= 1 &&
                              pong_sample.missed <= tick_rate_ / 4;
  cushion_ = std::clamp(cushion_ + (was_unforeseen ? span(8 * millisecond_us) : -1), 0,
                        span(100 * millisecond_us));
}

void ClientSequenceAdjuster::take_ordinary(int64_t miss) {
  run_ = 0;
  calm_ = std::min(calm_ + 1, calm_count);
  count_ = std::min(count_ + 1, longest_count);
  // [links.drift] The drift is never exact, and a long memory would add its error up. A spread so
  // wide comes from an incident, and should be forgotten soon.
  if (drift_tracker_ && (drift() != 0 || spread_ > span(50 * millisecond_us))) {
    count_ = std::min(count_, trusted_count);
  }

  estimate_ = subtick_after(estimate_, div_nearest(miss, count_));
  widen_spread(std::abs(miss), count_);
}

void ClientSequenceAdjuster::take_outlier(int64_t miss, int32_t gate) {
  if (run_ == 0 || (run_ < 0) != (miss < 0)) {
    run_ = miss;
    return widen_spread(gate, longest_count);
  }
  estimate_ = subtick_after(estimate_, std::abs(run_) < std::abs(miss) ? run_ : miss);
  count_ = trusted_count;
  run_ = 0;
  calm_ = 0;
}

void ClientSequenceAdjuster::widen_spread(int64_t toward, int32_t weight) {
  spread_ = clamp_to(spread_ + div_nearest(toward - spread_, weight), most_lead);
}

void ClientSequenceAdjuster::space(int32_t gap_us) {
  spacing_ += narrow(div_nearest(span(std::clamp(gap_us, 0, 100 * millisecond_us)) - spacing_, 8));
}

void ClientSequenceAdjuster::note_lag(int32_t parts) {
  const int32_t excess = std::clamp(parts, 0, span(100 * millisecond_us)) - lag_;
  lag_ += narrow(div_floor(excess, excess > 0 ? 4 : 32));
  ACTIONNET_TRACE(note("tuning.margin", "excess lag", excess, lag_));
}

int32_t ClientSequenceAdjuster::margin() const {
  // A line close to log(0.001) / log(loss) - 1, in 256ths.
  const int64_t repeats = 128 + div_nearest(29 * std::min<int64_t>(last_.loss, 128), 2);
  const int32_t retries = narrow(div_nearest(spacing_ * repeats, 256));
  ACTIONNET_TRACE(note("tuning.margin", "spacing retries spread lag cushion", spacing_, retries,
                       spread_, lag_, cushion_));
  return span(slack_us) + std::max(retries + spread_, 2 * spread_ + retries / 2) + lag_ + cushion_;
}

int32_t ClientSequenceAdjuster::lead() const {
  const int32_t most = drift_tracker_ ? span(limits::lead_us) : most_lead;  // [links.bounds]
  return std::clamp(margin() + half_trip(), subticks_per_tick, most);
}

Steering ClientSequenceAdjuster::steer(Time now, SubtickTime own) {
  const SubtickTime target =
      subtick_after(estimate_, server_span(us_between(last_.sent, now)) + lead() - half_trip());
  const int64_t error = subticks_between(own, target);
  const int64_t change = div_nearest(error * pace_per_tick_of_error, subticks_per_tick);
  Steering steering{narrow(error),
                    ActionNetClock::normal_pace +
                        narrow(std::clamp<int64_t>(change, -most_slowing, most_hurrying))};
  steering.pace += drift();  // [links.drift]
  if (!std::exchange(has_steered_, true) || std::abs(error) > span(stall_us)) {
    steering.jump = narrow(div_ceil(error, subticks_per_tick));
  }
  if (steering.jump != 0) calm_ = 0;
  ACTIONNET_TRACE(note("tuning.steer", "half target error pace jump", half_trip(), target, error,
                       steering.pace, steering.jump));
  return steering;
}

}  // namespace actionnet
