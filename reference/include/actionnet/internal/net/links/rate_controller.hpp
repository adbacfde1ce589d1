#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

/// [links.reports] What a report says about one stamp. The totals wrap.
struct Confirmation {
  Time time{};           ///< When the report arrived.
  Time sent{};           ///< When the stamp was sent.
  uint16_t arrived = 0;  ///< As in a Stamp.
  int32_t rtt_us = 0;
  uint32_t sent_bytes = 0;
  uint32_t sent_packets = 0;
  uint32_t received_bytes = 0;

  static constexpr auto fields() {
    return field_list(Field{"time", &Confirmation::time}, Field{"sent", &Confirmation::sent},
                      Field{"arrived", &Confirmation::arrived}, Field{"rtt", &Confirmation::rtt_us},
                      Field{"bytes", &Confirmation::sent_bytes},
                      Field{"packets", &Confirmation::sent_packets},
                      Field{"received", &Confirmation::received_bytes});
  }
};

/// Congestion control: finds how many bytes a second a link carries without a queue or extra loss.
/// A longer route and random loss look like congestion at first. It tells them apart by slowing
/// down, and gives the rate back if that changes nothing.
class RateController {
 public:
  static constexpr int32_t least_rate = 1000;

  /// `tolerance_us` is the queue that it accepts on a link with no jitter.
  RateController(int32_t most_rate, int32_t tolerance_us);

  void confirm(const Confirmation& confirmation);

  int32_t rate() const { return rate_; }
  /// The last confirmation's, for a user that measures no round trips of its own.
  int32_t rtt_us() const { return latest_ ? latest_->rtt_us : 250 * millisecond_us; }
  /// [links.delay] How long this side's latest packet waited on its way.
  int32_t queue_us() const { return queue_us_; }
  /// [links.delay] The longest queue that is not congestion.
  int32_t threshold_us() const;
  /// [links.delay] There is a queue in this direction, or a long one in either.
  bool sees_queue() const { return queue_us_ > threshold_us() || long_trips_since_.has_value(); }
  /// [links.pacing] A stamp that is unconfirmed after so long means that the link has stalled.
  int32_t patience_us() const;
  /// [links.growth] What the link carried when it was last congested; 0 if that is not known.
  int32_t ceiling() const { return ceiling_; }
  /// [links.loss] In 256ths.
  int32_t usual_loss() const { return usual_loss_; }

 private:
  void measure(const Confirmation& earlier, const Confirmation& later);
  void end_round(const Confirmation& last);
  void answer_queue(int32_t delivery_rate);
  void grow(int32_t sending_rate);
  void end_window(const Confirmation& last);
  void cut(int32_t delivery_rate, int32_t share_us);
  void give_back();
  bool is_stale(const Confirmation& first) const;

  int32_t most_rate_;
  int32_t tolerance_us_;
  int32_t rate_;
  int32_t rate_before_ = 0;  // Before the cuts that are being judged.
  std::optional<Time> last_cut_;
  int32_t ceiling_ = 0;

  std::optional<Confirmation> latest_;
  int32_t base_us_ = 0;  // The round trip with empty queues.
  int32_t step_us_ = 0;  // The last change in the delay of this side's packets.
  int32_t noise_us_ = 0;
  int32_t queue_us_ = 0;
  std::optional<Time> long_trips_since_;

  Confirmation round_start_;
  int32_t round_count_ = 0;
  int32_t round_least_us_ = 0;
  int32_t queue_cuts_ = 0;  // In a row.
  int32_t judged_queue_us_ = 0;

  Confirmation window_start_;
  int32_t window_count_ = 0;
  int32_t usual_loss_ = 0;
  int32_t lossy_windows_ = 0;  // In a row.
  int32_t judged_loss_ = 0;
};

}  // namespace actionnet
