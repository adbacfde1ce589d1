#pragma once

#include "game/handles.hpp"

namespace actionnet::godot {

struct ScriptedOptions : RoomOptions {
  static constexpr auto fields() {
    return field_list(
        Field{"has_lobby", &RoomOptions::has_lobby},
        Field{"admits_late", &RoomOptions::admits_late}, Field{"grace_ms", &RoomOptions::grace_ms},
        Field{"spectators", &RoomOptions::spectators}, Field{"rewind_ms", &RoomOptions::rewind_ms});
  }
};

/// What a game has declared so far. It is the base of the script ActionNetGame.
class Declarations : public OfAGame {
 public:
  static constexpr const char* class_name = "ActionNetSchema";

  struct Draft : RoomGame {
    using RoomGame::add_axis;
    using RoomGame::add_blueprint;
    using RoomGame::add_body_variable;
    using RoomGame::add_button;
    using RoomGame::add_choice;
    using RoomGame::add_command;
    using RoomGame::add_effect;
    using RoomGame::add_inventories;
    using RoomGame::add_item;
    using RoomGame::add_message;
    using RoomGame::add_player_variable;
    using RoomGame::add_world_variable;
    using RoomGame::declared;
    using RoomGame::seen_by;
  };

  const Schema& schema() const override { return draft.schema(); }

  Blueprint& blueprint(BlueprintId id) { return draft.declared().blueprints[raw(id) - 1U]; }

  /// The schema with the script's settings as they are now, or the first thing wrong with it.
  Result<Schema> finished() const;

  Draft draft;
  /// The C++ game whose declarations and rules it has taken, if any.
  const Game* built_in = nullptr;
  /// A declaration that could not be made.
  Refusal refused;
};

void describe_declarations();

}  // namespace actionnet::godot
