#include "actionnet/internal/rooms/stream.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/rooms/letters.hpp"

namespace actionnet {
namespace {

constexpr size_t few_bytes = 256;

}  // namespace

void StreamSender::add(std::span<const uint8_t> letter) {
  write_value(waiting_, static_cast<uint16_t>(letter.size()));
  waiting_.insert(waiting_.end(), letter.begin(), letter.end());
}

void StreamSender::take(const packets::Receipt& receipt) {
  const auto more = static_cast<int32_t>(receipt.have - static_cast<uint32_t>(received_));
  const size_t count = std::min<size_t>(std::max(more, 0), sent_);
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<ptrdiff_t>(count));
  received_ += count;
  sent_ -= count;
  next_ -= std::min(next_, count);
  if (count > 0) vain_repeats_ = 0;
  if (count > 0) has_news_ = true;  // [links.sending]
}

// A few bytes are repeated as inputs are, so that a lost packet costs no round trip. More wait to
// see whether they were lost, and twice as long each time.
bool StreamSender::is_overdue(Time now, int32_t rtt_us, size_t end) {
  constexpr int32_t soon_us = 40 * millisecond_us;
  constexpr int32_t most_doublings = 6;
  if (sent_ == 0) return true;
  if (end <= few_bytes) return end > sent_ || has_passed(soon_us, repeated_, now);
  const int64_t wait_us = (int64_t{rtt_us} + rtt_us / 4 + soon_us) << vain_repeats_;
  if (!has_passed(clamp_to(wait_us, 1500 * millisecond_us), repeated_, now)) return false;
  vain_repeats_ = std::min(vain_repeats_ + 1, most_doublings);
  return true;
}

void StreamSender::send(Time now, int32_t rtt_us, const Pacer* pacer,
                        const std::function<void(const packets::Stream&)>& send_packet) {
  bucket_.refill(now);
  const size_t end = std::min(waiting_.size(), limits::stream_window);
  // [links.sending] On a narrow link a window takes many round trips, with nothing lost.
  if (std::exchange(has_news_, false) && pacer != nullptr && end > few_bytes) repeated_ = now;
  const size_t piece_bytes = pacer != nullptr ? pacer->piece_bytes() : limits::fragment_bytes;

  if (is_overdue(now, rtt_us, end)) {
    repeated_ = now;
    next_ = 0;
  }
  while (next_ < end && bucket_.is_open()) {
    if (pacer != nullptr && !pacer->may_send(Priority::bulk)) break;  // [links.sending]
    const size_t size = std::min(piece_bytes, end - next_);
    const auto first = waiting_.begin() + static_cast<ptrdiff_t>(next_);
    packets::Stream piece{static_cast<uint32_t>(received_ + next_)};
    piece.bytes.assign(first, first + static_cast<ptrdiff_t>(size));
    send_packet(piece);
    bucket_.take(size);
    next_ += size;
  }
  sent_ = std::max(sent_, next_);
}

void StreamReceiver::take(const packets::Stream& piece) {
  uint32_t at = piece.offset - read_;
  for (const uint8_t byte : piece.bytes) {
    if (at < limits::stream_window) {
      if (at >= kept_.size()) kept_.resize(at + 1);
      if (!kept_[at]) kept_[at] = byte;
    }
    ++at;
  }
  while (whole_ < kept_.size() && kept_[whole_]) ++whole_;
}

std::optional<Bytes> StreamReceiver::read() {
  if (whole_ < 2) return std::nullopt;
  const size_t length = *kept_[0] | size_t{*kept_[1]} << 8;
  if (length > limits::letter_bytes) return Bytes{};
  if (whole_ < 2 + length) return std::nullopt;
  Bytes letter(length);
  for (size_t i = 0; i < length; ++i) letter[i] = *kept_[2 + i];
  kept_.erase(kept_.begin(), kept_.begin() + static_cast<ptrdiff_t>(2 + length));
  whole_ -= 2 + length;
  read_ += static_cast<uint32_t>(2 + length);
  return letter;
}

}  // namespace actionnet
