#include "actionnet/internal/net/connection_meter.hpp"

#include <cstdlib>

#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

void ConnectionMeter::add_trip(int32_t trip_us) {
  trips_ = std::min(trips_ + 1, 16);
  const int32_t miss = std::clamp(trip_us, 0, silence_us) - rtt_us_;
  rtt_us_ += miss / trips_;
  if (trips_ > 1) jitter_us_ += (std::abs(miss) - jitter_us_) / trips_;
}

void ConnectionMeter::add_arrival(uint16_t sequence) {
  constexpr int32_t outage = 32;
  constexpr int32_t remembered = 64;
  const int32_t ahead = seen_ == 0 ? 1 : sequences_between(highest_, sequence);
  if (ahead > 0) {
    highest_ = sequence;
    seen_ = (ahead < remembered ? seen_ << ahead : 0) | 1;
    expected_ += ahead > outage ? 1 : ahead;
    ++arrived_;
  } else if (-ahead < remembered && (seen_ >> -ahead & 1) == 0) {
    seen_ |= uint64_t{1} << -ahead;
    ++arrived_;
  }
  if (expected_ >= 1024) {
    expected_ /= 2;
    arrived_ /= 2;
  }
}

uint8_t ConnectionMeter::loss() const {
  if (expected_ == 0) return 0;
  return static_cast<uint8_t>(std::clamp(256 * (expected_ - arrived_) / expected_, 0, 255));
}

}  // namespace actionnet
