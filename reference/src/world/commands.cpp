#include "actionnet/world/commands.hpp"

namespace actionnet {
namespace {

// Edits a copy, so that a refusal at any point leaves the world as it was.
Refusal edit_body(World& world, BodyId id, auto edit) {
  const Body* found = find_body(world, id);
  if (found == nullptr) return no_such_body(id);
  Body body = *found;
  if (Refusal refusal = edit(body)) return refusal;
  return replace_body(world, body);
}

Refusal carry_out(World& world, const Spawn& command) {
  const Result<BodyId> id = add_body(world, command.body);
  return id ? Refusal{} : id.error();
}

Refusal carry_out(World& world, const Despawn& command) { return remove_body(world, command.id); }

Refusal carry_out(World& world, const SetBody& command) {
  return replace_body(world, command.body);
}

Refusal carry_out(World& world, const Teleport& command) {
  return edit_body(world, command.id, [&](Body& body) {
    body.position = command.position;
    body.angle = command.angle;
    return Refusal{};
  });
}

Refusal carry_out(World& world, const SetVelocity& command) {
  return edit_body(world, command.id, [&](Body& body) {
    body.velocity = command.velocity;
    body.spin = command.spin;
    return Refusal{};
  });
}

Refusal carry_out(World& world, const Impulse& command) {
  return edit_body(world, command.id,
                   [&](Body& body) { return apply_impulse(body, command.load); });
}

Refusal carry_out(World& world, const Force& command) {
  return edit_body(world, command.id, [&](Body& body) { return apply_force(body, command.load); });
}

Refusal carry_out(World& world, const Configure& command) {
  RangeCheck check = check_settings(command.settings);
  const int32_t rate = world.settings.tick_rate;
  check.between("tick_rate", command.settings.tick_rate, rate, rate,
                "for as long as this world lasts");
  if (Refusal refusal = check.refusal()) return refusal;
  world.settings = command.settings;
  return std::nullopt;
}

}  // namespace

Refusal apply_command(State& state, const Command& command) {
  return std::visit([&](const auto& chosen) { return carry_out(state.world, chosen); }, command);
}

}  // namespace actionnet
