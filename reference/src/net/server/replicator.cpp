#include "replicator.hpp"

namespace actionnet {
namespace {

// [tuning.pieces]
constexpr size_t most_fragments_sent_once = 8;
constexpr int most_frames_packets = 4;
constexpr int32_t unmeasured_rtt_us = 250 * millisecond_us;

size_t fragments_in(const Bytes& content) {
  return (content.size() + limits::fragment_bytes - 1) / limits::fragment_bytes;
}

}  // namespace

bool Replicator::is_stuck(Time now) const {
  return transfer_ && has_passed(silence_us, transfer_->last_news, now);
}

// [net.state]
SharedSnapshot Replicator::find_sent(Tick tick) const {
  const SharedSnapshot* found =
      sent_.find([tick](const SharedSnapshot& kept) { return kept->state.tick == tick; });
  return found != nullptr ? *found : nullptr;
}

// [net.inputs]
void Replicator::acknowledge(Tick tick) {
  if (!last_full_snapshot_ || is_sending_full_snapshot() ||
      ticks_between(*last_full_snapshot_, tick) < 0 || tick == ack_) {
    return;
  }
  // [net.state]
  if (history_.options().replication == Replication::state) {
    const SharedSnapshot snapshot = find_sent(tick);
    if (!snapshot) return;
    baseline_ = snapshot;
    if (transfer_ && transfer_->state == snapshot) transfer_.reset();
  }

  ack_ = tick;
}

void Replicator::take(const packets::Progress& progress, Time now) {
  if (!transfer_ || progress.tick != transfer_->state->state.tick ||
      progress.age != transfer_->age) {
    return;
  }
  if (transfer_->fragments.take_progress(progress.have, progress.bytes)) transfer_->last_news = now;
  if (!is_sending_full_snapshot() || !transfer_->fragments.is_complete()) return;
  last_full_snapshot_ = ack_ = progress.tick;
  if (history_.options().replication == Replication::state) baseline_ = transfer_->state;
  sent_ = RingBuffer<SharedSnapshot>(remembered_snapshots);  // [net.state]
  transfer_.reset();
}

// [net.resync]
void Replicator::take(const packets::Resync& resync, Time /*now*/) {
  if (last_full_snapshot_ && !is_sending_full_snapshot() &&
      ticks_between(*last_full_snapshot_, resync.tick) > 0) {
    wanted_ = resync.tick;
  }
}

// [tuning.server]
void Replicator::send(Time now, int32_t still_due) {
  const ServerOptions& options = history_.options();
  const Tick tick = history_.tick();
  bucket_.refill(now);  // [tuning.bucket]
  // [net.whole]
  if (!last_full_snapshot_ && !transfer_) begin_full_snapshot(snapshots_.current(), now);
  if (wanted_) begin_resync(now);           // [net.resync]
  if (last_full_snapshot_ && !transfer_) {  // [net.whole]
    // [tuning.server] Only the last such tick of an update is due.
    const bool is_due = raw(tick) % options.interval == 0 && still_due < options.interval;
    if (options.replication == Replication::state) {  // [net.state]
      continue_burst();                               // [links.sending]
      if (is_due && bucket_.is_open() && may_begin_delta(now)) send_delta(now);
    } else {
      if (is_due) send_frames(now);  // [net.frames]
      // [net.frames]
      if (is_checkpoint(tick) && !transfer_) {
        endpoint_.send(packets::Hash{tick, snapshots_.current()->hash});
      }
    }
  }
  if (transfer_) send_fragments(now);
}

void Replicator::begin_full_snapshot(const SharedSnapshot& state, Time now) {
  const EncodedSnapshot content = snapshots_.whole(state);
  if (!content) return;  // [tuning.server]
  begin_transfer(state, 0, content, now);
  wanted_.reset();  // [tuning.server]
}

// [net.resync]
void Replicator::begin_resync(Time now) {
  if (last_resync_ && !has_passed(second_us, *last_resync_, now)) return;
  SharedSnapshot state = find_sent(*wanted_);
  if (!state) state = history_.checkpoint(*wanted_);
  begin_full_snapshot(state ? state : snapshots_.current(), now);
  if (wanted_) return;  // [tuning.server]
  last_resync_ = now;
  ++resyncs_;
}

void Replicator::begin_transfer(const SharedSnapshot& state, uint16_t age,
                                const EncodedSnapshot& content, Time now) {
  const size_t count = fragments_in(content->bytes());
  burst_.reset();  // [links.sending]
  is_too_large_ = count > limits::fragments;
  if (!is_too_large_) transfer_ = {state, age, content, FragmentSender(count), now};
}

// [net.state]
void Replicator::send_delta(Time now) {
  const SharedSnapshot state = snapshots_.current();
  const int32_t age = ticks_between(baseline_->state.tick, history_.tick());
  if (age > limits::snapshot_age) return begin_full_snapshot(state, now);
  const EncodedSnapshot content = snapshots_.delta_from(baseline_);
  const size_t count = fragments_in(content->bytes());
  if (checks_rules_) send_frames_to_check(state->state);
  sent_.append() = state;
  last_delta_ = now;  // [links.sending]
  // [tuning.pieces] Past a few fragments, one of them is lost too often to wait for a snapshot that
  // has them all.
  if (count > most_fragments_sent_once) {
    return begin_transfer(state, static_cast<uint16_t>(age), content, now);
  }

  burst_ = {history_.tick(), static_cast<uint16_t>(age), content};
  send_fragment(burst_->tick, burst_->age, content->bytes(), burst_->next++);
  continue_burst();
}

// [links.sending] An acknowledgement must come back before its snapshot is forgotten.
bool Replicator::may_begin_delta(Time now) const {
  constexpr int32_t snapshots_in_flight = 56;
  if (!history_.is_adaptive()) return true;
  const int32_t gap_us = endpoint_.meter().rtt_us() / snapshots_in_flight;
  return !burst_ && endpoint_.may_send(Priority::state) &&
         (!last_delta_ || has_passed(gap_us, *last_delta_, now));
}

// [links.sending]
void Replicator::continue_burst() {
  if (!burst_) return;
  const Bytes& content = burst_->content->bytes();
  while (burst_->next < fragments_in(content) && endpoint_.may_send(Priority::state)) {
    send_fragment(burst_->tick, burst_->age, content, burst_->next++);
  }
  if (burst_->next == fragments_in(content)) burst_.reset();
}

// [net.frames]
void Replicator::send_frames(Time now) {
  Tick base = ack_;
  bool is_cut_short = false;
  // [tuning.server]
  for (int i = 0; i < most_frames_packets && base != history_.tick() && bucket_.is_open(); ++i) {
    // [links.sending] At a high tick rate, a round trip has more frames than one packet can count.
    if (!is_cut_short && !endpoint_.may_send(Priority::state)) return;

    // [net.frames]
    const std::optional<packets::Frames> frames = history_.frames().packet_after(base);
    if (!frames && i == 0) begin_full_snapshot(snapshots_.current(), now);
    if (!frames) return;
    bucket_.take(endpoint_.send(*frames));
    base = tick_after(base, frames->count);
    is_cut_short = frames->count == UINT8_MAX;  // [links.sending]
  }
}

void Replicator::send_frames_to_check(const State& state) {
  if (sent_.size() == 0) return;
  if (const auto frames = history_.frames_to_check(sent_.back()->state, state)) {
    bucket_.take(endpoint_.send(*frames));
  }
}

// [tuning.pieces]
void Replicator::send_fragments(Time now) {
  const ConnectionMeter& meter = endpoint_.meter();
  const int32_t rtt_us = meter.has_trip() ? meter.rtt_us() : unmeasured_rtt_us;
  TokenBucket& shared = history_.loading();
  for (size_t next = 0; has_room() && (!is_sending_full_snapshot() || shared.is_open());) {
    const std::optional<size_t> index =
        transfer_->fragments.next_due(next, now, rtt_us, endpoint_.pacer() != nullptr);
    if (!index) return;
    const size_t bytes = send_fragment(transfer_->state->state.tick, transfer_->age,
                                       transfer_->content->bytes(), *index);
    if (is_sending_full_snapshot()) shared.take(bytes);  // [tuning.bucket]
    next = *index + 1;
  }
}

size_t Replicator::send_fragment(Tick tick, uint16_t age, const Bytes& content, size_t index) {
  const std::span<const uint8_t> rest = std::span(content).subspan(index * limits::fragment_bytes);
  const size_t bytes = endpoint_.send(packets::Snapshot{
      tick, age, static_cast<uint16_t>(index), static_cast<uint16_t>(fragments_in(content)),
      rest.first(std::min(rest.size(), limits::fragment_bytes))});
  bucket_.take(bytes);  // [tuning.bucket]
  return bytes;
}

}  // namespace actionnet
