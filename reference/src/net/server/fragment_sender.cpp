#include "actionnet/internal/net/fragment_sender.hpp"

#include <utility>

#include "actionnet/internal/wire/packets.hpp"

namespace actionnet {

bool FragmentSender::take_progress(size_t have, std::span<const uint8_t> bits) {
  bool is_news = false;
  const auto mark = [&](size_t index) {
    if (index < fragments_.size() && !std::exchange(fragments_[index].has_arrived, true)) {
      is_news = true;
    }
  };
  for (; have_ < std::min(have, fragments_.size()); ++have_) mark(have_);
  for (size_t i = 0; i < 8 * bits.size(); ++i) {
    if ((bits[i / 8] >> i % 8 & 1) != 0) mark(have + 1 + i);
  }
  return is_news;
}

std::optional<size_t> FragmentSender::next_due(size_t first, Time now, int32_t rtt_us,
                                               bool is_paced) {
  // Repeating a small one at once costs little, and spares a joining player a round trip.
  int32_t wait_us = (fragments_.size() <= 2 ? 0 : rtt_us + rtt_us / 4) + 30 * millisecond_us;
  if (is_paced && fragments_.size() <= 2) wait_us += rtt_us / 2;  // [links.sending]
  const size_t end = std::min(have_ + 1 + 8 * limits::progress_bytes, fragments_.size());
  for (size_t index = std::max(first, have_); index < end; ++index) {
    Fragment& fragment = fragments_[index];
    if (!fragment.has_arrived && fragment.sending.is_due(wait_us, now)) return index;
  }
  return std::nullopt;
}

}  // namespace actionnet
