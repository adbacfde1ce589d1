#include "game/declarations.hpp"

#include "adapter/games.hpp"
#include "adapter/json.hpp"
#include "game/rigid_body/body_bindings.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

Result<BlueprintId> add_body(Declarations& self, const std::string& name, SpawnWhen when,
                             const Dictionary& fields) {
  Body body;
  if (Refusal refusal = read_fields("fields", fields, body)) return *refusal;
  return self.draft.add_blueprint(name, when, body);
}

Result<Handle> seen_by(Declarations& self, Audience audience, Handle handle) {
  if (declared_name(self.schema(), handle) == nullptr) return mistake("it has not been declared");
  if (handle.kind == Kind::blueprint) {
    self.draft.seen_by(audience, static_cast<BlueprintId>(handle.index + 1));
  } else if (handle.kind == Kind::effect) {
    self.draft.seen_by(audience, EffectKind{handle.index});
  } else if (is_variable(handle.kind)) {
    self.draft.seen_by(audience, WorldVariable{handle.index});
  } else {
    return mistake("only a blueprint, a variable or an effect can be hidden");
  }
  return handle;
}

MessageId add_message(Declarations& self, const std::string& name,
                      const decltype(MessageDef::values)& fields, Sender sender, Delivery delivery,
                      uint8_t per_second, bool runs_locally) {
  return self.draft.add_message({name, sender, delivery, runs_locally, per_second, fields});
}

Result<bool> use_built_in(Declarations& self, const std::string& name) {
  static const LastingName adopt("_actionnet_adopt");
  const Game* game = kit::find_game(kit::with_sample_games({}), name);
  if (game == nullptr) return mistake("this build has no C++ game \"" + name + "\"");
  self.built_in = game;
  self.draft.declared() = game->schema();
  const RoomGame* room = room_game_of(*game);
  call(self.self(), adopt, game->schema(),
       ScriptedOptions{room != nullptr ? room->room_options() : RoomOptions{}});
  return true;
}

void describe_basics(Class<Declarations>& schema) {
  schema.enumeration<SpawnWhen>("SPAWN_")
      .method("add_body(name, when, fields)",
              "A blueprint with no scene, from any of the fields of [method ActionNetView.body].",
              &add_body)
      .method(
          "add_button(name)", "Up to 32.",
          +[](Declarations& self, const std::string& name) { return self.draft.add_button(name); })
      .method(
          "add_axis(name, steps)", "Up to 8. Rules read it as so many steps either side of 0.",
          +[](Declarations& self, const std::string& name, int16_t steps) {
            return self.draft.add_axis(name, steps);
          },
          127)
      .method(
          "add_world_variable(name, initial)",
          "An int of 32 bits that is saved, hashed and rolled back.",
          +[](Declarations& self, const std::string& name, int32_t initial) {
            return self.draft.add_world_variable(name, initial);
          },
          0)
      .method(
          "add_player_variable(name, initial)", "The same, for each player.",
          +[](Declarations& self, const std::string& name, int32_t initial) {
            return self.draft.add_player_variable(name, initial);
          },
          0)
      .method(
          "add_body_variable(name, initial)",
          "The same, for each body that is made from a blueprint.",
          +[](Declarations& self, const std::string& name, int32_t initial) {
            return self.draft.add_body_variable(name, initial);
          },
          0)
      .method(
          "add_effect(name)",
          "A kind of sound or spark, for [method ActionNetSimulation.emit_effect].",
          +[](Declarations& self, const std::string& name) { return self.draft.add_effect(name); })
      .method(
          "add_command(name, arguments)",
          "One that the server gives and the rules carry out, with up to 8 ints.",
          +[](Declarations& self, const std::string& name, uint8_t arguments) {
            return self.draft.add_command(name, arguments);
          },
          0)
      .method("use_built_in(name)",
              "Takes the declarations, settings, rules, logic and bots of a C++ game, such as "
              "\"tag\". Call it first.",
              &use_built_in);
}

void describe_room_parts(Class<Declarations>& schema) {
  schema.enumeration<Audience>("SEEN_BY_")
      .enumeration<Sender>("FROM_")
      .enumeration<Delivery>("DELIVERY_")
      .enumeration<FieldType>("FIELD_")
      .method("seen_by(audience, declared)",
              "Says who is sent a blueprint's bodies, a variable or an effect, and gives it back.",
              &seen_by)
      .method(
          "add_choice(name, options)",
          "What a player picks in the lobby. Rules read it as a player variable.",
          +[](Declarations& self, const std::string& name, uint8_t options) {
            return self.draft.add_choice(name, options).variable;
          })
      .method("add_message(name, fields, sender, delivery, per_second, runs_locally)",
              "It has up to 16 fields, each from [method field]. If it runs locally, its sender "
              "receives it too.",
              &add_message, std::vector<FieldDef>{}, Sender::anyone, Delivery::reliable, 10, false)
      .function(
          "field(name, type, low, high)",
          "The range is that of an integer, or of the length of text or bytes.",
          +[](const std::string& name, FieldType type, int32_t low, int32_t high) {
            return FieldDef{name, type, low, high};
          },
          0, 0)
      .method(
          "add_inventories(slots, reach)",
          "Once. A body may then have up to so many slots, and be opened from within that "
          "distance.",
          +[](Declarations& self, int32_t slots, int32_t reach) {
            return self.draft.add_inventories(slots, reach);
          })
      .method(
          "add_item(name, stack)", "So many fit in one slot.",
          +[](Declarations& self, const std::string& name, int32_t stack) {
            return self.draft.add_item(name, stack);
          },
          1);
}

template <Kind kind>
Handle find(Declarations& self, const std::string& name) {
  return find_declared(self.schema(), kind, name);
}

Result<Scope> scope_of(Declarations& self, Handle handle) {
  if (!is_variable(handle.kind) || declared_name(self.schema(), handle) == nullptr) {
    return mistake("it is no variable of this game's");
  }
  return self.schema().variables[handle.index].scope;
}

void describe_lookups(Class<Declarations>& schema) {
  constexpr const char* help = "The one of that name, or 0.";
  schema.method("find_blueprint(name)", help, &find<Kind::blueprint>)
      .method("find_button(name)", help, &find<Kind::button>)
      .method("find_axis(name)", help, &find<Kind::axis>)
      .method("find_variable(name)", help, &find<Kind::world_variable>)
      .method("find_effect(name)", help, &find<Kind::effect>)
      .method("find_command(name)", help, &find<Kind::command>)
      .method("find_message(name)", help, &find<Kind::message>)
      .method("find_item(name)", help, &find<Kind::item>)
      .enumeration<Scope>("SCOPE_")
      .method("scope_of(variable)", "Who has one of it.", &scope_of)
      .method(
          "name_of(declared)", "The name that it was declared with, or \"\".",
          +[](Declarations& self, Handle handle) {
            const std::string* name = declared_name(self.schema(), handle);
            return name != nullptr ? *name : std::string();
          })
      .method(
          "check()", "The first thing that is wrong with the game, or \"\".",
          +[](Declarations& self) {
            const Result<Schema> finished = self.finished();
            return finished ? std::string() : finished.error().message;
          })
      .method(
          "describe()", "The whole schema, by the specification's names.",
          +[](Declarations& self) { return self.finished(); })
      .method(
          "schema_hash()", "Two builds play together only if they have the same.",
          +[](Declarations& self) -> Result<std::string> {
            const Result<Schema> finished = self.finished();
            return finished ? Result(kit::hash_text(hash_schema(*finished))) : finished.error();
          });
}

}  // namespace

Result<Schema> Declarations::finished() const {
  static const LastingName settings_method("_actionnet_settings");
  if (refused) return *refused;
  Schema made = schema();
  if (const ConversionError complaint = from_variant(call(self(), settings_method), made)) {
    return mistake("the game" + *complaint);
  }
  if (Refusal refusal = check_schema(made)) return *refusal;
  return made;
}

void describe_declarations() {
  Class<Declarations> schema(
      "What a game declares: all that two builds must agree on before they play. Extend "
      "[ActionNetGame], "
      "and keep the int that each declaration gives for the rules.");
  schema.constructible();
  describe_basics(schema);
  describe_blueprint_colliders(schema);
  describe_blueprint_joints(schema);
  describe_blueprint_characters(schema);
  describe_room_parts(schema);
  describe_lookups(schema);
  schema
      .method(
          "_actionnet_refuse(message)", "",
          +[](Declarations& self, const std::string& message) {
            if (!self.refused) self.refused = mistake(message);
          })
      .function("_note_script_error(place, text)", "", &note_script_error);
}

}  // namespace actionnet::godot
