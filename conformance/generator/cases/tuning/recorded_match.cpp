#include "generator/cases/tuning/recorded_match.hpp"

#include <algorithm>

namespace actionnet::kit {

RecordedMatch::RecordedMatch(Rng& rng, const ServerSetup& setup, const State& start, GameId game)
    : rng_(rng), game_(std::move(game)) {
  sides_.push_back({.peer = PeerId::server});
  server().ask("tuning.server", std::string(tuning_policy), game_, Hex{encode_state(start)}, setup,
               time_at(0));
}

RecordedMatch::Side& RecordedMatch::add_client(const Route& route) {
  const PeerId peer{static_cast<uint32_t>(sides_.size()) + 1};
  sides_.push_back({.route = route, .peer = peer, .next_us = now_us_ + 3000});
  sides_.back().ask("tuning.client", std::string(tuning_policy), game_, time_at(now_us_));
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
  if (to.spoils_a_hash && std::holds_alternative<packets::Hash>(*decode_packet(packet.bytes))) {
    packet.bytes.back() ^= 1;
    to.spoils_a_hash = false;
  }
  for (int left = rng_.between(1, 100) <= to.route.repeat_percent ? 2 : 1; left > 0; --left) {
    const int32_t delay_us = 1000 * to.route.delay_ms + rng_.between(0, 1000 * to.route.jitter_ms);
    to.coming.emplace(from.next_us + delay_us, Datagram{from.peer, Origin::loopback, packet});
  }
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
