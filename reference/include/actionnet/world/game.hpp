#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "actionnet/world/controls.hpp"

namespace actionnet {

/// [games.logic] What a game does on one side alone. It is never rolled back, so it may keep what
/// it likes.
class LogicHandler {
 public:
  virtual ~LogicHandler() = default;
  /// Runs on the server after each tick's physics and rules, and before the tick is sent or
  /// recorded.
  virtual void server_tick(Authority& /*server*/, std::span<const Event> /*events*/) {}
  /// Runs for a player, a hosting one too, in each update: after receiving and predicting, and
  /// before drawing.
  virtual void client_update(const GameView& /*predicted*/, const GameView& /*confirmed*/,
                             Seat /*own*/) {}

  /// The sync test calls it with 0, 1 and 2 in the course of its match. Use it to cause what bots
  /// would not, such as a new round, so that those rules are tested too.
  virtual void on_sync_test_stage(uint32_t /*stage*/) {}
};

/// Plays one seat. Only its inputs reach the match, so it too may keep what it likes.
class Bot {
 public:
  virtual ~Bot() = default;
  /// The input for the tick after the one in view.
  virtual Input think(const GameView& view) = 0;
};

/// A schema and rules. Derive from it, declare what the game has as members, and override rules:
///
///     class Sumo : public Game {
///      public:
///       Sumo() : Game({.name = "sumo", .version = 1, .max_players = 4}) {}
///       const Button dash = add_button("dash");
///       const PlayerVariable cooldown = add_player_variable("cooldown");
///       void before_physics(Simulation& sim) const override;
///     };
///
/// Rules run on every machine and run again in every rollback, so they are const: all that they
/// remember must be in declared variables. `sync_test` finds what is not.
class Game {
 public:
  explicit Game(Schema schema = {}) : schema_(std::move(schema)) {}
  virtual ~Game() = default;

  const Schema& schema() const { return schema_; }

  /// [rollback.start] Once, after the `at_start` blueprints are spawned.
  virtual void start(Simulation& /*sim*/) const {}
  /// [rollback.seats] After the player's blueprints are spawned.
  virtual void joined(Simulation& /*sim*/, Seat /*seat*/) const {}
  /// [rollback.seats] Before the player and its bodies are removed.
  virtual void leaving(Simulation& /*sim*/, Seat /*seat*/) const {}
  /// [rollback.tick] Where inputs become forces.
  virtual void before_physics(Simulation& /*sim*/) const {}
  /// [rollback.tick] An event may name a body that is gone.
  virtual void after_physics(Simulation& /*sim*/, std::span<const Event> /*events*/) const {}
  /// [rollback.commands] It is declared, and has the declared number of arguments.
  virtual void command(Simulation& /*sim*/, const GameCommand& /*given*/) const {}

  /// Null if the game has none. A server and each client make their own.
  virtual std::unique_ptr<LogicHandler> make_logic() const { return nullptr; }
  /// By default, `make_random_bot`.
  virtual std::unique_ptr<Bot> make_bot(Seat seat, uint64_t seed) const;

  /// This game, if it derives from that optional layer's class, and otherwise null. Layers find
  /// their games with it, as `room_game_of` does, so that no RTTI is needed.
  virtual const Game* find_layer(std::string_view /*name*/) const { return nullptr; }

 protected:
  // Declare everything while the game is constructed. `start_match` reports a mistake by name.
  BlueprintId add_blueprint(std::string name, SpawnWhen when, const Body& body);
  Button add_button(std::string name);
  Axis add_axis(std::string name, int16_t steps = 127);
  WorldVariable add_world_variable(std::string name, int32_t initial = 0);
  PlayerVariable add_player_variable(std::string name, int32_t initial = 0);
  BodyVariable add_body_variable(std::string name, int32_t initial = 0);
  EffectKind add_effect(std::string name);
  CommandId add_command(std::string name, uint8_t arguments = 0);
  Schema& declared() { return schema_; }

 private:
  Schema schema_;
};

/// What a plain world runs under: the empty schema, and no rules.
const Game& no_game();

/// Changes one button or axis at random, about five times a second. It keeps a reference to
/// `schema`.
std::unique_ptr<Bot> make_random_bot(const Schema& schema, uint64_t seed);
}  // namespace actionnet
