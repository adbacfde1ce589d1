#pragma once

#include <array>
#include <csignal>
#include <cstdint>

#include "io/awake_timer.hpp"

namespace actionnet::kit {

/// How long a command runs on the real clock: for a set time, or until SIGINT, SIGTERM or SIGHUP.
/// The same signal again ends the process at once. Time for which it is suspended does not count.
class RunTime {
 public:
  /// With 0, only a signal ends it.
  explicit RunTime(int64_t duration_us);
  RunTime(const RunTime&) = delete;
  RunTime& operator=(const RunTime&) = delete;
  ~RunTime();

  int64_t elapsed_us() const;
  bool is_over() const;
  /// By a signal.
  static bool is_interrupted();

 private:
  mutable AwakeTimer timer_;
  int64_t duration_us_;
  std::array<struct sigaction, 3> previous_{};
};

}  // namespace actionnet::kit
