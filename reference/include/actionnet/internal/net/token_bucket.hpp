#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

/// [tuning.bucket] Limits a rate of bytes, or of anything else.
class TokenBucket {
 public:
  /// It holds what `burst_us` brings, and begins full.
  TokenBucket(int32_t per_second, Time now, int32_t burst_us = 50 * millisecond_us)
      : per_second_(per_second), full_(int64_t{per_second} * burst_us), level_(full_), last_(now) {}

  void refill(Time now) {
    const int64_t elapsed_us = std::max(us_between(std::exchange(last_, now), now), 0);
    level_ = std::min(level_ + elapsed_us * per_second_, full_);
  }
  bool is_open() const { return level_ > 0; }
  /// [net.misbehaviour]
  bool is_in_debt() const { return level_ < 0; }
  void take(size_t amount) { level_ -= static_cast<int64_t>(amount) * second_us; }
  /// [rooms.rates] False, and it takes nothing, unless it has 1 by now.
  bool take_one(Time now) {
    refill(now);
    if (level_ < second_us) return false;
    take(1);
    return true;
  }

 private:
  int32_t per_second_;
  int64_t full_;  // In millionths, like the level.
  int64_t level_;
  Time last_;
};

}  // namespace actionnet
