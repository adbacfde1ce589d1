#pragma once

// 64 players in the standard swarm, each of whom sees a little of it. The tests and the benchmarks
// share it.

#include "actionnet/internal/transport/netsim.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/world/step.hpp"
#include "generator/scenes/standard_worlds.hpp"

namespace actionnet::kit {

class SwarmRoom : public RoomGame {
 public:
  explicit SwarmRoom(int bodies)
      : RoomGame({.name = "swarm",
                  .max_players = limits::players,
                  .settings = swarm_world(bodies).settings,
                  .room = {.radius = px(151), .margin = px(20)}}),
        bodies_(bodies) {}

  const BlueprintId pawn = add_blueprint("pawn", SpawnWhen::per_player,
                                         {.shape = ball(10), .restitution = 1000, .drag = 1000});
  const Button left = add_button("left");
  const Button right = add_button("right");
  const Button up = add_button("up");
  const Button down = add_button("down");

  void start(Simulation& sim) const override {
    for (const Body& body : swarm_world(bodies_).awake) sim.apply(Spawn{body});
  }
  // On a grid that keeps away from the walls, where there would be less to see.
  void joined(Simulation& sim, Seat seat) const override {
    const int32_t step = schema().settings.size.x / 11;
    const int32_t place = raw(seat) - 1;
    sim.apply(Teleport{sim.player(seat)->body, {step * (2 + place % 8), step * (2 + place / 8)}});
  }
  void before_physics(Simulation& sim) const override {
    for (const Player& player : sim.players()) {
      const WideVec2 way{player.axis(left, right), player.axis(up, down)};
      if (player.body != BodyId::none) {
        sim.apply(Force{player.body, {{200'000 * way.x, 200'000 * way.y}}});
      }
    }
  }

 private:
  int bodies_;
};

/// Means over the clients, once all have joined.
struct SwarmStats {
  double bodies_seen = 0;
  double down_bytes_per_s = 0;
  double most_down_bytes_per_s = 0;  ///< Of any one.
  int64_t desyncs = 0;
  int playing = 0;
  int64_t tick_ns = 0;  ///< The server's.
};

/// At 20 Hz, over 100 ± 10 ms with 2% loss.
inline SwarmStats measure_swarm(int bodies, int seconds, Stopwatch stopwatch = nullptr) {
  const SwarmRoom game(bodies);
  Netsim sim(game, *start_match(game), 1, {.interval = 3, .stopwatch = stopwatch});
  double seen = 0;
  double views = 0;
  const auto count_bodies_in = [&](const State& view) {
    seen += static_cast<double>(count_bodies(view.world));
    ++views;
  };
  for (int i = 0; i < limits::players; ++i) {
    sim.add_player({{100'000, 10'000, 20'000}}, {.on_confirmed = count_bodies_in});
  }
  sim.run_for(2 * int64_t{second_us});
  seen = views = 0;
  for (Netsim::Player& player : sim.players()) player.transport.traffic = {};
  sim.run_for(seconds * int64_t{second_us});

  SwarmStats figures{seen / views};
  for (const Netsim::Player& player : sim.players()) {
    const double down = static_cast<double>(player.transport.traffic.received_bytes) / seconds;
    figures.down_bytes_per_s += down / limits::players;
    figures.most_down_bytes_per_s = std::max(figures.most_down_bytes_per_s, down);
    figures.desyncs += player.prediction_stats().desyncs;
    figures.playing += player.client->stage() == Stage::playing ? 1 : 0;
  }
  figures.tick_ns = sim.server().stats().step_ns;
  return figures;
}

}  // namespace actionnet::kit
