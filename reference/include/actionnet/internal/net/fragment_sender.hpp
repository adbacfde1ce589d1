#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "actionnet/internal/net/timing.hpp"

namespace actionnet {

/// [tuning.pieces] Which fragments of a snapshot to send, until the client has them all.
class FragmentSender {
 public:
  explicit FragmentSender(size_t count) : fragments_(count) {}

  /// [net.whole]
  bool is_complete() const { return have_ == fragments_.size(); }

  /// [net.whole] True if it tells of a fragment that no earlier one did.
  bool take_progress(size_t have, std::span<const uint8_t> bits);

  /// The first that is due, from `first` on. It is then taken to be sent.
  std::optional<size_t> next_due(size_t first, Time now, int32_t rtt_us, bool is_paced = false);

 private:
  struct Fragment {
    ResendTimer sending;
    bool has_arrived = false;
  };

  std::vector<Fragment> fragments_;
  size_t have_ = 0;
};

}  // namespace actionnet
