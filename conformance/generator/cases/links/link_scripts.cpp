#include "generator/cases/links/link_scripts.hpp"

#include <algorithm>

namespace actionnet::kit {
namespace {

constexpr int32_t usual_packet_bytes = 100;

// When it has left the queue; nothing if it is lost.
std::optional<int64_t> pass_bottleneck(Rng& rng, const Bottleneck& link, int64_t bytes,
                                       int64_t now_us, int64_t& busy_until_us) {
  if (busy_until_us > now_us + 1000 * int64_t{link.queue_ms}) return std::nullopt;
  busy_until_us = std::max(busy_until_us, now_us) + bytes * second_us / link.bytes_per_s;
  if (rng.between(1, 100) <= link.loss_percent) return std::nullopt;
  return busy_until_us;
}

}  // namespace

ControllerScript::ControllerScript(Recorder& recorder, Rng& rng, int32_t most, int32_t tolerance_us,
                                   uint32_t origin)
    : recorder_(recorder), rng_(rng), origin_(origin), controller_(most, tolerance_us) {
  totals_.sent_bytes = totals_.sent_packets = totals_.received_bytes = origin;
  recorder.begin_case("links.controller", "c", most, tolerance_us);
}

// The last of its packets has the stamp.
void ControllerScript::send(int32_t bytes, const Bottleneck& link) {
  std::optional<int64_t> left_us;
  for (int32_t count = std::max(bytes / usual_packet_bytes, 1); count > 0; --count) {
    totals_.sent_bytes += usual_packet_bytes;
    ++totals_.sent_packets;
    left_us = pass_bottleneck(rng_, link, usual_packet_bytes, now_us_, busy_until_us_);
    if (left_us) totals_.received_bytes += usual_packet_bytes;
  }
  if (!left_us) return;
  const int64_t arrived_us = *left_us + 1000 * (link.delay_ms + rng_.between(0, link.jitter_ms));
  const int64_t report_us = (arrived_us / 1000 + link.return_delay_ms) * 1000;
  if (report_us < last_report_us_) return;
  last_report_us_ = report_us;
  Confirmation confirmation = totals_;
  confirmation.time = time_from_us(origin_ + report_us);
  confirmation.sent = time_from_us(origin_ + now_us_);
  confirmation.arrived =
      static_cast<uint16_t>(65'000 + arrived_us * (1000 + link.drift) / 1'024'000);
  confirmation.rtt_us = narrow(std::clamp<int64_t>(report_us - now_us_, 0, silence_us));
  flying_.emplace(std::max(report_us, now_us_), confirmation);
}

void ControllerScript::play(int stamps, const Bottleneck& link, int32_t gap_ms) {
  std::vector<Confirmation> confirmations;
  for (; stamps > 0; --stamps) {
    now_us_ += 1000 * gap_ms;
    while (!flying_.empty() && flying_.begin()->first <= now_us_) {
      controller_.confirm(confirmations.emplace_back(flying_.extract(flying_.begin()).mapped()));
    }
    send(narrow(int64_t{std::min(link.demand, controller_.rate())} * gap_ms / 1000), link);
  }
  recorder_.step("links.confirm", "c", confirmations);
}

PacerScript::PacerScript(Recorder& recorder, Rng& rng, PacerSide side, int32_t most,
                         uint32_t origin)
    : recorder_(recorder),
      rng_(rng),
      origin_(origin),
      own_(most, side == PacerSide::server ? server_pacing : client_pacing, Time{origin}),
      peer_(most, client_pacing, Time{origin}) {
  recorder.begin_case("links.pacer", "p", side, most, origin);
}

void PacerScript::post(size_t size, const std::optional<Stamp>& stamp, const Bottleneck& link) {
  const auto whole = static_cast<uint16_t>(size + (stamp ? Stamp::size_bytes : 0));
  const std::optional<int64_t> left_us =
      pass_bottleneck(rng_, link, whole + Pacer::overhead_bytes, now_us_, busy_until_us_);
  if (!left_us) return;
  outgoing_.emplace(*left_us + 1000 * (link.delay_ms + rng_.between(0, link.jitter_ms)),
                    Flying{whole, stamp});
}

void PacerScript::exchange(const Bottleneck& link, std::vector<PaceAction>& actions) {
  peer_.advance(now());
  while (!outgoing_.empty() && outgoing_.begin()->first <= now_us_) {
    const Flying packet = outgoing_.extract(outgoing_.begin()).mapped();
    peer_.receive(packet.size, packet.stamp);
  }
  if (const std::optional<Stamp> stamp = peer_.send(9, Priority::state)) {
    incoming_.emplace(now_us_ + 1000 * (link.return_delay_ms + rng_.between(0, link.jitter_ms)),
                      Flying{9 + Stamp::size_bytes, stamp});
  }
  while (!incoming_.empty() && incoming_.begin()->first <= now_us_) {
    const Flying packet = incoming_.extract(incoming_.begin()).mapped();
    own_.receive(packet.size, packet.stamp);
    actions.emplace_back(PaceReceive{now(), packet.size, hex_of(packet.stamp)});
  }
}

void PacerScript::play(int updates, int32_t gap_us, const std::vector<PaceSend>& wanted,
                       const Bottleneck& link) {
  std::vector<PaceAction> actions;
  for (; updates > 0; --updates) {
    now_us_ += gap_us;
    own_.advance(now());
    exchange(link, actions);
    bool has_sent = false;
    for (PaceSend packet : wanted) {
      if (!own_.may_send(packet.priority)) continue;
      packet.time = now();
      actions.emplace_back(packet);
      post(packet.size, own_.send(packet.size, packet.priority), link);
      has_sent = true;
    }
    const std::optional<Stamp> stamp = own_.bare_stamp();
    if (stamp) post(0, stamp, link);
    if (stamp || !has_sent) actions.emplace_back(PaceIdle{now()});
  }
  recorder_.step("links.pace", "p", actions);
}

TrackerScript::TrackerScript(Recorder& recorder, Rng& rng, int32_t tick_rate, uint32_t origin)
    : recorder_(recorder), rng_(rng), tick_rate_(tick_rate), now_{origin}, place_{origin / 2 * 2} {
  recorder.begin_case("links.tracker", "t", tick_rate);
}

void TrackerScript::play(int count, int32_t drift, int32_t jitter_ms, int32_t gap_us,
                         bool is_congested) {
  std::vector<DriftSample> samples;
  for (; count > 0; --count) {
    now_ = time_from_us(raw(now_) + gap_us);
    leap(subticks_in(narrow(int64_t{gap_us} * (1000 + drift) / 1000), tick_rate_));
    const int32_t late = subticks_in(rng_.between(0, 1000 * jitter_ms), tick_rate_);
    samples.push_back({now_, subtick_after(place_, late), is_congested});
  }
  recorder_.step("links.track", "t", samples);
}

}  // namespace actionnet::kit
