#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "actionnet/world/controls.hpp"

namespace actionnet {

/// [games.logic] Game code that runs only on the server or only on a client. It is never rolled
/// back, so it may keep any data of its own.
class LogicHandler {
 public:
  virtual ~LogicHandler() = default;
  /// Runs on the server after each tick's physics and rules, and before the tick is sent or
  /// recorded.
  virtual void server_tick(Authority& /*server*/, std::span<const Event> /*events*/) {}
  /// Runs in each update for a player, including a hosting player: after receiving and predicting,
  /// and before drawing.
  virtual void client_update(const GameView& /*predicted*/, const GameView& /*confirmed*/,
                             Seat /*own*/) {}

  /// The sync test calls this with 0, 1 and 2 during its match. Use it to trigger what bots would
  /// not, such as a new round, so that those rules are tested too.
  virtual void on_sync_test_stage(uint32_t /*stage*/) {}
};

/// Plays one seat. Only a bot's inputs reach the match, so a bot may keep any data of its own.
class Bot {
 public:
  virtual ~Bot() = default;
  /// Returns the input for the tick after the one in `view`.
  virtual Input think(const GameView& view) = 0;
};

/// A schema and rules. Derive from this class, declare the game's contents as members, and override
/// the rules:
///
///     class Sumo : public Game {
///      public:
///       Sumo() : Game({.name = "sumo", .version = 1, .max_players = 4}) {}
///       const Button dash = add_button("dash");
///       const PlayerVariable cooldown = add_player_variable("cooldown");
///       void before_physics(Simulation& sim) const override;
///     };
///
/// Rules run on every machine, and run again in every rollback, so they are const. They must store
/// all their data in declared variables. `sync_test` detects data that is stored elsewhere.
class Game {
 public:
  explicit Game(Schema schema = {}) : schema_(std::move(schema)) {}
  virtual ~Game() = default;

  const Schema& schema() const { return schema_; }

  /// [rollback.start] Called once, after the `at_start` blueprints are spawned.
  virtual void start(Simulation& /*sim*/) const {}
  /// [rollback.seats] Called after the player's blueprints are spawned.
  virtual void joined(Simulation& /*sim*/, Seat /*seat*/) const {}
  /// [rollback.seats] Called before the player and the player's bodies are removed.
  virtual void leaving(Simulation& /*sim*/, Seat /*seat*/) const {}
  /// [rollback.tick] Turn inputs into forces here.
  virtual void before_physics(Simulation& /*sim*/) const {}
  /// [rollback.tick] An event may name a body that no longer exists.
  virtual void after_physics(Simulation& /*sim*/, std::span<const Event> /*events*/) const {}
  /// [rollback.commands] `given` is always a declared command with the declared number of
  /// arguments.
  virtual void command(Simulation& /*sim*/, const GameCommand& /*given*/) const {}

  /// Null if the game has no logic. The server and each client create their own instance.
  virtual std::unique_ptr<LogicHandler> make_logic() const { return nullptr; }
  /// By default, `make_random_bot`.
  virtual std::unique_ptr<Bot> make_bot(Seat seat, uint64_t seed) const;

  /// Returns this game if it derives from the class of the named optional layer, and otherwise
  /// null. Functions such as `room_game_of` use this instead of RTTI.
  virtual const Game* find_layer(std::string_view /*name*/) const { return nullptr; }

 protected:
  // Call these only while the game is being constructed. `start_match` reports an invalid
  // declaration by name.
  BlueprintId add_blueprint(std::string name, SpawnWhen when, const Body& body,
                            std::vector<Collider> colliders = {});
  /// The blueprint's body is a character.
  void make_character(BlueprintId blueprint, const CharacterSettings& settings = {});
  /// Spawning `whole` also spawns a body of `part`, at that place from the first body. Returns that
  /// body as `joint_at` needs it for `add_joint`. There, the first body is `Body{}`.
  Body add_part(BlueprintId whole, BlueprintId part, Vec2 offset, Angle angle = {});
  void add_joint(BlueprintId whole, const Joint& joint);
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

/// The game of a plain physics world: an empty schema and no rules.
const Game& no_game();

/// The bot changes one random button or axis about five times a second. It keeps a reference to
/// `schema`.
std::unique_ptr<Bot> make_random_bot(const Schema& schema, uint64_t seed);
}  // namespace actionnet
