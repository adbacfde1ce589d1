#include "actionnet/rooms/stream.hpp"

#include <algorithm>

#include "actionnet/rooms/letters.hpp"

namespace actionnet {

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
}

// A few bytes are repeated as inputs are, so that a lost packet costs no round trip. More wait to
// see whether they were lost.
void StreamSender::send(Time now, int32_t rtt_us,
                        const std::function<void(const packets::Stream&)>& send_packet) {
  constexpr size_t few_bytes = 256;
  constexpr int32_t soon_us = 40 * millisecond_us;
  const size_t end = std::min(waiting_.size(), limits::stream_window);
  const int32_t wait_us =
      end <= few_bytes ? soon_us : std::min(rtt_us + rtt_us / 4 + soon_us, 1500 * millisecond_us);
  const bool starts_over =
      sent_ == 0 || has_passed(wait_us, repeated_, now) || (end <= few_bytes && end > sent_);
  if (starts_over) repeated_ = now;
  for (size_t at = starts_over ? 0 : sent_; at < end; at += limits::piece_bytes) {
    packets::Stream piece{static_cast<uint32_t>(received_ + at)};
    piece.bytes.assign(
        waiting_.begin() + static_cast<ptrdiff_t>(at),
        waiting_.begin() + static_cast<ptrdiff_t>(std::min(at + limits::piece_bytes, end)));
    send_packet(piece);
  }
  sent_ = end;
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
