#include "server.hpp"

#include <fmt/format.h>

#include <deque>
#include <memory>

#include "actionnet/games/soccer.hpp"
#include "actionnet/internal/net/bot_client.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/transport/simulated_network.hpp"
#include "measure.hpp"

namespace actionnet::bench {
namespace {

constexpr LinkConditions usual_link{100'000, 10'000, 20'000};
constexpr int warm_ticks = 240;  // For the handshakes and the kickoff.
constexpr int timed_ticks = 600;

const Soccer soccer;

std::unique_ptr<ActionNetServer> make_server(Replication way, ServerListeners listeners = {}) {
  return std::make_unique<ActionNetServer>(
      soccer, *start_match(soccer), Time{}, [] { return 7; }, ServerOptions{way},
      std::move(listeners));
}

// All that reached a server for one tick, so that another can be given the same with no client
// running beside it.
struct TapedTick {
  struct Arrival {
    Time at;
    PeerId from;
    Bytes bytes;
  };
  std::vector<Arrival> arrivals;
  Time at{};
  Frame frame;
  uint32_t hash = 0;
};
using Tape = std::vector<TapedTick>;

Tape tape_match(Replication way, int players) {
  Tape tape(1);
  SimulatedNetwork network;
  const auto now = [&] { return time_from_us(network.now_us); };
  const auto server = make_server(way, {.on_tick = [&](const Frame& frame, const auto& world) {
                                    tape.back().at = now();
                                    tape.back().frame = frame;
                                    tape.back().hash = world.hash();
                                    tape.emplace_back();
                                  }});
  std::deque<BotClient> clients;
  std::vector<Transport*> transports;
  for (int i = 0; i < players; ++i) {
    clients.emplace_back(soccer, now(), i);
    transports.push_back(&network.add_client(usual_link, i));
  }
  for (; tape.size() <= warm_ticks + timed_ticks; network.now_us += 2 * int64_t{millisecond_us}) {
    while (const std::optional<Delivered> one = network.server_side().receive()) {
      tape.back().arrivals.push_back({now(), one->peer, {one->bytes.begin(), one->bytes.end()}});
      server->receive(one->peer, {}, one->bytes, now());
    }
    // Only for a tick, or its pings would be numbered differently when it is played again.
    if (div_floor(network.now_us * 60, second_us) > raw(server->state().tick)) {
      server->update(now());
    }
    send_outbox(server->outbox(), network.server_side());
    for (int i = 0; i < players; ++i) pump(clients[i], *transports[i], now());
  }
  tape.pop_back();
  return tape;
}

void time_ticks(benchmark::State& state, const Tape& tape, const WorldManager& world, auto play) {
  auto next = tape.begin();
  while (next != tape.begin() + warm_ticks) play(*next++);
  measure(state, timed_ticks, [&] { play(*next++); });
  if (world.hash() != tape.back().hash) {
    state.counters.clear();
    state.SkipWithError("it played another match");
  }
}

void time_server(benchmark::State& state, Replication way, const Tape& tape) {
  const auto server = make_server(way);
  time_ticks(state, tape, server->world(), [&](const TapedTick& tick) {
    for (const auto& [at, from, bytes] : tick.arrivals) server->receive(from, {}, bytes, at);
    server->update(tick.at);
    server->outbox().clear();
  });
}

void time_bare_step(benchmark::State& state, Replication /*way*/, const Tape& tape) {
  WorldManager world(soccer, *start_match(soccer));
  time_ticks(state, tape, world, [&](const TapedTick& tick) { world.step(tick.frame); });
}

}  // namespace

void add_server_benchmarks() {
  for (const Replication way : {Replication::state, Replication::inputs}) {
    for (const int players : {8, 16, 32, 64}) {
      const auto tape = std::make_shared<Tape>();
      for (const auto& [engine, time] :
           {std::pair{"reference", &time_server}, {"bare-step", &time_bare_step}}) {
        const std::string name = fmt::format("server/{}-{}/{}", name_of(way), players, engine);
        benchmark::RegisterBenchmark(name.c_str(),
                                     [way, players, tape, time = time](benchmark::State& state) {
                                       if (tape->empty()) *tape = tape_match(way, players);
                                       time(state, way, *tape);
                                     })
            ->Iterations(1)
            ->UseManualTime();
      }
    }
  }
}

}  // namespace actionnet::bench
