#include "game/rigid_body/body_bindings.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

Character character_in(View& self, BodyId id) {
  return self.game().character(id).value_or(Character{});
}

template <Surface Character::*Which>
bool touches(View& self, BodyId id) {
  return static_cast<bool>(character_in(self, id).*Which);
}

template <Surface Character::*Which>
Direction normal_in(View& self, BodyId id) {
  return (character_in(self, id).*Which).normal;
}

Result<bool> set_character(ControlsHandle& self, BodyId id, const Dictionary& fields) {
  CharacterSettings settings = character_in(self, id).settings;
  if (Refusal refusal = read_fields("settings", fields, settings)) return *refusal;
  return give(self, SetCharacter{id, settings});
}

}  // namespace

void describe_character_view(Class<View>& view) {
  view.method("is_on_floor(body)",
              "Whether the character stood on something at the end of the last tick.",
              &touches<&Character::floor>)
      .method("is_on_wall(body)", "Whether it met a wall in the last tick.",
              &touches<&Character::wall>)
      .method("is_on_ceiling(body)", "The same for a ceiling.", &touches<&Character::ceiling>)
      .method("floor_normal(body)", "The direction out of its floor, or zero.",
              &normal_in<&Character::floor>)
      .method("wall_normal(body)", "The same for its wall.", &normal_in<&Character::wall>)
      .method(
          "floor_velocity(body)", "Of its floor. On a floor, its own velocity is relative to this.",
          +[](View& self, BodyId id) { return character_in(self, id).floor_velocity; })
      .method("character(body)",
              "Its settings, and the body, collider and normal of each surface. [code]body[/code] "
              "is 0 if it is not a character.",
              &character_in);
}

void describe_character_commands(Class<ControlsHandle, View>& controls) {
  controls
      .method("set_character(body, settings)",
              "Makes a dynamic body move and slide, or changes any of up, max_slope, snap_length, "
              "step_height and push_force.",
              &set_character, Dictionary())
      .method(
          "remove_character(body)", "It becomes an ordinary body.",
          +[](ControlsHandle& self, BodyId id) { return give(self, RemoveCharacter{id}); });
}

void describe_blueprint_characters(Class<Declarations>& schema) {
  schema.method(
      "set_blueprint_character(blueprint, settings)",
      "Its body is a character; see [method ActionNetControls.set_character]. Gives the blueprint "
      "back.",
      +[](Declarations& self, BlueprintId id, const CharacterSettings& settings) {
        self.blueprint(id).character = settings;
        return id;
      },
      Dictionary());
}

}  // namespace actionnet::godot
