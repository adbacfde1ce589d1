#pragma once

#include <cstdint>

#include "actionnet/base/fields.hpp"

namespace actionnet {

/// [world.state] The number of ticks simulated. It wraps around, and nothing depends on its
/// absolute value. Compare ticks with `ticks_between`, never with `<`.
enum class Tick : uint32_t {};

/// [rollback.tick-order] `count` may be negative.
constexpr Tick tick_after(Tick tick, int64_t count = 1) {
  return Tick{raw(tick) + static_cast<uint32_t>(count)};
}

/// [rollback.tick-order] Positive if `from` is before `to`.
constexpr int32_t ticks_between(Tick from, Tick to) {
  return static_cast<int32_t>(raw(to) - raw(from));
}

// The built-in comparisons would be wrong once in 2^32 ticks, which no test of a game would find.
bool operator<(Tick, Tick) = delete;
bool operator>(Tick, Tick) = delete;
bool operator<=(Tick, Tick) = delete;
bool operator>=(Tick, Tick) = delete;

}  // namespace actionnet
