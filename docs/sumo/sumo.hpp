#pragma once

#include "actionnet/world/game.hpp"

namespace sumo {

using namespace actionnet;

/// Server logic. Every ten seconds a gust blows, from a side that no client can foresee.
class Wind : public LogicHandler {
  void server_tick(Authority& server, std::span<const Event> /*events*/) override {
    if (++ticks_ % 600 != 0) return;
    const Vec2 gust = along(rotation(degrees(server.random(0, 359))), 150 * pixel);
    for (const Player& player : server.players()) server.apply(Impulse{player.body, {widen(gust)}});
  }

  int ticks_ = 0;
};

/// Push the others out of the ring.
class Sumo : public Game {
 public:
  static constexpr Vec2 middle{300 * pixel, 300 * pixel};

  Sumo()
      : Game({.name = "sumo",
              .version = 1,
              .max_players = 4,
              .settings = {.size = middle + middle}}) {}

  const BlueprintId ring = add_blueprint("ring", SpawnWhen::at_start,
                                         {.type = BodyType::fixed,
                                          .shape = Shape::circle(200 * pixel),
                                          .position = middle,
                                          .sensor = true});
  const BlueprintId wrestler =
      add_blueprint("wrestler", SpawnWhen::per_player,
                    {.shape = Shape::circle(30 * pixel), .restitution = 800, .drag = 2000});

  const Axis x = add_axis("x");
  const Axis y = add_axis("y");
  const Button dash = add_button("dash");
  const PlayerVariable cooldown = add_player_variable("cooldown");
  const PlayerVariable falls = add_player_variable("falls");
  const EffectKind fell = add_effect("fell");

  void joined(Simulation& sim, Seat seat) const override {
    enter_ring(sim, sim.player(seat)->body);
  }

  void before_physics(Simulation& sim) const override {
    for (const Player& player : sim.players()) {
      const WideVec2 push{3000 * player.axis(x), 3000 * player.axis(y)};
      sim.apply(Force{player.body, {push}});
      if (sim.get(cooldown, player.seat) > 0) {
        sim.add(cooldown, player.seat, -1);
      } else if (player.just_pressed(dash)) {
        sim.apply(Impulse{player.body, {push}});
        sim.set(cooldown, player.seat, 60);
      }
    }
  }

  void after_physics(Simulation& sim, std::span<const Event> events) const override {
    for (const Event& event : events) {
      // A sensor is always `a`, and the ring is the only one. A player who left has no body.
      const std::optional<Body> loser = sim.body(event.pair.b);
      if (event.kind != EventKind::sensor_end || !loser) continue;
      sim.add(falls, loser->owner, 1);
      sim.emit({.kind = fell, .key = raw(loser->owner), .position = loser->position});
      enter_ring(sim, loser->id);
    }
  }

  std::unique_ptr<LogicHandler> make_logic() const override { return std::make_unique<Wind>(); }

 private:
  static void enter_ring(Simulation& sim, BodyId body) {
    const Direction way = rotation(degrees(sim.random(0, 359)));
    sim.apply(Teleport{body, middle + along(way, 100 * pixel)});
    sim.apply(SetVelocity{body});
  }
};

}  // namespace sumo
