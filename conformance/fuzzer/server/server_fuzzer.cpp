#include "fuzzer/server/server_fuzzer.hpp"

#include <algorithm>
#include <numeric>

namespace actionnet::kit {
namespace {

// A server holds a closed connection for a second, and has room for a few hundred.
constexpr int64_t opening_gap_us = 20 * int64_t{millisecond_us};
constexpr int64_t handshake_limit_us = 3 * int64_t{second_us};
// For the last packet to be read before the connection goes.
constexpr int64_t lingering_us = 30 * int64_t{millisecond_us};
constexpr int64_t burst_us = 50 * int64_t{millisecond_us};
constexpr size_t packets_after_a_drop = 3;
constexpr size_t packets_to_replay = 64;

}  // namespace

int64_t ServerFuzzCounts::all_packets() const {
  int64_t sum = 0;
  for (const auto& row : packets) sum = std::accumulate(row.begin(), row.end(), sum);
  return sum;
}

ServerFuzzer::ServerFuzzer(ServerFuzzPlan plan, packets::Refusal game, Connect connect)
    : plan_(std::move(plan)),
      game_(std::move(game)),
      connect_(std::move(connect)),
      is_resending_(!plan_.saved.empty()),
      first_saved_us_(is_resending_ ? plan_.saved.front().at_us : 0),
      rng_(plan_.seed) {}

void ServerFuzzer::update(int64_t elapsed_us) {
  open_next(elapsed_us);
  next_packet_us_ = std::max(next_packet_us_, elapsed_us - burst_us);
  for (auto active = active_.begin(); active != active_.end();) {
    active->fuzz_client.update(time_from_us(elapsed_us), earlier_);
    if (active->fuzz_client.has_arrived()) send_some(*active, elapsed_us);
    if (is_done(*active, elapsed_us)) {
      retire(*active, elapsed_us);
      active = active_.erase(active);
    } else {
      ++active;
    }
  }
  if (earlier_.size() > packets_to_replay) {
    earlier_.erase(earlier_.begin(), earlier_.end() - packets_to_replay);
  }
}

void ServerFuzzer::open_next(int64_t elapsed_us) {
  if (elapsed_us < next_opening_us_ || std::ssize(active_) >= plan_.connections) return;
  using enum PeerStage;
  FuzzSession next{elapsed_us, rng_.pick({unknown, pending, loading, playing, playing}),
                   rng_.one_in(2)};
  // A member of a room who vanishes keeps a seat, and a few would fill it.
  next.says_goodbye = next.offers_rooms || !rng_.one_in(4);
  size_t wanted = rng_.between(1, 60);
  std::optional<FuzzSession> saved;
  if (is_resending_) {
    if (plan_.saved.empty() || plan_.saved.front().at_us - first_saved_us_ > elapsed_us) return;
    saved = std::move(plan_.saved.front());
    plan_.saved.pop_front();
    next = {elapsed_us, saved->stage, saved->offers_rooms, saved->says_goodbye};
    wanted = saved->packets.size();
  }
  active_.push_back({FuzzClient(connect_(), game_, next.stage, next.offers_rooms),
                     Rng(any_bits(rng_)), next, std::move(saved), wanted});
  next_opening_us_ = elapsed_us + opening_gap_us;
  ++counts_.connections;
}

void ServerFuzzer::send_some(Active& active, int64_t elapsed_us) {
  std::vector<BadPacket>& sent = active.sent.packets;
  if (!active.arrived_us) active.arrived_us = active.last_us = elapsed_us;
  const PeerStage peer_stage = active.fuzz_client.peer_stage();
  if (peer_stage == PeerStage::dropped && !active.saved) {
    active.wanted = std::min(active.wanted, sent.size() + packets_after_a_drop);
  }
  active.sent.challenge = active.fuzz_client.context().server_facts.challenge;
  for (int left = 3; left > 0 && sent.size() < active.wanted && next_packet_us_ <= elapsed_us;
       --left) {
    std::optional<BadPacket> packet =
        next_packet(active, clamp_to(elapsed_us - *active.arrived_us, INT32_MAX));
    if (!packet) return;
    active.fuzz_client.send(packet->bytes.bytes);
    if (packet->kind == PacketFault::out_of_order) earlier_.push_back(packet->bytes.bytes);
    ++counts_.packets[raw(peer_stage)][raw(packet->kind)];
    sent.push_back(std::move(*packet));
    active.last_us = elapsed_us;
    next_packet_us_ += div_ceil(second_us, plan_.packets_per_s);
  }
}

std::optional<BadPacket> ServerFuzzer::next_packet(Active& active, int32_t after_us) {
  SessionContext& context = active.fuzz_client.context();
  if (!active.saved) {
    BadPacket fresh = any_bad_packet(active.rng, context, earlier_);
    fresh.after_us = after_us;
    return fresh;
  }
  const BadPacket& old = active.saved->packets[active.sent.packets.size()];
  if (old.after_us > after_us) return std::nullopt;
  return BadPacket{after_us,
                   old.kind,
                   context.server_facts.tick,
                   {brought_up_to_date(old, active.saved->challenge, context.server_facts)}};
}

bool ServerFuzzer::is_done(const Active& active, int64_t elapsed_us) {
  if (!active.arrived_us) {
    return active.fuzz_client.is_turned_away() ||
           elapsed_us > active.sent.at_us + handshake_limit_us;
  }
  return active.sent.packets.size() == active.wanted && elapsed_us > active.last_us + lingering_us;
}

void ServerFuzzer::retire(Active& active, int64_t elapsed_us) {
  if (active.sent.says_goodbye) active.fuzz_client.say_goodbye();
  if (!active.arrived_us) ++counts_.turned_away;
  ended_.emplace_back(elapsed_us, std::move(active.sent));
  while (ended_.front().first < elapsed_us - memory_us) ended_.pop_front();
}

void ServerFuzzer::withdraw() {
  for (Active& active : active_) active.fuzz_client.say_goodbye();
}

std::vector<FuzzSession> ServerFuzzer::latest() const {
  std::vector<FuzzSession> all;
  all.reserve(ended_.size() + active_.size());
  for (const auto& [when, session] : ended_) all.push_back(session);
  for (const Active& active : active_) all.push_back(active.sent);
  std::stable_sort(all.begin(), all.end(),
                   [](const FuzzSession& a, const FuzzSession& b) { return a.at_us < b.at_us; });
  return all;
}

}  // namespace actionnet::kit
