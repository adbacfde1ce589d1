#include "game/controls.hpp"

#include "game/rigid_body/body_bindings.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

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

bool give(ControlsHandle& self, const Command& command) {
  const Refusal refusal = self.change().apply(command);
  if (refusal && !is_about_the_absent(*refusal)) caution("it was refused: " + refusal->message);
  return !refusal;
}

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
  describe_body_commands(controls);
  controls.method(
      "run_command(command, arguments)",
      "Has the rules carry out one of the game's own, with its ints.",
      +[](ControlsHandle& self, CommandId command, const decltype(GameCommand::args)& arguments) {
        return give(self, GameCommand{command, arguments});
      },
      std::vector<int32_t>{});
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
