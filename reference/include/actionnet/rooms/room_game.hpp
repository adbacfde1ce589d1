#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <type_traits>

#include "actionnet/rooms/room_logic.hpp"
#include "actionnet/world/game.hpp"

namespace actionnet {

/// An option that a player picks in the lobby. Rules read it from `variable`.
struct Choice {
  uint8_t index = 0;
  PlayerVariable variable{};
};

/// [rooms.schema] A game that is played in a room. Room features cost nothing unless the game
/// declares them. With none declared, the game has the same schema as a plain Game.
///
///     class Heist : public RoomGame {
///      public:
///       Heist() : RoomGame({.name = "heist", .max_players = 8}) {}
///       const PlayerVariable role = seen_by(Audience::owner, add_player_variable("role"));
///       const MessageId taunt = add_message({"taunt", Sender::anyone});
///     };
class RoomGame : public Game {
 public:
  using Game::Game;

  /// These decide who sees the bodies and effects whose audience is `custom`. They are called for
  /// each viewer and snapshot, at any distance. `viewer` is `Seat::none` for a spectator.
  virtual bool shows_body(const GameView& /*view*/, Seat /*viewer*/, const Body& /*body*/,
                          bool is_near) const {
    return is_near;
  }
  virtual bool shows_effect(const GameView& /*view*/, Seat /*viewer*/, const Effect& /*effect*/,
                            bool is_near) const {
    return is_near;
  }

  virtual RoomOptions room_options() const { return {}; }
  /// Override this instead of `make_logic`.
  virtual std::unique_ptr<RoomLogic> make_room_logic() const {
    return std::make_unique<RoomLogic>();
  }
  /// What a bot does besides producing inputs. By default it only reports that it is ready.
  virtual std::unique_ptr<RoomBot> make_room_bot(uint64_t /*seed*/) const {
    return std::make_unique<RoomBot>();
  }

  Inventories inventories() const { return Inventories(schema()); }

  /// Returns a Room.
  std::unique_ptr<LogicHandler> make_logic() const final;
  const Game* find_layer(std::string_view name) const final {
    return name == "rooms" ? this : nullptr;
  }

 protected:
  // Each overload returns its handle argument, so that it can wrap a declaration.
  BlueprintId seen_by(Audience audience, BlueprintId id) {
    return listed(Subject::blueprint, id, audience);
  }
  EffectKind seen_by(Audience audience, EffectKind kind) {
    return listed(Subject::effect, kind, audience);
  }
  template <class Variable>
  requires std::is_same_v<Variable, WorldVariable> || std::is_same_v<Variable, PlayerVariable> ||
      std::is_same_v<Variable, BodyVariable>
          Variable seen_by(Audience audience, Variable variable) {
    return listed(Subject::variable, variable, audience);
  }

  Choice add_choice(std::string name, uint8_t options);
  MessageId add_message(MessageDef message, std::initializer_list<FieldDef> fields = {});
  ItemId add_item(std::string name, int32_t stack = 1);
  /// Call this once. A body may then have up to `slots` slots, and can be opened from within
  /// `reach`. Returns `slots`.
  int32_t add_inventories(int32_t slots, int32_t reach);

 private:
  template <class Handle>
  Handle listed(Subject subject, Handle handle, Audience audience) {
    list_audience({subject, raw(handle), audience});
    return handle;
  }
  void list_audience(const AudienceDef& listed);
};

/// Null unless the game is a RoomGame.
inline const RoomGame* room_game_of(const Game& game) {
  return static_cast<const RoomGame*>(game.find_layer("rooms"));
}

}  // namespace actionnet
