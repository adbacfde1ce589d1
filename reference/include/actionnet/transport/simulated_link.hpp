#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "actionnet/base/bytes.hpp"
#include "actionnet/math/random.hpp"

namespace actionnet {

inline constexpr int32_t per_million = 1'000'000;

/// Each applies each way. Chances are in millionths.
struct LinkConditions {
  int32_t rtt_us = 0;
  int32_t jitter_us = 0;  ///< A packet's delay is evenly spread within this of half the round trip.
  int32_t loss = 0;
  int32_t burst = 1;  ///< Above 1, so many are lost in a row on average, at the same `loss`.
  int32_t duplication = 0;
  int32_t reordering = 0;  ///< That a packet is held back by up to 50 ms more.
  bool blackout = false;   ///< All that is sent is lost.
};

/// One way of a bad network. The same seed and the same packets give the same fate on any machine.
/// Times are microseconds from any origin, and never go back.
class SimulatedLink {
 public:
  SimulatedLink(const LinkConditions& first, uint64_t seed)
      : conditions(first), random_(seeded_random(seed)) {}

  void send(std::span<const uint8_t> bytes, int64_t now_us);
  /// The earliest that has arrived.
  std::optional<Bytes> receive(int64_t now_us);
  /// INT64_MAX if nothing is on its way.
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
