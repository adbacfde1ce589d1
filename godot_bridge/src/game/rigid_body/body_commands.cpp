#include "game/rigid_body/body_bindings.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

BodyId spawn(ControlsHandle& self, BlueprintId blueprint, Vec2 position, Seat owner, Angle angle,
             Vec2 velocity) {
  const BodyId id = self.state().world.next_id;
  return give(self, SpawnBlueprint{blueprint, owner, position, angle, velocity}) ? id
                                                                                 : BodyId::none;
}

// Null leaves the value as it is.
Refusal read_unless_null(const char* name, const Variant& given, auto& value) {
  if (given.type() == GDEXTENSION_VARIANT_TYPE_NIL) return std::nullopt;
  const ConversionError complaint = from_variant(given, value);
  return complaint ? Refusal(mistake(name + *complaint)) : std::nullopt;
}

Result<bool> teleport(ControlsHandle& self, BodyId id, Vec2 position, const Variant& angle) {
  Teleport command{id, position, self.game().body(id).value_or(Body{}).angle};
  if (Refusal refusal = read_unless_null("angle", angle, command.angle)) return *refusal;
  return give(self, command);
}

Result<bool> set_velocity(ControlsHandle& self, BodyId id, Vec2 velocity, const Variant& spin) {
  SetVelocity command{id, velocity, self.game().body(id).value_or(Body{}).spin};
  if (Refusal refusal = read_unless_null("spin", spin, command.spin)) return *refusal;
  return give(self, command);
}

Result<bool> set_body(ControlsHandle& self, BodyId id, const Dictionary& fields) {
  std::optional<Body> body = self.game().body(id);
  if (!body) return false;
  if (Refusal refusal = read_fields("fields", fields, *body)) return *refusal;
  body->id = id;
  return give(self, SetBody{*body});
}

Result<bool> configure(ControlsHandle& self, const Dictionary& fields) {
  Settings settings = self.state().world.settings;
  if (Refusal refusal = read_fields("settings", fields, settings)) return *refusal;
  return give(self, Configure{settings});
}

void describe_commands(Class<ControlsHandle, View>& controls) {
  controls
      .method("spawn(blueprint, position, owner, angle, velocity)",
              "The new body's id, or 0. It is despawned when its owner leaves.", &spawn, 0, 0,
              Vec2{})
      .method(
          "despawn(body)", "Its variables and its items go with it.",
          +[](ControlsHandle& self, BodyId id) { return give(self, Despawn{id}); })
      .method(
          "despawn_with_parts(body)", "Also the parts of its blueprint that still exist.",
          +[](ControlsHandle& self, BodyId id) { return !self.change().despawn_with_parts(id); })
      .method("teleport(body, position, angle)",
              "Nothing on the way is hit. It keeps its angle, unless an int is given.", &teleport,
              Variant())
      .method("set_velocity(body, velocity, spin)", "It keeps its spin, unless an int is given.",
              &set_velocity, Variant())
      .method("set_body(body, fields)",
              "Changes those of the fields of [method ActionNetView.body] that are given.",
              &set_body)
      .method("configure(settings)",
              "Changes any of gravity, size, wall_restitution, wall_friction, bounce_threshold and "
              "sleep_speed.",
              &configure);
}

void describe_pushes(Class<ControlsHandle, View>& controls) {
  controls
      .method(
          "apply_force(body, force, offset)",
          "It acts through the next tick, so far from the centre. 1000 gives a mass of 1 another 1 "
          "px/s each second.",
          +[](ControlsHandle& self, BodyId id, Vec2 force, Vec2 offset) {
            return give(self, Force{id, {widen(force), offset}});
          },
          Vec2{})
      .method(
          "apply_impulse(body, impulse, offset)",
          "It acts now. 1000 gives a mass of 1 another 1 px/s.",
          +[](ControlsHandle& self, BodyId id, Vec2 impulse, Vec2 offset) {
            return give(self, Impulse{id, {widen(impulse), offset}});
          },
          Vec2{})
      .method(
          "apply_torque(body, torque)", "In the unit of a force, times a pixel.",
          +[](ControlsHandle& self, BodyId id, int64_t torque) {
            return give(self, Force{id, {.angular = torque}});
          })
      .method(
          "apply_angular_impulse(body, impulse)", "In the unit of an impulse, times a pixel.",
          +[](ControlsHandle& self, BodyId id, int64_t impulse) {
            return give(self, Impulse{id, {.angular = impulse}});
          });
}

}  // namespace

void describe_body_commands(Class<ControlsHandle, View>& controls) {
  describe_commands(controls);
  describe_pushes(controls);
  describe_collider_commands(controls);
  describe_joint_commands(controls);
  describe_character_commands(controls);
}

}  // namespace actionnet::godot
