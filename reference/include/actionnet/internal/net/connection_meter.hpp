#pragma once

#include <cstdint>

namespace actionnet {

/// Positive if the sequence `from` is the earlier.
constexpr int32_t sequences_between(uint16_t from, uint16_t to) {
  return static_cast<int16_t>(to - from);
}

/// [tuning.meter] The round trip to a peer, and the loss of its packets.
class ConnectionMeter {
 public:
  void add_trip(int32_t trip_us);
  void add_arrival(uint16_t sequence);

  bool has_trip() const { return trips_ > 0; }
  int32_t rtt_us() const { return rtt_us_; }
  /// How far a round trip usually is from `rtt_us`.
  int32_t jitter_us() const { return jitter_us_; }
  /// In 256ths.
  uint8_t loss() const;

 private:
  int32_t rtt_us_ = 0;
  int32_t jitter_us_ = 0;
  int32_t trips_ = 0;
  uint16_t highest_ = 0;
  uint64_t seen_ = 0;  // Bit i is for `highest_` - i.
  int32_t expected_ = 0;
  int32_t arrived_ = 0;
};

}  // namespace actionnet
