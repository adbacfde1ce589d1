#include "actionnet/internal/net/links/rate_controller.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/net/links/link_bounds.hpp"

namespace actionnet {
namespace {

constexpr int32_t first_rate = 32'000;
constexpr int32_t confirmations_in_a_round = 4;
constexpr uint32_t packets_in_a_window = 64;

// [links.rounds] In bytes a second.
int32_t rate_of(uint32_t bytes, int64_t duration_us) {
  return clamp_to(div_floor(int64_t{bytes} * second_us, std::max<int64_t>(duration_us, 1000)),
                  INT32_MAX);
}

// [links.delay] By the other side's clock.
int32_t us_between_arrivals(const Confirmation& first, const Confirmation& last) {
  return 1024 * static_cast<int16_t>(last.arrived - first.arrived);
}

// [links.rounds]
int32_t delivery_rate(const Confirmation& first, const Confirmation& last) {
  return rate_of(last.received_bytes - first.received_bytes, us_between_arrivals(first, last));
}

}  // namespace

// [links.rounds]
RateController::RateController(int32_t most_rate, int32_t tolerance_us)
    : most_rate_(std::max(most_rate, least_rate)),
      tolerance_us_(tolerance_us),
      rate_(std::min(first_rate, most_rate_)) {}

// [links.delay]
int32_t RateController::threshold_us() const { return tolerance_us_ + 5 * noise_us_; }

// [links.pacing]
int32_t RateController::patience_us() const {
  const int32_t without_queue_us = latest_ ? latest_->rtt_us - queue_us_ : limits::round_trip_us;
  return without_queue_us + threshold_us() + 400 * millisecond_us;
}

// [links.rounds]
void RateController::confirm(const Confirmation& confirmation) {
  const std::optional<Confirmation> before = std::exchange(latest_, confirmation);
  if (before) measure(*before, confirmation);   // [links.delay]
  if (!before) base_us_ = confirmation.rtt_us;  // [links.delay]
  // Nothing is learnt about the rate from the time in which a link carried nothing.
  const bool is_after_outage =
      !before || std::max(us_between(before->sent, confirmation.sent),
                          us_between_arrivals(*before, confirmation)) > 500 * millisecond_us;
  // Times wrap, so an old cut is forgotten.
  if (last_cut_ && has_passed(60 * second_us, *last_cut_, confirmation.time)) last_cut_.reset();
  if (is_after_outage) {
    round_start_ = window_start_ = confirmation;
    round_count_ = window_count_ = 0;
    return;
  }
  round_least_us_ = round_count_ == 0 ? queue_us_ : std::min(round_least_us_, queue_us_);
  if (++round_count_ == confirmations_in_a_round) end_round(confirmation);
  // [links.loss]
  window_count_ = std::min(window_count_ + 1, confirmations_in_a_round);
  if (window_count_ == confirmations_in_a_round &&
      confirmation.sent_packets - window_start_.sent_packets >= packets_in_a_window) {
    end_window(confirmation);
  }
}

// [links.delay] The round trip alone would blame this side for a queue in the other direction. But
// the two clocks drift apart, so the round trip bounds what their difference shows.
void RateController::measure(const Confirmation& earlier, const Confirmation& later) {
  const int32_t before = std::exchange(
      step_us_,
      clamp_to(int64_t{us_between_arrivals(earlier, later)} - us_between(earlier.sent, later.sent),
               silence_us));
  base_us_ = std::min(base_us_, later.rtt_us);
  const int32_t both_ways_us = later.rtt_us - base_us_;
  queue_us_ = std::clamp(queue_us_ + step_us_, 0, both_ways_us);

  // A clock that drifts the other way hides a queue. So one that lasts is taken to be this side's.
  if (both_ways_us <= threshold_us() + 200 * millisecond_us) {
    long_trips_since_.reset();
  } else if (!long_trips_since_) {
    long_trips_since_ = later.time;
  } else if (has_passed(4 * second_us, *long_trips_since_, later.time)) {
    queue_us_ = both_ways_us;
  }

  // Jitter makes the delay zigzag, while a queue moves it steadily.
  const bool has_turned = (before < 0) != (step_us_ < 0);
  const int32_t zigzag =
      has_turned ? std::min({std::abs(before), std::abs(step_us_), 100 * millisecond_us}) : 0;
  noise_us_ += narrow(div_nearest(zigzag - noise_us_, 16));
}

// [links.rounds] It began before the last cut could show.
bool RateController::is_stale(const Confirmation& first) const {
  return last_cut_ && us_between(*last_cut_, first.sent) < 0;
}

// [links.rounds]
void RateController::end_round(const Confirmation& last) {
  const Confirmation first = std::exchange(round_start_, last);
  round_count_ = 0;
  ACTIONNET_TRACE(note("links.rounds", "least threshold", round_least_us_, threshold_us()));
  if (is_stale(first)) return;
  if (round_least_us_ > threshold_us()) return answer_queue(delivery_rate(first, last));
  queue_cuts_ = 0;
  if (lossy_windows_ == 0 && 2 * round_least_us_ <= threshold_us()) {
    grow(rate_of(last.sent_bytes - first.sent_bytes, us_between(first.sent, last.sent)));
  }
}

// [links.queues]
void RateController::answer_queue(int32_t delivery_rate) {
  const int32_t change_us = round_least_us_ - std::exchange(judged_queue_us_, round_least_us_);
  const int32_t leeway_us = 25 * millisecond_us + 2 * noise_us_;
  if (queue_cuts_ == 0) {
    // The queue then drains in about a second.
    const int32_t share_us = std::clamp(round_least_us_, second_us / 8, second_us / 2);
    rate_before_ = rate_;
    queue_cuts_ = share_us == second_us / 2 ? 2 : 1;
    cut(delivery_rate, share_us);
  } else if (change_us < -leeway_us) {
    queue_cuts_ = 1;
  } else if (queue_cuts_ == 1 || change_us > leeway_us) {
    queue_cuts_ = 2;
    cut(delivery_rate, second_us / 2);
  } else {
    base_us_ = latest_->rtt_us;
    queue_us_ = queue_cuts_ = 0;
    give_back();
  }
}

// [links.growth] It stays close to what has been sent, since a higher rate has not been tried.
void RateController::grow(int32_t sending_rate) {
  const int64_t tried = std::min(sending_rate, rate_);
  const int64_t safe = div_floor(7 * int64_t{ceiling_}, 8);
  if (tried >= 2 * int64_t{ceiling_}) ceiling_ = 0;
  int64_t grown = 2 * tried;
  if (ceiling_ > 0) {
    const bool is_near_ceiling = 4 * tried <= 5 * int64_t{ceiling_};
    grown = std::max(tried + div_floor(tried, is_near_ceiling ? 32 : 8),
                     std::min(tried + div_floor(tried, 2), safe));
  }
  rate_ = narrow(std::clamp<int64_t>(grown, rate_, most_rate_));
}

// [links.loss]
void RateController::end_window(const Confirmation& last) {
  const Confirmation first = std::exchange(window_start_, last);
  window_count_ = 0;
  if (is_stale(first)) return;
  const int64_t sent = std::max(last.sent_bytes - first.sent_bytes, 1U);
  const int64_t received = std::min<int64_t>(last.received_bytes - first.received_bytes, sent);
  const int32_t loss = narrow(div_floor(256 * (sent - received), sent));
  ACTIONNET_TRACE(note("links.loss", "loss usual lossy", loss, usual_loss_, lossy_windows_));
  if (lossy_windows_ == 2) {
    lossy_windows_ = 0;
    if (2 * loss < judged_loss_) return;
    usual_loss_ = std::min(loss, judged_loss_);
    give_back();
  } else if (loss <= usual_loss_ + usual_loss_ / 2 + 24) {
    lossy_windows_ = 0;
    if (ceiling_ == 0 || loss < usual_loss_) {
      usual_loss_ += narrow(div_nearest(loss - usual_loss_, 8));
    }
  } else if (++lossy_windows_ == 2) {
    judged_loss_ = loss;
    rate_before_ = rate_;
    cut(delivery_rate(first, last), second_us / 8);
  }
}

// [links.rounds] To below what the link has carried, by `share_us` of each second.
void RateController::cut(int32_t delivery_rate, int32_t share_us) {
  const int64_t carried = std::min(rate_, delivery_rate);
  rate_ =
      narrow(std::max<int64_t>(div_floor(carried * (second_us - share_us), second_us), least_rate));
  ceiling_ = std::clamp(delivery_rate, least_rate, most_rate_);
  last_cut_ = latest_->time;
}

// [links.rounds]
void RateController::give_back() {
  rate_ = std::max(rate_, rate_before_);
  ceiling_ = 0;
}

}  // namespace actionnet
