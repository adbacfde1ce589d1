#pragma once

#include <chrono>
#include <cstdint>

namespace actionnet::kit {

/// Measures time, without that for which this process was suspended, as by Ctrl-Z. Read it often:
/// all the time between two readings is left out if a suspension fell there.
class AwakeTimer {
 public:
  AwakeTimer();

  std::chrono::microseconds elapsed();
  /// What has been left out, up to the latest reading.
  std::chrono::microseconds suspended() const { return suspended_; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point began_ = Clock::now();
  Clock::time_point read_ = began_;
  std::chrono::microseconds suspended_{};
  uint32_t resumptions_;
};

}  // namespace actionnet::kit
