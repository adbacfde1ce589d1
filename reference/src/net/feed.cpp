#include "feed.hpp"

namespace actionnet {
namespace {

// [tuning.pieces]
constexpr size_t most_pieces_sent_once = 8;
constexpr int most_frames_packets = 4;
constexpr int32_t unmeasured_rtt_us = 250 * millisecond_us;

size_t pieces_in(const Bytes& content) {
  return (content.size() + limits::piece_bytes - 1) / limits::piece_bytes;
}

}  // namespace

bool Feed::is_stuck(Time now) const {
  return transfer_ && has_passed(silence_us, transfer_->last_news, now);
}

Kept Feed::find_sent(Tick tick) const {
  const Kept* found = sent_.find([tick](const Kept& kept) { return kept->state.tick == tick; });
  return found != nullptr ? *found : nullptr;
}

void Feed::acknowledge(Tick tick) {
  if (!last_whole_ || is_sending_whole() || ticks_between(*last_whole_, tick) < 0 || tick == ack_) {
    return;
  }
  if (archive_.options().replication == Replication::state) {
    const Kept snapshot = find_sent(tick);
    if (!snapshot) return;
    baseline_ = snapshot;
    if (transfer_ && transfer_->state == snapshot) transfer_.reset();
  }
  ack_ = tick;
}

void Feed::take(const packets::Progress& progress, Time now) {
  if (!transfer_ || progress.tick != transfer_->state->state.tick ||
      progress.age != transfer_->age) {
    return;
  }
  if (transfer_->pieces.take_progress(progress.have, progress.bytes)) transfer_->last_news = now;
  if (!is_sending_whole() || !transfer_->pieces.is_complete()) return;
  last_whole_ = ack_ = progress.tick;
  if (archive_.options().replication == Replication::state) baseline_ = transfer_->state;
  sent_ = Ring<Kept>(remembered_snapshots);
  transfer_.reset();
}

void Feed::take(const packets::Resync& resync, Time /*now*/) {
  if (last_whole_ && !is_sending_whole() && ticks_between(*last_whole_, resync.tick) > 0) {
    wanted_ = resync.tick;
  }
}

void Feed::send(Time now, int32_t still_due) {
  const ServerOptions& options = archive_.options();
  const Tick tick = archive_.tick();
  bucket_.refill(now);
  if (!last_whole_ && !transfer_) begin_whole(snapshots_.current(), now);
  if (wanted_) begin_resync(now);
  if (last_whole_ && !transfer_) {
    const bool is_due = raw(tick) % options.interval == 0 && still_due < options.interval;
    if (options.replication == Replication::state) {
      if (is_due && bucket_.is_open()) send_delta(now);
    } else {
      if (is_due) send_frames(now);
      if (is_checkpoint(tick) && !transfer_) {
        line_.send(packets::Hash{tick, snapshots_.current()->hash});
      }
    }
  }
  if (transfer_) send_pieces(now);
}

void Feed::begin_whole(const Kept& state, Time now) {
  const Content content = snapshots_.whole(state);
  if (!content) return;
  begin_transfer(state, 0, content, now);
  wanted_.reset();
}

void Feed::begin_resync(Time now) {
  if (last_resync_ && !has_passed(second_us, *last_resync_, now)) return;
  Kept state = find_sent(*wanted_);
  if (!state) state = archive_.checkpoint(*wanted_);
  begin_whole(state ? state : snapshots_.current(), now);
  if (wanted_) return;
  last_resync_ = now;
  ++resyncs_;
}

void Feed::begin_transfer(const Kept& state, uint16_t age, const Content& content, Time now) {
  const size_t count = pieces_in(content->bytes());
  is_too_large_ = count > limits::pieces;
  if (!is_too_large_) transfer_ = {state, age, content, PieceSender(count), now};
}

void Feed::send_delta(Time now) {
  const Kept state = snapshots_.current();
  const int32_t age = ticks_between(baseline_->state.tick, archive_.tick());
  if (age > limits::snapshot_age) return begin_whole(state, now);
  const Content content = snapshots_.delta_from(baseline_);
  const size_t count = pieces_in(content->bytes());
  if (checks_rules_) send_frames_to_check(state->state);
  sent_.append() = state;
  // Past a few pieces, one of them is lost too often to wait for a snapshot that has them all.
  if (count > most_pieces_sent_once) {
    return begin_transfer(state, static_cast<uint16_t>(age), content, now);
  }
  for (size_t index = 0; index < count; ++index) {
    send_piece(archive_.tick(), static_cast<uint16_t>(age), content->bytes(), index);
  }
}

void Feed::send_frames(Time now) {
  Tick base = ack_;
  for (int i = 0; i < most_frames_packets && base != archive_.tick() && bucket_.is_open(); ++i) {
    const std::optional<packets::Frames> frames = archive_.frames().packet_after(base);
    if (!frames && i == 0) begin_whole(snapshots_.current(), now);
    if (!frames) return;
    bucket_.take(line_.send(*frames));
    base = tick_after(base, frames->count);
  }
}

void Feed::send_frames_to_check(const State& state) {
  if (sent_.size() == 0) return;
  if (const auto frames = archive_.frames_to_check(sent_.back()->state, state)) {
    bucket_.take(line_.send(*frames));
  }
}

void Feed::send_pieces(Time now) {
  const Meter& meter = line_.meter();
  const int32_t rtt_us = meter.has_trip() ? meter.rtt_us() : unmeasured_rtt_us;
  Bucket& shared = archive_.loading();
  for (size_t next = 0; bucket_.is_open() && (!is_sending_whole() || shared.is_open());) {
    const std::optional<size_t> index = transfer_->pieces.next_due(next, now, rtt_us);
    if (!index) return;
    const size_t bytes = send_piece(transfer_->state->state.tick, transfer_->age,
                                    transfer_->content->bytes(), *index);
    if (is_sending_whole()) shared.take(bytes);
    next = *index + 1;
  }
}

size_t Feed::send_piece(Tick tick, uint16_t age, const Bytes& content, size_t index) {
  const std::span<const uint8_t> rest = std::span(content).subspan(index * limits::piece_bytes);
  const size_t bytes = line_.send(packets::Snapshot{
      tick, age, static_cast<uint16_t>(index), static_cast<uint16_t>(pieces_in(content)),
      rest.first(std::min(rest.size(), limits::piece_bytes))});
  bucket_.take(bytes);
  return bytes;
}

}  // namespace actionnet
