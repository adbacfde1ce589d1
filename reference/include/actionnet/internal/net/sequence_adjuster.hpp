#pragma once

#include <cstdint>
#include <string_view>

#include "actionnet/internal/net/links/drift_tracker.hpp"
#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

/// The name of the policy that conformance/spec/tuning.md defines.
inline constexpr std::string_view tuning_policy = "steady";

namespace limits {
inline constexpr int32_t lead_ticks = 60;
}

/// What a pong tells the adjuster.
struct PongSample {
  Time sent{};          ///< When the packet that it answers was.
  SubtickTime place{};  ///< The server's, when that came.
  int32_t rtt_us = 0;
  uint8_t loss = 0;    ///< Of the client's packets, in 256ths.
  int32_t missed = 0;  ///< Inputs, since the last pong.

  static constexpr auto fields() {
    return field_list(Field{"sent", &PongSample::sent}, Field{"place", &PongSample::place},
                      Field{"rtt", &PongSample::rtt_us}, Field{"loss", &PongSample::loss},
                      Field{"missed", &PongSample::missed});
  }
};

struct Steering {
  int32_t error = 0;  ///< How far the client is behind where it should be, in 256ths of a tick.
  int32_t pace = ActionNetClock::normal_pace;
  int32_t jump = 0;  ///< Ticks to coast; or if negative, to leave out.

  static constexpr auto fields() {
    return field_list(Field{"error", &Steering::error}, Field{"pace", &Steering::pace},
                      Field{"jump", &Steering::jump});
  }
};

/// [tuning.estimate] Keeps a client just so far ahead that its inputs come in time ([net.lead]). It
/// estimates where the server will be when a packet arrives, which its own steering does not
/// affect, and so the delay in hearing of it cannot make the lead swing. Distances are in 256ths of
/// a tick.
class ClientSequenceAdjuster {
 public:
  ClientSequenceAdjuster(int32_t tick_rate, Policy policy);

  /// [links.drift] `is_congested` says whether the client's packets are waiting in a queue.
  void hear(const PongSample& pong_sample, bool is_congested = false);
  /// [links.sending] The inputs that this makes late say nothing about the link.
  void note_held_inputs() { calm_ = 0; }
  /// [tuning.margin] The time between two inputs packets.
  void space(int32_t gap_us);
  /// [tuning.margin] How long after its moment a tick was sampled, as it is between two frames.
  void note_lag(int32_t parts);
  /// [tuning.steer] It must have heard something.
  Steering steer(Time now, SubtickTime own);

  SubtickTime estimate() const { return estimate_; }
  int32_t spread() const { return spread_; }
  int32_t spacing() const { return spacing_; }
  int32_t lag() const { return lag_; }
  /// [links.drift] In thousandths.
  int32_t drift() const { return drift_tracker_ ? drift_tracker_->drift() : 0; }
  /// [tuning.margin] How early an input should arrive at the first try.
  int32_t margin() const;
  /// [tuning.steer] How far ahead of the server it aims to be.
  int32_t lead() const;

 private:
  int32_t span(int32_t duration_us) const { return subticks_in(duration_us, tick_rate_); }
  int64_t server_span(int32_t duration_us) const;
  int32_t half_trip() const { return span(last_.rtt_us / 2); }
  void take_ordinary(int64_t miss);
  void take_outlier(int64_t miss, int32_t gate);
  void widen_spread(int64_t toward, int32_t weight);

  int32_t tick_rate_;
  std::optional<DriftTracker> drift_tracker_;  // With the adaptive policy.
  PongSample last_;
  SubtickTime estimate_{};  // For a packet sent at `last_.sent`.
  int32_t spread_ = 0;
  int32_t count_ = 0;
  int64_t run_ = 0;  // The miss of an outlier that came just before.
  int32_t calm_ = 0;
  int32_t spacing_;
  int32_t lag_ = 0;
  int32_t cushion_ = 0;
  bool has_steered_ = false;
};

}  // namespace actionnet
