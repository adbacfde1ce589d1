#pragma once

// Time between ticks, which is measured in 1/256 of a tick.

#include "actionnet/math/integer.hpp"
#include "actionnet/world/tick.hpp"

namespace actionnet {

inline constexpr int32_t millisecond_us = 1000;
inline constexpr int32_t second_us = 1000 * millisecond_us;

/// [tuning.estimate] A tick and a fraction of the next. It wraps.
enum class SubtickTime : uint32_t {};
inline constexpr int32_t subticks_per_tick = 256;

constexpr SubtickTime subtick_time(Tick tick, int32_t part) {
  return SubtickTime{raw(tick) * subticks_per_tick + part};
}
constexpr SubtickTime subtick_after(SubtickTime time, int64_t parts) {
  return SubtickTime{raw(time) + static_cast<uint32_t>(parts)};
}
constexpr int32_t subticks_between(SubtickTime from, SubtickTime to) {
  return static_cast<int32_t>(raw(to) - raw(from));
}

/// [tuning.estimate] The chapter's `span`.
constexpr int32_t subticks_in(int32_t duration_us, int32_t tick_rate) {
  return narrow(div_nearest(int64_t{duration_us} * tick_rate * subticks_per_tick, second_us));
}

constexpr int32_t milliticks_in(int64_t parts) {
  return clamp_to(div_nearest(parts * 1000, subticks_per_tick), INT32_MAX);
}

/// [rooms.blend] The most by which anything is drawn past the latest state, in subticks.
constexpr int32_t extrapolation_limit(int32_t tick_rate) {
  return subticks_in(100 * millisecond_us, tick_rate);
}

}  // namespace actionnet
