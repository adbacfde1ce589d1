#pragma once

#include "actionnet/world/game.hpp"

namespace actionnet {

/// [rollback.drill] The game that the rollback layer's vectors play. It is no fun; it has one of
/// everything that a rollback can get wrong.
class Drill : public Game {
 public:
  explicit Drill(uint8_t solver = first_solver_revision);

  const BlueprintId post = add_blueprint("post", SpawnWhen::at_start,
                                         {.type = BodyType::fixed,
                                          .shape = Shape::circle(20 * pixel),
                                          .position = {200 * pixel, 60 * pixel}});
  const BlueprintId pawn =
      add_blueprint("pawn", SpawnWhen::per_player,
                    {.shape = Shape::circle(15 * pixel), .friction = 300, .drag = 2000});
  const BlueprintId flag = add_blueprint("flag", SpawnWhen::per_player,
                                         {.type = BodyType::fixed,
                                          .shape = Shape::box(10 * pixel, 10 * pixel),
                                          .position = {200 * pixel, 280 * pixel},
                                          .sensor = true});
  const BlueprintId shot =
      add_blueprint("shot", SpawnWhen::by_command,
                    {.shape = Shape::circle(3 * pixel), .mass = 100, .restitution = 800});

  const Button fire = add_button("fire");
  const Button brake = add_button("brake");
  const Axis x = add_axis("x", 100);
  const Axis y = add_axis("y", 3);

  const WorldVariable shots = add_world_variable("shots");
  const WorldVariable bank = add_world_variable("bank", 100);
  const PlayerVariable cooldown = add_player_variable("cooldown");
  const PlayerVariable hits = add_player_variable("hits");
  const BodyVariable life = add_body_variable("life", 40);

  const EffectKind fired = add_effect("fire");
  const EffectKind hit = add_effect("hit");
  const CommandId reward = add_command("reward", 2);

  void start(Simulation& sim) const override;
  void joined(Simulation& sim, Seat seat) const override;
  void leaving(Simulation& sim, Seat seat) const override;
  void before_physics(Simulation& sim) const override;
  void after_physics(Simulation& sim, std::span<const Event> events) const override;
  void command(Simulation& sim, const GameCommand& given) const override;

 private:
  void shoot(Simulation& sim, const Player& player, Vec2 from) const;
};

}  // namespace actionnet
