#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

/// [links.bounds] They are times, so that they hold at every tick rate.
namespace limits {
inline constexpr int32_t round_trip_us = 2 * second_us;
inline constexpr int32_t lead_us = 1500 * millisecond_us;
inline constexpr int32_t history_s = 3;
inline constexpr int32_t early_input_s = 2;
}  // namespace limits

/// [links.bounds] Tells when something has been wrong for a while.
class Streak {
 public:
  /// Call it each time that it is wrong. True once that has gone on for `duration_us`, with no
  /// pause of a second.
  bool extend(Time now, int32_t duration_us) {
    if (!last_ || has_passed(second_us, *last_, now)) first_ = now;
    last_ = now;
    return has_passed(duration_us, first_, now);
  }

 private:
  Time first_{};
  std::optional<Time> last_;
};

}  // namespace actionnet
