#pragma once

// Made-up links for the parts of the adaptive policy. Each script begins a case.

#include <map>

#include "adapter/layers/links/links_operations.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {

/// One direction is narrow, and the other has only a delay.
struct Bottleneck {
  int32_t bytes_per_s = 1'000'000;
  int32_t queue_ms = 4000;
  int32_t delay_ms = 50;
  int32_t return_delay_ms = 50;
  int32_t jitter_ms = 0;
  int32_t loss_percent = 0;
  int32_t drift = 0;         ///< Of the receiver's clock, in thousandths.
  int32_t demand = 100'000;  ///< What the sender would like to send in a second.
};

/// A sender that obeys its rate controller.
class ControllerScript {
 public:
  ControllerScript(Recorder& recorder, Rng& rng, int32_t most = 256'000,
                   int32_t tolerance_us = 50'000, uint32_t origin = UINT32_MAX - 900'000);

  /// For so many stamps. A confirmation that would overtake an earlier one is left out.
  void play(int stamps, const Bottleneck& link, int32_t gap_ms = 50);
  /// The link carries nothing for so long.
  void stall(int32_t duration_ms) { busy_until_us_ = now_us_ + 1000 * int64_t{duration_ms}; }

 private:
  void send(int32_t bytes, const Bottleneck& link);

  Recorder& recorder_;
  Rng& rng_;
  uint32_t origin_;
  RateController controller_;
  int64_t now_us_ = 0;
  int64_t busy_until_us_ = 0;
  int64_t last_report_us_ = 0;
  Confirmation totals_;
  std::multimap<int64_t, Confirmation> flying_;
};

/// A pacer whose peer stamps and reports as the reference does.
class PacerScript {
 public:
  PacerScript(Recorder& recorder, Rng& rng, PacerSide side, int32_t most = 256'000,
              uint32_t origin = UINT32_MAX - 300'000);

  /// In each update it sends a packet of each of those sizes and priorities, if it may.
  void play(int updates, int32_t gap_us, const std::vector<PaceSend>& wanted,
            const Bottleneck& link);

 private:
  struct Flying {
    uint16_t size;
    std::optional<Stamp> stamp;
  };

  Time now() const { return time_from_us(origin_ + now_us_); }
  void exchange(const Bottleneck& link, std::vector<PaceAction>& actions);
  void post(size_t size, const std::optional<Stamp>& stamp, const Bottleneck& link);

  Recorder& recorder_;
  Rng& rng_;
  uint32_t origin_;
  int64_t now_us_ = 0;
  int64_t busy_until_us_ = 0;
  Pacer own_;
  Pacer peer_;
  std::multimap<int64_t, Flying> outgoing_;
  std::multimap<int64_t, Flying> incoming_;
};

/// Measurements of a server that runs `drift` thousandths fast.
class TrackerScript {
 public:
  TrackerScript(Recorder& recorder, Rng& rng, int32_t tick_rate,
                uint32_t origin = UINT32_MAX - 900'000);

  void play(int count, int32_t drift, int32_t jitter_ms, int32_t gap_us = 83'333,
            bool is_congested = false);
  void leap(int32_t parts) { place_ = subtick_after(place_, parts); }

 private:
  Recorder& recorder_;
  Rng& rng_;
  int32_t tick_rate_;
  Time now_;
  SubtickTime place_;
};

}  // namespace actionnet::kit
