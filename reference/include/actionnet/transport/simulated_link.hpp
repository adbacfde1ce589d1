#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "actionnet/base/bytes.hpp"
#include "actionnet/math/random.hpp"

namespace actionnet {

inline constexpr int32_t per_million = 1'000'000;

/// Each condition applies in both directions. Probabilities are in millionths.
struct LinkConditions {
  int32_t rtt_us = 0;
  int32_t jitter_us = 0;  ///< A packet's delay is uniform within `rtt_us` / 2 ± `jitter_us`.
  int32_t loss = 0;
  /// If above 1, the mean length of a run of losses. The overall `loss` is unchanged.
  int32_t burst = 1;
  int32_t duplication = 0;
  int32_t reordering = 0;  ///< The probability of an extra delay of up to 50 ms.
  bool blackout = false;   ///< Every packet sent is lost.
};

/// One direction of an unreliable network path. The same seed and the same packets give the same
/// results on any machine. Times are microseconds from an arbitrary origin, and must never
/// decrease.
class SimulatedLink {
 public:
  SimulatedLink(const LinkConditions& first, uint64_t seed)
      : conditions(first), random_(seeded_random(seed)) {}

  void send(std::span<const uint8_t> bytes, int64_t now_us);
  /// Returns the earliest packet that has arrived, if any.
  std::optional<Bytes> receive(int64_t now_us);
  /// INT64_MAX if no packet is in flight.
  int64_t next_arrival_us() const { return flying_.empty() ? INT64_MAX : flying_.begin()->first; }
  void lose_all() { flying_.clear(); }

  LinkConditions conditions;

 private:
  bool happens(int64_t chance);
  bool loses_next();

  Random random_;
  bool is_losing_ = false;
  std::multimap<int64_t, Bytes> flying_;
};

}  // namespace actionnet
