#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>

#include "actionnet/base/bytes.hpp"
#include "actionnet/math/random.hpp"

namespace actionnet {

inline constexpr int32_t per_million = 1'000'000;

/// Each condition but the two rates applies in both directions. Probabilities are in millionths.
struct LinkConditions {
  int32_t rtt_us = 0;
  int32_t jitter_us = 0;  ///< A packet's delay is uniform within `rtt_us` / 2 ± `jitter_us`.
  int32_t loss = 0;
  /// If above 1, the mean length of a run of losses. The overall `loss` is unchanged.
  int32_t burst = 1;
  int32_t duplication = 0;
  int32_t reordering = 0;  ///< The probability of an extra delay of up to 50 ms.
  bool blackout = false;   ///< Every packet sent is lost.
  /// What the link carries toward the client, and from it, including all headers. 0 is no limit.
  int32_t down_bytes_per_s = 0;
  int32_t up_bytes_per_s = 0;
  /// Packets wait here while the link is busy or stalled. One that does not fit is lost.
  int32_t queue_bytes = 32'000;
};

enum class LinkDirection : uint8_t { up, down };

/// One direction of an unreliable network path. The same seed and the same packets give the same
/// results on any machine. Times are microseconds from an arbitrary origin, and must never
/// decrease.
class SimulatedLink {
 public:
  /// Of IPv4 and UDP.
  static constexpr int32_t udp_header_bytes = 28;

  /// Each packet takes `header_bytes` more than its size of the link's rate and queue.
  SimulatedLink(const LinkConditions& first, uint64_t seed,
                LinkDirection direction = LinkDirection::up,
                int32_t header_bytes = udp_header_bytes)
      : conditions(first),
        direction_(direction),
        header_bytes_(header_bytes),
        random_(seeded_random(seed)) {}

  void send(std::span<const uint8_t> bytes, int64_t now_us);
  /// Returns the earliest packet that has arrived, if any.
  std::optional<Bytes> receive(int64_t now_us);
  /// INT64_MAX if no packet is in flight.
  int64_t next_arrival_us() const { return flying_.empty() ? INT64_MAX : flying_.begin()->first; }
  void lose_all() { flying_.clear(); }
  /// What is sent from now on waits in the queue until the stall is over, as on a mobile network
  /// that changes cells.
  void stall(int64_t now_us, int64_t duration_us) {
    busy_until_us_ = std::max(busy_until_us_, now_us + duration_us);
  }
  /// How long a packet that is sent now would wait in the queue.
  int64_t queue_us(int64_t now_us) const { return std::max<int64_t>(busy_until_us_ - now_us, 0); }

  LinkConditions conditions;

 private:
  bool happens(int64_t chance);
  bool loses_next();
  std::optional<int64_t> pass_queue(int64_t size, int64_t now_us);

  struct Queued {
    int64_t leaves_us;
    int64_t size;
  };

  LinkDirection direction_;
  int32_t header_bytes_;
  std::deque<Queued> queue_;
  int64_t queued_bytes_ = 0;
  int64_t busy_until_us_ = INT64_MIN / 2;
  Random random_;
  bool is_losing_ = false;
  std::multimap<int64_t, Bytes> flying_;
};

}  // namespace actionnet
