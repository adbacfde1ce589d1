#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "actionnet/internal/net/connection_meter.hpp"
#include "actionnet/internal/net/links/pacer.hpp"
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

  /// [links.policy] From now on it stamps what it sends, and controls congestion.
  void begin_pacing(int32_t most_rate, const PacerProfile& profile, Time now) {
    pacer_.emplace(most_rate, profile, now);
  }
  /// Null until then.
  const Pacer* pacer() const { return pacer_ ? &*pacer_ : nullptr; }
  /// [links.policy] Before anything else that happens at that time.
  void advance(Time now) {
    if (pacer_) pacer_->advance(now);
  }
  /// [links.pacing]
  bool may_send(Priority priority) const { return !pacer_ || pacer_->may_send(priority); }
  /// [links.policy] Last in each update.
  void send_bare_stamp();
  /// [links.policy] Counts a packet, and removes its stamp. False if the stamp was all that it had.
  bool unwrap(std::span<const uint8_t>& packet, Time now);

  /// Gives its size in bytes, without a stamp.
  size_t send(const Packet& packet);
  /// The same, for a packet of an optional feature, which `write(bytes)` appends.
  size_t send_written(auto write, Priority priority = Priority::control) {
    size_t size = 0;
    stats_.sent_bytes += static_cast<int64_t>(outbox_->add_written(peer_, [&](Bytes& out) {
      const size_t start = out.size();
      write(out);
      size = out.size() - start;
      // [links.policy]
      if (const auto stamp = pacer_ ? pacer_->send(size, priority) : std::nullopt) {
        insert_stamp(out, start, *stamp);
      }
    }));
    return size;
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
  std::optional<Pacer> pacer_;
  uint16_t next_sequence_ = 0;
  std::array<std::optional<Time>, remembered> unanswered_;  // By the sequence's low byte.
  Time last_heard_;
  LineStats stats_;
  Time rates_from_;
  int64_t sent_before_ = 0;  // At `rates_from_`, like the next.
  int64_t received_before_ = 0;
};

}  // namespace actionnet
