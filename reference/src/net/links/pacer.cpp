#include "actionnet/internal/net/links/pacer.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/net/connection_meter.hpp"

namespace actionnet {
namespace {

constexpr int32_t level_us = 50 * millisecond_us;
constexpr int64_t most_debt = 4096 * int64_t{second_us};

// [links.pacing]
void refill(int64_t& level, int64_t rate, int64_t elapsed_us) {
  level = std::min(level + elapsed_us * rate, rate * level_us);
}

}  // namespace

// [links.pacing]
Pacer::Pacer(int32_t most_rate, const PacerProfile& profile, Time now)
    : controller_(most_rate, profile.tolerance_us),
      least_state_rate_(profile.least_state_rate),
      now_(now),
      level_(int64_t{controller_.rate()} * level_us) {}

// [links.pacing]
void Pacer::advance(Time now) {
  const int64_t elapsed_us = std::max(us_between(std::exchange(now_, now), now), 0);
  refill(level_, controller_.rate(), elapsed_us);
  refill(state_level_, least_state_rate_, elapsed_us);
  refill(bulk_level_, controller_.rate() / 4, elapsed_us);
}

// [links.pacing]
bool Pacer::is_stalled() const {
  const SentStamp& oldest =
      stamps_[static_cast<size_t>(rem_floor(next_number_ - unconfirmed_, remembered))];
  return unconfirmed_ > 0 && has_passed(controller_.patience_us(), oldest.time, now_);
}

// [links.pacing]
size_t Pacer::piece_bytes() const {
  return std::clamp<size_t>(controller_.rate() / 16, 128, limits::fragment_bytes);
}

// [links.pacing] State may go on when a piece of bulk has just emptied the bucket.
bool Pacer::has_room_for(Priority priority) const {
  const size_t reserve = priority == Priority::state ? piece_bytes() + overhead_bytes : 0;
  return !is_stalled() && level_ > -static_cast<int64_t>(reserve) * second_us;
}

// [links.pacing]
bool Pacer::may_send(Priority priority) const {
  if (priority == Priority::control || has_room_for(priority)) return true;
  return priority == Priority::state ? state_level_ > 0 : bulk_level_ > 0 && !is_stalled();
}

// [links.pacing]
void Pacer::count(size_t size, Priority priority) {
  const auto cost = static_cast<uint32_t>(size + overhead_bytes);
  sent_bytes_ += cost;  // [links.stamps]
  ++sent_packets_;      // [links.stamps]
  const auto take = [cost](int64_t& level) {
    level = std::max(level - int64_t{cost} * second_us, -most_debt);
  };
  if (priority != Priority::control && !has_room_for(priority)) {
    take(priority == Priority::state ? state_level_ : bulk_level_);
  }
  take(level_);
}

// [links.stamps]
bool Pacer::is_stamp_due(int32_t gap_us) const {
  return !last_stamp_ || has_passed(gap_us, *last_stamp_, now_);
}

// [links.stamps]
std::optional<Stamp> Pacer::send(size_t size, Priority priority) {
  const bool is_stamped =
      is_stamp_due(50 * millisecond_us) && size + Stamp::size_bytes <= limits::packet_bytes;
  count(size + (is_stamped ? Stamp::size_bytes : 0), priority);
  return is_stamped ? std::optional(next_stamp()) : std::nullopt;
}

// [links.stamps]
std::optional<Stamp> Pacer::bare_stamp() {
  return is_stamp_due(100 * millisecond_us) ? send(0, Priority::control) : std::nullopt;
}

// [links.stamps]
Stamp Pacer::next_stamp() {
  Stamp stamp{next_number_};
  stamps_[next_number_ % remembered] = {now_, sent_bytes_, sent_packets_};
  next_number_ = static_cast<uint16_t>(next_number_ + 1);
  unconfirmed_ = std::min(unconfirmed_ + 1, remembered);
  last_stamp_ = now_;
  if (heard_ && !has_passed(Stamp::no_report * millisecond_us, heard_->time, now_)) {
    stamp.heard = heard_->number;
    stamp.held_ms = static_cast<uint8_t>(us_between(heard_->time, now_) / millisecond_us);
    stamp.arrived = static_cast<uint16_t>(raw(heard_->time) / 1024);
    stamp.received = heard_->received_bytes;
  }
  return stamp;
}

// [links.reports]
void Pacer::receive(size_t size, const std::optional<Stamp>& stamp) {
  received_bytes_ += static_cast<uint32_t>(size + overhead_bytes);
  if (!stamp) return;
  if (!heard_ || sequences_between(heard_->number, stamp->number) > 0) {
    heard_ = {stamp->number, now_, received_bytes_};
  }
  take_report(*stamp);
}

// [links.reports]
void Pacer::take_report(const Stamp& stamp) {
  const int32_t age = sequences_between(stamp.heard, next_number_);
  if (stamp.held_ms == Stamp::no_report || age < 1 || age > unconfirmed_) return;
  unconfirmed_ = age - 1;
  const SentStamp& sent = stamps_[stamp.heard % remembered];
  const int64_t rtt_us = int64_t{us_between(sent.time, now_)} - stamp.held_ms * millisecond_us;
  controller_.confirm({now_, sent.time, stamp.arrived,
                       narrow(std::clamp<int64_t>(rtt_us, 0, silence_us)), sent.bytes, sent.packets,
                       stamp.received});
}

}  // namespace actionnet
