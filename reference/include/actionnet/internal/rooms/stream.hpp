#pragma once

// [rooms.stream] Bytes that come once and in order, over datagrams that may do neither.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>

#include "actionnet/internal/net/links/pacer.hpp"
#include "actionnet/internal/net/token_bucket.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t stream_window = 32'768;
inline constexpr size_t stream_backlog = 262'144;
}  // namespace limits

class StreamSender {
 public:
  StreamSender(int32_t bytes_per_s, Time now) : bucket_(bytes_per_s, now) {}

  /// With its length before it.
  void add(std::span<const uint8_t> letter);
  void take(const packets::Receipt& receipt);
  /// What is new, and again what is overdue, as far as its rate allows. Call it in every update.
  /// `pacer` may be null. Otherwise `send_packet` must tell it of each packet.
  void send(Time now, int32_t rtt_us, const Pacer* pacer,
            const std::function<void(const packets::Stream&)>& send_packet);

  /// In bytes, with no receipt.
  size_t backlog() const { return waiting_.size(); }
  uint64_t received() const { return received_; }

 private:
  bool is_overdue(Time now, int32_t rtt_us, size_t end);

  TokenBucket bucket_;
  std::deque<uint8_t> waiting_;
  uint64_t received_ = 0;
  size_t sent_ = 0;  // Of those that are waiting, like the next.
  size_t next_ = 0;
  Time repeated_{};
  bool has_news_ = false;     // From a receipt, since it last sent.
  int32_t vain_repeats_ = 0;  // Since a receipt last brought news.
};

class StreamReceiver {
 public:
  void take(const packets::Stream& piece);
  /// The offset of the first byte that it lacks.
  uint32_t have() const { return read_ + static_cast<uint32_t>(whole_); }
  /// The next letter, without its length, once all of it has come. One whose length is past the
  /// limit is given as no bytes.
  std::optional<Bytes> read();

 private:
  std::deque<std::optional<uint8_t>> kept_;  // From `read_`.
  uint32_t read_ = 0;
  size_t whole_ = 0;  // Before the first gap.
};

}  // namespace actionnet
