#include "matches/mixed_match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/transport/simulated_network.hpp"
#include "actionnet/world/encoding.hpp"
#include "actionnet/world/step.hpp"
#include "adapter/layers/net/net_operations.hpp"
#include "matches/match_stats.hpp"
#include "matches/or_throw.hpp"
#include "runner/judging/packet_facts.hpp"
#include "runner/judging/packet_rules.hpp"

namespace actionnet::kit {
namespace {

struct Seated {
  Oracle adapter;
  Transport* transport = nullptr;
  DriftingClock clock;
  MixedSide side;
  Json report;
  std::unique_ptr<Bot> bot;
  Input held;
  std::set<uint32_t> arrived;  // Ticks that the server has its input for, and has yet to run.
  uint32_t first_input = UINT32_MAX;
  int64_t inputs = 0;
  int64_t inputs_on_time = 0;
};

class MixedMatch {
 public:
  MixedMatch(const Game& game, std::vector<Oracle> adapters, const MixPlan& plan,
             const MixWatchers& watchers)
      : game_(game),
        plan_(plan),
        watchers_(watchers),
        random_(seeded_random(plan.seed)),
        follower_(game, true) {
    follower_.on_state = [this](const State& state, const Frame* frame) { follow(state, frame); };
    for (Oracle& adapter : adapters) seat(std::move(adapter));
  }

  MixResult run() {
    // Short enough that the server's every tick is in a report of its own.
    const int64_t step_us = second_us / game_.schema().settings.tick_rate * 3 / 4;
    while (network_.now_us < plan_.duration_us && !has_fault()) {
      network_.now_us += step_us;
      const bool has_ticked = serve();
      for (size_t i = 1; i < seated_.size() && !has_fault(); ++i) play(seated_[i], has_ticked);
      if (watchers_.on_progress) watchers_.on_progress(network_.now_us);
    }
    for (const Seated& one : seated_) {
      result_.inputs += one.inputs;
      result_.inputs_on_time += one.inputs_on_time;
    }
    if (!has_fault()) judge_the_whole_match();
    for (const Seated& one : seated_) result_.sides.push_back(one.side);
    return result_;
  }

 private:
  void seat(Oracle adapter) {
    const size_t index = seated_.size();
    Transport& transport =
        index == 0 ? network_.server_side() : network_.add_client(plan_.link, next_random(random_));
    const MixedSide side{index == 0 ? "server" : fmt::format("client {}", index),
                         adapter.identity()};
    Seated& one =
        seated_.emplace_back(Seated{std::move(adapter), &transport, {next_random(random_)}, side});
    const GameId id = id_of(game_.schema());
    if (index > 0) return one.adapter.tell("net.client", "n", id, one.clock.at(0));
    const State start = or_throw(start_match(game_, plan_.seed));
    one.adapter.tell("net.server", "n", id, Hex{encode_state(start)},
                     ServerSetup{plan_.replication, plan_.interval, next_random(random_)},
                     one.clock.at(0));
  }

  bool has_fault() const {
    return std::any_of(seated_.begin(), seated_.end(),
                       [](const Seated& one) { return !one.side.fault.empty(); });
  }
  static void blame(Seated& one, const std::string& fault) {
    if (one.side.fault.empty()) one.side.fault = printable(fault, 400);
  }

  // Gives what it sent.
  std::vector<Datagram> advance(Seated& one) {
    std::vector<Datagram> arrived;
    while (const std::optional<Delivered> next = one.transport->receive()) {
      arrived.push_back({next->peer, next->origin, {{next->bytes.begin(), next->bytes.end()}}});
      if (&one == &seated_.front()) note_inputs(arrived.back());
    }
    std::vector<Datagram> sent;
    try {
      one.report = one.adapter.ask<Json>("net.advance", "n",
                                         Updates{one.clock.at(network_.now_us), 0, 1}, arrived);
    } catch (const PortError& problem) {
      blame(one, problem.what());
      return sent;
    }
    if (!read_packets(member(one.report, "packets"), sent)) {
      blame(one, "its report has no list of packets");
    }
    for (const Datagram& packet : sent) one.transport->send(packet.peer, packet.bytes.bytes);
    return sent;
  }

  // Nothing unless it has reached another tick.
  static std::optional<std::string> new_hash(Seated& one) {
    uint32_t tick = 0;
    std::string hash;
    if (!from_json(member(one.report, "tick"), tick) ||
        std::exchange(one.side.ticks, tick) == tick) {
      return std::nullopt;
    }
    from_json(member(one.report, "hash"), hash);
    return hash;
  }

  bool serve() {
    Seated& server = seated_.front();
    const std::vector<Datagram> sent = advance(server);
    const std::optional<std::string> hash = new_hash(server);
    if (hash) hashes_[server.side.ticks] = *hash;
    if (hash) count_inputs(server.side.ticks);
    if (hashes_.size() > remembered_ticks) hashes_.erase(hashes_.begin());
    for (const Datagram& packet : sent) {
      if (packet.peer != SimulatedNetwork::peer_of(0)) continue;
      std::vector<Json> facts;
      if (const Refusal refusal = follower_.hear(packet.peer, packet.bytes.bytes, facts)) {
        blame(server, fmt::format("at tick {} it sent what no client can follow: {}",
                                  server.side.ticks, refusal->message));
      }
    }
    return hash.has_value();
  }

  void follow(const State& state, const Frame* frame) {
    if (latest_ && ticks_between(latest_->tick, state.tick) <= 0) return;
    latest_ = state;
    if (watchers_.on_state) watchers_.on_state(state, frame);
    // What is sent of a game that hides is only a view, which has its own hash.
    if (!hides_anything(game_.schema())) {
      compare(seated_.front(), raw(state.tick), hash_text(hash_state(state)),
              "this build, from its packets,");
    }
  }

  void note_inputs(const Datagram& packet) {
    const Result<Packet> decoded = decode_packet(packet.bytes.bytes);
    const auto* inputs = decoded ? std::get_if<packets::Inputs>(&*decoded) : nullptr;
    for (size_t i = 1; inputs != nullptr && i < seated_.size(); ++i) {
      if (packet.peer != SimulatedNetwork::peer_of(i - 1)) continue;
      Seated& client = seated_[i];
      const Tick now{seated_.front().side.ticks};
      const Tick last = expand(inputs->last, now);
      for (int32_t before = 0; before < inputs->count; ++before) {
        const Tick tick = tick_after(last, -before);
        if (ticks_between(now, tick) > 0) client.arrived.insert(raw(tick));
        client.first_input = std::min(client.first_input, raw(tick));
      }
    }
  }

  void count_inputs(uint32_t tick) {
    for (Seated& client : seated_) {
      client.inputs += tick >= client.first_input ? 1 : 0;
      client.inputs_on_time += static_cast<int64_t>(client.arrived.erase(tick));
    }
  }

  void compare(Seated& one, uint32_t tick, const std::string& hash, const char* who) {
    const auto servers = hashes_.find(tick);
    if (servers == hashes_.end()) {
      return blame(one, fmt::format("the server has reported no tick {}", tick));
    }
    ++one.side.compared;
    if (servers->second == hash) return;
    blame(one, fmt::format("at tick {}, {} has the hash {}, and the server {}", tick, who, hash,
                           servers->second));
  }

  void play(Seated& client, bool has_ticked) {
    if (has_ticked && client.side.seat && latest_) think(client);
    advance(client);
    if (const std::optional<std::string> hash = new_hash(client)) {
      compare(client, client.side.ticks, *hash, "it");
    }
    if (Seat seat{}; from_json(member(client.report, "seat"), seat)) client.side.seat = seat;
    if (member(client.report, "desyncs") > 0) {
      blame(client,
            fmt::format("it found a mismatch, with its state at tick {}", client.side.ticks));
    }
    if (member(client.report, "stage") == "ended") {
      blame(client,
            "its connection ended, with the reason " + dump(member(client.report, "reason")));
    }
  }

  void think(Seated& client) {
    if (find_player(*latest_, *client.side.seat) == nullptr) return;
    if (!client.bot) client.bot = game_.make_bot(*client.side.seat, next_random(random_));
    const Input input = clean_input(game_.schema(), client.bot->think(*latest_));
    if (std::exchange(client.held, input) != input) client.adapter.tell("net.hold", "n", input);
  }

  void judge_the_whole_match() {
    for (size_t i = 1; i < seated_.size(); ++i) {
      check_kept_up(seated_[i]);
      check_punctuality(seated_[i]);
    }
    if (!has_fault() && seated_.front().side.compared == 0) {
      blame(seated_.front(), "none of its states was compared");
    }
  }

  void check_punctuality(Seated& client) const {
    const double share = ratio(client.inputs_on_time, client.inputs);
    if (client.side.compared < 2 || client.inputs == 0) {
      blame(client, "it played no tick that could be compared; add to --seconds");
    } else if (!plan_.least_on_time && share < playable_share) {
      blame(client, unplayable(share));
    } else if (std::max(share, ratio(result_.inputs_on_time, result_.inputs)) <
               plan_.least_on_time.value_or(0)) {
      blame(client,
            fmt::format("under {:g}% of the inputs were on time", 100 * *plan_.least_on_time));
    }
  }

  void check_kept_up(Seated& client) const {
    const uint32_t behind = seated_.front().side.ticks - client.side.ticks;
    if (member(client.report, "stage") != "playing") {
      blame(client, "the time was up in the stage " + dump(member(client.report, "stage")));
    } else if (behind > 10U * game_.schema().settings.tick_rate) {
      blame(client, fmt::format("it ended {} ticks behind the server", behind));
    }
  }

  static constexpr size_t remembered_ticks = 8192;

  const Game& game_;
  const MixPlan& plan_;
  const MixWatchers& watchers_;
  Random random_;
  SimulatedNetwork network_;
  std::vector<Seated> seated_;
  PacketTracker follower_;  // Of all that the first client is sent, lost or not.
  std::optional<State> latest_;
  std::map<uint32_t, std::string> hashes_;  // The server's, by tick.
  MixResult result_;
};

}  // namespace

bool MixResult::passed() const {
  return std::all_of(sides.begin(), sides.end(),
                     [](const MixedSide& side) { return side.fault.empty(); });
}

MixResult play_mixed_match(const Game& game, std::vector<Oracle> adapters, const MixPlan& plan,
                           const MixWatchers& watchers) {
  return MixedMatch(game, std::move(adapters), plan, watchers).run();
}

}  // namespace actionnet::kit
