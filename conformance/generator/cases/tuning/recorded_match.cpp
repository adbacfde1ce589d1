#include "generator/cases/tuning/recorded_match.hpp"

#include <algorithm>

#include "generator/cases/net/scripted_clients.hpp"

namespace actionnet::kit {

RecordedMatch::RecordedMatch(Rng& rng, const ServerSetup& setup, const State& start, GameId game,
                             const std::optional<AdaptiveSetup>& adaptive)
    : rng_(rng), game_(std::move(game)), adaptive_(adaptive) {
  sides_.push_back({.peer = PeerId::server});
  if (adaptive) {
    server().ask("links.server", game_, Hex{encode_state(start)}, setup, adaptive->server,
                 time_at(0));
    return;
  }
  server().ask("tuning.server", std::string(tuning_policy), game_, Hex{encode_state(start)}, setup,
               time_at(0));
}

RecordedMatch::Side& RecordedMatch::add_client(const Route& route) {
  const PeerId peer{static_cast<uint32_t>(sides_.size()) + 1};
  sides_.push_back({.route = route, .peer = peer, .next_us = now_us_ + 3000});
  if (adaptive_) {
    sides_.back().ask("links.client", game_, adaptive_->delay, adaptive_->history,
                      time_at(now_us_));
  } else {
    sides_.back().ask("tuning.client", std::string(tuning_policy), game_, time_at(now_us_));
  }
  return sides_.back();
}

// The clocks wrap in the second second.
Time RecordedMatch::time_at(int64_t us) const { return time_from_us(UINT32_MAX - 1'500'000 + us); }

void RecordedMatch::play(int32_t duration_ms) {
  now_us_ += int64_t{1000} * duration_ms;
  const auto is_sooner = [](const Side& a, const Side& b) { return a.next_us < b.next_us; };
  for (;;) {
    Side& side = *std::min_element(sides_.begin(), sides_.end(), is_sooner);
    if (side.next_us >= now_us_) return;
    if (&side != &server() && rng_.one_in(12)) side.ask("net.hold", random_input(rng_));
    update(side);
  }
}

void RecordedMatch::update(Side& side) {
  std::vector<Datagram> come;
  while (!side.coming.empty() && side.coming.begin()->first <= side.next_us) {
    come.push_back(side.coming.extract(side.coming.begin()).mapped());
  }
  const Json report =
      side.ask("net.advance", Updates{time_at(side.next_us), side.every_us, side.updates}, come);
  for (const Json& packet : report["packets"]) {
    Hex bytes;
    from_json(packet["bytes"], bytes);
    post(side, sides_[packet["peer"].get<size_t>() - 1], bytes);
  }
  side.next_us += int64_t{side.every_us} * side.updates;
}

void RecordedMatch::post(const Side& from, Side& to, Hex packet) {
  if (rng_.between(1, 100) <= to.route.loss_percent) return;
  int64_t sent_us = from.next_us;
  if (to.route.bytes_per_s > 0) {
    if (to.busy_until_us > sent_us + 2 * second_us) return;
    const int64_t cost = std::ssize(packet.bytes) + Pacer::overhead_bytes;
    sent_us = to.busy_until_us =
        std::max(to.busy_until_us, sent_us) + cost * second_us / to.route.bytes_per_s;
  }
  if (to.spoils_a_hash && packet.bytes[0] == packets::Hash::kind) {
    packet.bytes.back() ^= 1;
    to.spoils_a_hash = false;
  }
  for (int left = rng_.between(1, 100) <= to.route.repeat_percent ? 2 : 1; left > 0; --left) {
    const int32_t delay_us = 1000 * to.route.delay_ms + rng_.between(0, 1000 * to.route.jitter_ms);
    to.coming.emplace(sent_us + delay_us, Datagram{from.peer, Origin::loopback, packet});
  }
}

State with_a_heap(Rng& rng, int bodies) {
  State state = drill_at(Tick{1000});
  for (int i = 0; i < bodies; ++i) {
    put(state.world, {.shape = rng.shape(3000, 9000),
                      .position = px(200, 150) + rng.within(px(120)),
                      .velocity = rng.within(px(200))});
  }
  return state;
}

void record_side(Recorder& recorder, const RecordedMatch::Side& side) {
  recorder.begin_case();
  PacketJudge judge;
  for (const Step& asked : side.steps) {
    recorder.record(asked.op, asked.args);
    Step& step = recorder.group().cases.back().back();
    if (step.op == "net.advance") step.packet_rules = Json::object();
    judge.check(step, step.expected);
    if (step.op == "net.advance") keep_what_is_settled(step, judge, true);
  }
}

}  // namespace actionnet::kit
