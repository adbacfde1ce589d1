#include "actionnet/transport/simulated_link.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/math/integer.hpp"

namespace actionnet {

bool SimulatedLink::happens(int64_t chance) {
  return random_between(random_, 0, per_million - 1) < chance;
}

// Bursts follow Gilbert's model: a run of losses ends with the chance 1 / burst, and begins just
// often enough to give the overall loss.
bool SimulatedLink::loses_next() {
  const int64_t loss = conditions.loss;
  if (conditions.burst <= 1 || loss >= per_million) return happens(loss);
  const int64_t ending = per_million / conditions.burst;
  is_losing_ = is_losing_ ? !happens(ending) : happens(ending * loss / (per_million - loss));
  return is_losing_;
}

// When the packet has left the queue; nothing if it does not fit.
std::optional<int64_t> SimulatedLink::pass_queue(int64_t size, int64_t now_us) {
  const int64_t rate =
      direction_ == LinkDirection::up ? conditions.up_bytes_per_s : conditions.down_bytes_per_s;
  for (; !queue_.empty() && queue_.front().leaves_us <= now_us; queue_.pop_front()) {
    queued_bytes_ -= queue_.front().size;
  }
  if (rate <= 0 && busy_until_us_ <= now_us) return now_us;
  if (!queue_.empty() && queued_bytes_ + size > conditions.queue_bytes) return std::nullopt;
  busy_until_us_ =
      std::max(busy_until_us_, now_us) + (rate > 0 ? div_ceil(size * per_million, rate) : 0);
  queue_.push_back({busy_until_us_, size});
  queued_bytes_ += size;
  return busy_until_us_;
}

void SimulatedLink::send(std::span<const uint8_t> bytes, int64_t now_us) {
  constexpr int32_t most_holding_us = 50'000;
  // Packets that would otherwise pile up without end, as they do not in a router.
  constexpr size_t most_flying = 65'536;
  if (conditions.blackout) return;
  const std::optional<int64_t> left_us = pass_queue(std::ssize(bytes) + header_bytes_, now_us);
  if (!left_us || loses_next() || flying_.size() >= most_flying) return;
  for (int copies = happens(conditions.duplication) ? 2 : 1; copies > 0; --copies) {
    const int32_t jitter_us = std::max(conditions.jitter_us, 0);
    int64_t delay_us =
        int64_t{conditions.rtt_us / 2} + random_between(random_, -jitter_us, jitter_us);
    if (happens(conditions.reordering)) delay_us += random_between(random_, 1, most_holding_us);
    flying_.emplace(*left_us + std::max<int64_t>(delay_us, 0), Bytes(bytes.begin(), bytes.end()));
  }
}

std::optional<Bytes> SimulatedLink::receive(int64_t now_us) {
  if (flying_.empty() || next_arrival_us() > now_us) return std::nullopt;
  return std::move(flying_.extract(flying_.begin()).mapped());
}

}  // namespace actionnet
