#include "actionnet/internal/net/endpoint.hpp"

#include <utility>

namespace actionnet {
namespace {

int32_t per_mille_of(uint8_t loss) { return narrow(div_nearest(loss * per_mille, 256)); }

// It wraps.
uint16_t take_next(uint16_t& counter) {
  return std::exchange(counter, static_cast<uint16_t>(counter + 1));
}

}  // namespace

LineStats Endpoint::stats() const {
  LineStats stats = stats_;
  stats.rtt_us = meter_.rtt_us();
  stats.jitter_us = meter_.jitter_us();
  stats.incoming_loss_per_mille = per_mille_of(meter_.loss());
  if (pacer_) {
    stats.allowed_bytes_per_s = pacer_->controller().rate();
    stats.queue_us = pacer_->controller().queue_us();
    stats.is_stalled = pacer_->is_stalled();
  }
  return stats;
}

size_t Endpoint::send(const Packet& packet) {
  // [links.policy]
  const bool is_state = is_one_of<packets::Snapshot, packets::Frames, packets::Inputs>(packet);

  return send_written([&](Bytes& out) { write_packet(out, packet); },
                      is_state ? Priority::state : Priority::control);
}

// [links.policy]
void Endpoint::send_bare_stamp() {
  const std::optional<Stamp> stamp = pacer_ ? pacer_->bare_stamp() : std::nullopt;
  if (!stamp) return;
  outbox_->add_written(peer_, [&](Bytes& out) { insert_stamp(out, out.size(), *stamp); });
  stats_.sent_bytes += Stamp::size_bytes;
}

// [links.policy]
bool Endpoint::unwrap(std::span<const uint8_t>& packet, Time now) {
  const size_t size = packet.size();
  const std::optional<Stamp> stamp = take_stamp(packet);
  advance(now);
  if (pacer_) pacer_->receive(size, stamp);
  if (!stamp) return true;
  note(Stamp::size_bytes, now);
  return !packet.empty();
}

uint16_t Endpoint::number(Time now) {
  unanswered_[next_sequence_ % remembered] = now;
  return take_next(next_sequence_);
}

void Endpoint::answer(packets::Pong pong) {
  unanswered_[next_sequence_ % remembered].reset();
  pong.sequence = take_next(next_sequence_);
  pong.loss = meter_.loss();  // [tuning.meter]
  send(pong);
}

void Endpoint::note(size_t bytes, Time now) {
  last_heard_ = now;
  stats_.received_bytes += static_cast<int64_t>(bytes);
}

void Endpoint::note(const Packet& packet, size_t bytes, Time now) {
  note(bytes, now);
  // [tuning.meter]
  std::visit(
      [this](const auto& chosen) {
        if constexpr (requires { chosen.sequence; }) meter_.add_arrival(chosen.sequence);
      },
      packet);
}

std::optional<Time> Endpoint::match(const packets::Pong& pong, Time now) {
  const int32_t age = sequences_between(pong.heard, next_sequence_);
  if (age < 1 || age > remembered) return std::nullopt;
  const std::optional<Time> sent = std::exchange(unanswered_[pong.heard % remembered], {});
  if (sent) {
    meter_.add_trip(us_between(*sent, now));  // [tuning.meter]
    stats_.outgoing_loss_per_mille = per_mille_of(pong.loss);
  }
  return sent;
}

void Endpoint::update_rates(Time now) {
  if (!has_passed(second_us, rates_from_, now)) return;
  const int64_t elapsed_us = raw(now) - raw(std::exchange(rates_from_, now));
  const auto rate = [&](int64_t total, int64_t& before) {
    return clamp_to((total - std::exchange(before, total)) * second_us / elapsed_us, INT32_MAX);
  };
  stats_.sent_bytes_per_s = rate(stats_.sent_bytes, sent_before_);
  stats_.received_bytes_per_s = rate(stats_.received_bytes, received_before_);
}

}  // namespace actionnet
