#pragma once

#include "actionnet/rooms/room_game.hpp"

namespace actionnet {

/// A sample game that uses a room. One player begins each round infected, and infects others by
/// touch. After five rounds the highest score wins.
///
/// Running is a rule, which clients predict. Everything that depends on another player's position
/// is server logic, since a client sees only part of the map.
class Tag : public RoomGame {
 public:
  enum Phase : int32_t { waiting, chasing, resting };

  static constexpr Vec2 map{2400 * pixel, 1600 * pixel};
  static constexpr int32_t sight = 600 * pixel;
  static constexpr int32_t runner_radius = 20 * pixel;
  static constexpr int32_t zap_range = 450 * pixel;
  static constexpr uint32_t rounds = 5;
  // Times are in ticks.
  static constexpr int32_t round_ticks = 45 * 60;
  static constexpr int32_t zap_wait_ticks = 60;

  Tag();

  const BlueprintId runner = add_blueprint(
      "runner", SpawnWhen::per_player,
      {.shape = Shape::circle(runner_radius), .mass = 2000, .drag = 4000, .lock_rotation = true});
  // The level is not secret, so it is sent once, and never pops in at the edge of the view.
  const BlueprintId wall = seen_by(
      Audience::everyone,
      add_blueprint("wall", SpawnWhen::by_command,
                    {.type = BodyType::fixed, .shape = Shape::box(110 * pixel, 15 * pixel)}));
  const BlueprintId pillar =
      seen_by(Audience::everyone,
              add_blueprint("pillar", SpawnWhen::by_command,
                            {.type = BodyType::fixed, .shape = Shape::circle(60 * pixel)}));
  const BlueprintId chest = add_blueprint(
      "chest", SpawnWhen::by_command,
      {.type = BodyType::fixed, .shape = Shape::box(24 * pixel, 16 * pixel), .sensor = true});

  const Button left = add_button("left");
  const Button right = add_button("right");
  const Button up = add_button("up");
  const Button down = add_button("down");

  const WorldVariable phase = add_world_variable("phase");
  const WorldVariable clock = add_world_variable("clock");
  const PlayerVariable score = add_player_variable("score");
  const PlayerVariable infected = add_player_variable("infected");
  const PlayerVariable zap_wait = seen_by(Audience::owner, add_player_variable("zap_wait"));
  const Choice colour = add_choice("colour", 6);
  /// A body variable, so only the clients that see the body receive it.
  const BodyVariable stun = add_body_variable("stun");
  /// Seconds until an empty chest is filled again.
  const BodyVariable refill = seen_by(Audience::server, add_body_variable("refill"));

  const int32_t slots = add_inventories(4, 50 * pixel);
  const ItemId battery = add_item("battery", 5);  ///< A zap uses one.
  const ItemId boots = add_item("boots");         ///< A player who holds boots runs faster.
  const ItemId coin = add_item("coin", 20);       ///< It becomes a point when the round ends.

  const EffectKind caught = add_effect("catch");
  const EffectKind zapped = add_effect("zap");
  const EffectKind whistled = seen_by(Audience::everyone, add_effect("whistle"));

  const CommandId line_up = add_command("line_up", 1);  ///< The seat that begins infected.
  const CommandId infect = add_command("infect", 2);    ///< Who, and by whom.
  const CommandId zap =
      add_command("zap", 4);  ///< Who fired, who was hit or 0, and where it ended.
  const CommandId end_round = add_command("end_round");

  const MessageId chat = add_message({"chat", Sender::anyone, Delivery::reliable, true, 2},
                                     {{"words", FieldType::text, 1, 200}});
  /// A shot from one point to another, in the picture that was on the player's screen.
  const MessageId fire = add_message({"fire", Sender::anyone, Delivery::reliable, false, 2},
                                     {{"from_x", FieldType::integer, 0, map.x},
                                      {"from_y", FieldType::integer, 0, map.y},
                                      {"x", FieldType::integer, 0, map.x},
                                      {"y", FieldType::integer, 0, map.y},
                                      {"drawn", FieldType::moment}});
  const MessageId winner = add_message(
      {"winner", Sender::server},
      {{"who", FieldType::identity}, {"score", FieldType::integer, INT32_MIN, INT32_MAX}});

  void joined(Simulation& sim, Seat seat) const override;
  void before_physics(Simulation& sim) const override;
  void command(Simulation& sim, const GameCommand& given) const override;

  RoomOptions room_options() const override { return {.has_lobby = true}; }
  /// The server logic.
  std::unique_ptr<RoomLogic> make_room_logic() const override;
  /// The bot chases or flees, and visits chests when that is safe.
  std::unique_ptr<Bot> make_bot(Seat seat, uint64_t seed) const override;
  /// The bot picks a colour, says hello, empties chests, and zaps the other side.
  std::unique_ptr<RoomBot> make_room_bot(uint64_t seed) const override;

  static Arguments shot(Vec2 from, Vec2 aim, const Picture& drawn) {
    return {from.x, from.y, aim.x, aim.y, drawn.moment};
  }
  /// The first body that a zap hits. A client may call this on its own picture, and the server
  /// logic calls it on the same picture.
  static std::optional<RayHit> trace_zap(CollisionManager& rays, const World& world, Vec2 from,
                                         Vec2 aim);
  static Vec2 end_of_zap(Vec2 from, Vec2 aim) {
    return from + along(normalise(aim - from), zap_range);
  }

 private:
  void begin_chase(Simulation& sim, Seat first) const;
  void catch_runner(Simulation& sim, const Player& victim, Seat catcher) const;
  void land_zap(Simulation& sim, Seat shooter, Seat victim, Vec2 end) const;
};

}  // namespace actionnet
