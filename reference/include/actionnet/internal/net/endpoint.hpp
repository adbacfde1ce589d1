#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "actionnet/internal/net/connection_meter.hpp"
#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/net/outbox.hpp"

namespace actionnet {

/// Returns its size in bytes.
inline size_t add_packet(Outbox& outbox, PeerId to, const Packet& packet) {
  return outbox.add_written(to, [&](Bytes& out) { write_packet(out, packet); });
}

/// [net.sequence] One end of a connection: it numbers what it sends, and measures the network path.
class Endpoint {
 public:
  /// The outbox must outlive this.
  Endpoint(Outbox& outbox, PeerId peer, Time now)
      : outbox_(&outbox), peer_(peer), last_heard_(now), rates_from_(now) {}

  PeerId peer() const { return peer_; }
  const ConnectionMeter& meter() const { return meter_; }
  LineStats stats() const;
  /// [net.silence]
  bool is_silent(Time now) const { return has_passed(silence_us, last_heard_, now); }

  /// [net.stages] Starts the first timeout.
  void forgive_silence(Time now) { last_heard_ = now; }

  /// Gives its size in bytes.
  size_t send(const Packet& packet);
  /// The same, for a packet of an optional feature, which `write(bytes)` appends.
  void send_written(auto write) {
    stats_.sent_bytes += static_cast<int64_t>(outbox_->add_written(peer_, write));
  }
  /// The sequence for a ping or an inputs packet that is sent now.
  uint16_t number(Time now);
  /// Fills in the pong's `sequence` and `loss`.
  void answer(packets::Pong pong);

  /// [net.silence] Tell it of every packet that decodes.
  void note(const Packet& packet, size_t bytes, Time now);
  /// [net.silence] Or of one of an optional feature.
  void note(size_t bytes, Time now);
  /// When the packet that it answers was sent; nothing if it does not match.
  std::optional<Time> match(const packets::Pong& pong, Time now);

  void update_rates(Time now);

 private:
  static constexpr int32_t remembered = 256;

  Outbox* outbox_;
  PeerId peer_;
  ConnectionMeter meter_;
  uint16_t next_sequence_ = 0;
  std::array<std::optional<Time>, remembered> unanswered_;  // By the sequence's low byte.
  Time last_heard_;
  LineStats stats_;
  Time rates_from_;
  int64_t sent_before_ = 0;  // At `rates_from_`, like the next.
  int64_t received_before_ = 0;
};

}  // namespace actionnet
