#pragma once

#include "actionnet/world/game.hpp"

namespace actionnet {

/// [games.soccer-schema] A sample game that shows how to divide work between rules and server
/// logic.
///
/// Running, kicking and the timers are rules, which clients predict. The referee (the server logic)
/// decides teams, goals, boxes and the end of the match, so a client never shows a goal and then
/// undoes it.
class Soccer : public Game {
 public:
  enum Phase : int32_t { kickoff_phase, playing, celebrating, ended };
  enum Team : int32_t { left_team = 1, right_team };

  static constexpr Vec2 field{1280 * pixel, 720 * pixel};
  static constexpr Vec2 centre{field.x / 2, field.y / 2};
  static constexpr int32_t match_ticks = 5 * 60 * 60;
  static constexpr int32_t kickoff_ticks = 120;
  /// The maximum distance for a kick, between the centres of the player and the ball.
  static constexpr int32_t reach = 56 * pixel;

  // The blueprints that are spawned at the start get the first ids.
  static constexpr BodyId the_ball{5};
  static constexpr BodyId the_left_goal{6};
  static constexpr BodyId the_right_goal{7};

  Soccer();

  const BlueprintId ball = add_blueprint("ball", SpawnWhen::at_start,
                                         {.shape = Shape::circle(15 * pixel),
                                          .position = centre,
                                          .mass = 500,
                                          .restitution = 700,
                                          .friction = 200,
                                          .drag = 700,
                                          .angular_drag = 1000,
                                          .max_speed = 1200 * pixel,
                                          .layer = 1 | ball_layer});
  const BlueprintId left_goal =
      add_blueprint("left_goal", SpawnWhen::at_start, goal_at(15 * pixel));
  const BlueprintId right_goal =
      add_blueprint("right_goal", SpawnWhen::at_start, goal_at(1265 * pixel));
  const BlueprintId bank =
      add_blueprint("bank", SpawnWhen::by_command,
                    {.type = BodyType::fixed, .shape = Shape::box(30 * pixel, 125 * pixel)});
  const BlueprintId corner =
      add_blueprint("corner", SpawnWhen::by_command,
                    {.type = BodyType::fixed, .shape = Shape::box(60 * pixel, 60 * pixel)});
  const BlueprintId runner = add_blueprint("player", SpawnWhen::per_player,
                                           {.shape = Shape::circle(25 * pixel),
                                            .position = {centre.x, 60 * pixel},
                                            .mass = 2000,
                                            .friction = 200,
                                            .drag = 3000,
                                            .lock_rotation = true});
  const BlueprintId box = add_blueprint("box", SpawnWhen::by_command,
                                        {.shape = Shape::box(20 * pixel, 20 * pixel),
                                         .mass = 3000,
                                         .friction = 500,
                                         .drag = 4000,
                                         .angular_drag = 4000});

  const Button left = add_button("left");
  const Button right = add_button("right");
  const Button up = add_button("up");
  const Button down = add_button("down");
  const Button kick = add_button("kick");
  const Button drop_box = add_button("box");

  // Times are in ticks.
  const WorldVariable phase = add_world_variable("phase");
  const WorldVariable timer = add_world_variable("timer", kickoff_ticks);
  const WorldVariable clock = add_world_variable("clock", match_ticks);
  const WorldVariable left_score = add_world_variable("left_score");
  const WorldVariable right_score = add_world_variable("right_score");
  const PlayerVariable team = add_player_variable("team");
  const PlayerVariable kick_wait = add_player_variable("kick_wait");
  const PlayerVariable box_wait = add_player_variable("box_wait");
  const BodyVariable life = add_body_variable("life");

  const EffectKind kicked = add_effect("kick");
  const EffectKind bounced = add_effect("bounce");
  const EffectKind scored = add_effect("goal");
  const EffectKind whistled = add_effect("whistle");

  const CommandId assign = add_command("assign", 2);
  const CommandId goal = add_command("goal", 1);
  const CommandId kickoff = add_command("kickoff", 1);
  const CommandId finish = add_command("finish");

  void start(Simulation& sim) const override;
  void before_physics(Simulation& sim) const override;
  void after_physics(Simulation& sim, std::span<const Event> events) const override;
  void command(Simulation& sim, const GameCommand& given) const override;

  /// The referee.
  std::unique_ptr<LogicHandler> make_logic() const override;
  /// The bot chases, defends and shoots. It changes its input about five times a second.
  std::unique_ptr<Bot> make_bot(Seat seat, uint64_t seed) const override;

 private:
  static constexpr uint32_t ball_layer = 2;
  static Body goal_at(int32_t x);

  void try_kick(Simulation& sim, const Player& player, Vec2 from) const;
  void line_up(Simulation& sim, const Player& player) const;
  void begin_phase(Simulation& sim, Phase next, int32_t ticks) const;
  void kick_off(Simulation& sim, int32_t offset) const;
};

}  // namespace actionnet
