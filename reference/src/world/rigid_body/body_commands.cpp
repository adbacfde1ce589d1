// [world.refusal] The commands that change rigid bodies.

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/sleep.hpp"
#include "blueprints.hpp"
#include "rigid_body_solver.hpp"
#include "world/declarations.hpp"

namespace actionnet {
namespace {

// Edits a copy, so that a refusal at any point leaves the world as it was.
Refusal edit_body(World& world, BodyId id, Refusal (*replace)(World&, Body), auto edit) {
  const Body* found = find_body(world, id);
  if (found == nullptr) return no_such_body(id);
  Body body = *found;
  if (Refusal refusal = edit(body)) return refusal;
  return replace(world, body);
}

// [world.push] Games push bodies in every tick. A load keeps a body legal, so one that is awake
// needs no copy.
Refusal push(World& world, BodyId id, Refusal (*apply)(Body&, const Load&, const World&),
             const Load& load) {
  const Body* found = find_in(world.awake, id);
  if (found == nullptr) {
    return edit_body(world, id, replace_motion,
                     [&](Body& body) { return apply(body, load, world); });
  }
  Body& body = world.awake[static_cast<size_t>(found - world.awake.data())];
  Refusal refusal = apply(body, load, world);
  if (!refusal) body.idle = 0;  // [world.wake]
  return refusal;
}

// [world.spawn]
Refusal carry_out(World& world, const Spawn& command) {
  const Result<BodyId> id = add_body(world, command.body);
  return id ? Refusal{} : id.error();
}

Refusal carry_out(World& world, const SetBody& command) {
  return replace_body(world, command.body);
}

// [world.set-body]
Refusal carry_out(World& world, const Teleport& command) {
  return edit_body(world, command.id, replace_body, [&](Body& body) {
    body.position = command.position;
    body.angle = command.angle;
    return Refusal{};
  });
}

// [world.set-body]
Refusal carry_out(World& world, const SetVelocity& command) {
  return edit_body(world, command.id, replace_motion, [&](Body& body) {
    body.velocity = command.velocity;
    body.spin = command.spin;
    return Refusal{};
  });
}

Refusal carry_out(World& world, const Impulse& command) {
  return push(world, command.id, apply_impulse, command.load);
}

Refusal carry_out(World& world, const Force& command) {
  return push(world, command.id, apply_force, command.load);
}

// [world.configure]
Refusal carry_out(World& world, const Configure& command) {
  RangeCheck check =
      check_settings(command.settings, std::max(world.settings.solver, newest_solver_revision));
  const int32_t revision = world.settings.solver;
  check.between("solver", command.settings.solver, revision, revision,
                "for as long as this world lasts");
  const int32_t rate = world.settings.tick_rate;
  check.between("tick_rate", command.settings.tick_rate, rate, rate,
                "for as long as this world lasts");
  if (Refusal refusal = check.refusal()) return refusal;
  world.settings = command.settings;
  disturb_all(world);  // [world.wake]
  return std::nullopt;
}

// [shapes.commands]
Refusal carry_out(World& world, const SpawnCompound& command) {
  const Result<BodyId> id = add_body(world, command.body, command.colliders);
  return id ? Refusal{} : id.error();
}

Refusal carry_out(World& world, const SetColliders& command) {
  return replace_colliders(world, command.id, command.colliders);
}

Refusal carry_out(World& world, const DropThrough& command) {
  return drop_through(world, command.id);
}

// [joints.commands]
Refusal carry_out(World& world, const AddJoint& command) {
  const Result<JointId> id = add_joint(world, command.joint);
  return id ? Refusal{} : id.error();
}

Refusal carry_out(World& world, const SetJoint& command) {
  return replace_joint(world, command.joint);
}

// [joints.commands]
Refusal carry_out(World& world, const SetMotorSpeed& command) {
  const Joint* found = find_joint(world, command.id);
  Joint joint = found != nullptr ? *found : Joint{command.id};
  joint.motor_speed = command.speed;
  return replace_joint(world, joint);
}

Refusal carry_out(World& world, const RemoveJoint& command) {
  return remove_joint(world, command.id);
}

Refusal carry_out(World& world, const Explode& command) {
  return explode(world, command.explosion);
}

Refusal carry_out(World& world, const SetCharacter& command) {
  return set_character(world, command.id, command.settings);
}

Refusal carry_out(World& world, const RemoveCharacter& command) {
  return remove_character(world, command.id);
}

// The commands above need only the world; these need more of the state, or the game.
struct BodyCommands {
  Refusal operator()(const auto& command) const {
    if constexpr (requires { carry_out(state.world, command); }) {
      return carry_out(state.world, command);
    } else {
      panic("the rigid bodies were given a command that is not theirs");
    }
  }

  // [world.despawn]
  Refusal operator()(const Despawn& command) const {
    remove_holder(state.values, Scope::body, raw(command.id));  // [rollback.state]
    return remove_body(state.world, command.id);
  }

  // [rollback.commands]
  Refusal operator()(const SpawnBlueprint& command) const {
    const Blueprint* blueprint = find_blueprint(game.schema(), command.blueprint);
    if (blueprint == nullptr) return undeclared("blueprint", raw(command.blueprint));
    Player* owner = find_player(state, command.owner);
    if (owner == nullptr && command.owner != Seat::none) {
      return check_holder(state, Scope::player, raw(command.owner));
    }
    Body body = blueprint->body;
    body.blueprint = command.blueprint;
    body.owner = command.owner;
    body.position = command.position;
    body.angle = command.angle;
    body.velocity = command.velocity;
    const Result<BodyId> id = add_blueprint_body(state.world, game.schema(), *blueprint, body);
    if (!id) return id.error();
    initialise_holder(state.values, game.schema(), Scope::body, raw(*id));
    // [shapes.blueprints]
    for (uint32_t part = 1; part <= blueprint->parts.size(); ++part) {
      initialise_holder(state.values, game.schema(), Scope::body, raw(*id) + part);
    }

    if (owner != nullptr && blueprint->when == SpawnWhen::per_player &&
        find_body(state.world, owner->body) == nullptr) {
      owner->body = *id;
    }
    return std::nullopt;
  }

  const Game& game;
  State& state;
};

}  // namespace

Refusal RigidBodySolver::check_command(std::span<const uint8_t> /*data*/) const {
  return unknown_to_this_build("it");
}

Refusal RigidBodySolver::apply(const SolverContext& /*context*/,
                               std::span<const uint8_t> data) const {
  return check_command(data);
}

Refusal RigidBodySolver::apply_typed(const Game& game, State& state, const Command& command) {
  return std::visit(BodyCommands{game, state}, command);
}

}  // namespace actionnet
