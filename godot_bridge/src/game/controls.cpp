#include "game/controls.hpp"

#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

// As in C++, a refused command changes nothing and the rule goes on.
bool give(ControlsHandle& self, const Command& command) {
  const Refusal refusal = self.change().apply(command);
  if (refusal && !is_about_the_absent(*refusal)) caution("it was refused: " + refusal->message);
  return !refusal;
}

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
              &configure)
      .method(
          "run_command(command, arguments)",
          "Has the rules carry out one of the game's own, with its ints.",
          +[](ControlsHandle& self, CommandId command,
              const decltype(GameCommand::args)& arguments) {
            return give(self, GameCommand{command, arguments});
          },
          std::vector<int32_t>{});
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

void describe_assignments(Class<ControlsHandle, View>& controls) {
  controls
      .method(
          "set_world_var(variable, value)", "The value must fit in 32 bits.",
          +[](ControlsHandle& self, WorldVariable variable, int32_t value) {
            self.change().set(variable, value);
          })
      .method(
          "set_player_var(variable, seat, value)", "The value must fit in 32 bits.",
          +[](ControlsHandle& self, PlayerVariable variable, Seat seat, int32_t value) {
            self.change().set(variable, seat, value);
          })
      .method(
          "set_body_var(variable, body, value)", "The value must fit in 32 bits.",
          +[](ControlsHandle& self, BodyVariable variable, BodyId id, int32_t value) {
            self.change().set(variable, id, value);
          })
      .method(
          "increase_world_var(variable, amount)", "The sum is clamped to 32 bits.",
          +[](ControlsHandle& self, WorldVariable variable, int32_t amount) {
            self.change().add(variable, amount);
          })
      .method(
          "increase_player_var(variable, seat, amount)", "The sum is clamped to 32 bits.",
          +[](ControlsHandle& self, PlayerVariable variable, Seat seat, int32_t amount) {
            self.change().add(variable, seat, amount);
          })
      .method(
          "increase_body_var(variable, body, amount)", "The sum is clamped to 32 bits.",
          +[](ControlsHandle& self, BodyVariable variable, BodyId id, int32_t amount) {
            self.change().add(variable, id, amount);
          })
      .method(
          "set_slots(body, count)",
          "Gives it an inventory. False if an item would be lost, or the game has fewer.",
          +[](ControlsHandle& self, BodyId id, int32_t count) {
            return Inventories(self.schema()).set_slots(self.change(), id, count);
          })
      .method(
          "transact(steps)", "Carries out up to 16 steps on any inventories: all of them, or none.",
          +[](ControlsHandle& self, const Transaction& steps) {
            return Inventories(self.schema()).transact(self.change(), steps).outcome;
          });
}

}  // namespace

void SimulationHandle::begin(Simulation& sim) {
  sim_ = &sim;
  has_changed_ = false;
}

Simulation& SimulationHandle::change() {
  if (!std::exchange(has_changed_, true)) sim_->save(before_);
  return *sim_;
}

void SimulationHandle::end(bool has_succeeded) {
  if (has_changed_ && !has_succeeded) sim_->restore(before_);
}

void describe_controls() {
  Class<ControlsHandle, View> controls(
      "Changes the state of a match, during the call that it is given to. Each change acts at "
      "once. "
      "One that is refused, as for a body that is gone, changes nothing and gives false.");
  describe_commands(controls);
  describe_pushes(controls);
  describe_assignments(controls);
  controls.method(
      "random(low, high)",
      "Both are included. In a rule clients predict the same draw; on the server it is secret.",
      +[](ControlsHandle& self, int32_t low, int32_t high) {
        return self.change().random(low, high);
      });

  Class<SimulationHandle, ControlsHandle>("What the rules of an [ActionNetGame] are given.")
      .method(
          "emit_effect(effect, key, position, strength)",
          "Each player's game hears of it once. The key tells it from others of its kind, such as "
          "by a seat.",
          +[](SimulationHandle& self, EffectKind kind, uint32_t key, Vec2 position,
              int32_t strength) {
            self.change().emit({kind, key, position, strength});
          },
          0, Vec2{}, 0);
  Class<AuthorityHandle, ControlsHandle>(
      "What a [LogicHandler] is given on the server. Its changes are sent and recorded with the "
      "tick.");
}

}  // namespace actionnet::godot
