#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "actionnet/physics/forces.hpp"
#include "actionnet/physics/world.hpp"
#include "actionnet/world/input.hpp"
#include "actionnet/world/schema.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t solver_command_bytes = 88;  ///< More would make every Command larger.
}

/// [world.spawn] The body gets the next id; `body.id` is ignored.
struct Spawn {
  Body body;

  friend bool operator==(const Spawn&, const Spawn&) = default;
  static constexpr uint8_t kind = 1;
  static constexpr std::string_view name = "spawn";
  static constexpr auto fields() { return field_list(Field{"body", &Spawn::body}); }
};

/// [world.despawn]
struct Despawn {
  BodyId id{};

  friend bool operator==(const Despawn&, const Despawn&) = default;
  static constexpr uint8_t kind = 2;
  static constexpr std::string_view name = "despawn";
  static constexpr auto fields() { return field_list(Field{"id", &Despawn::id}); }
};

/// [world.set-body] Replaces every field of the body that has `body.id`.
struct SetBody {
  Body body;

  friend bool operator==(const SetBody&, const SetBody&) = default;
  static constexpr uint8_t kind = 3;
  static constexpr std::string_view name = "set_body";
  static constexpr auto fields() { return field_list(Field{"body", &SetBody::body}); }
};

/// [world.set-body] The body does not collide with anything between the two positions.
struct Teleport {
  BodyId id{};
  Vec2 position;
  Angle angle{};

  friend bool operator==(const Teleport&, const Teleport&) = default;
  static constexpr uint8_t kind = 4;
  static constexpr std::string_view name = "teleport";
  static constexpr auto fields() {
    return field_list(Field{"id", &Teleport::id}, Field{"position", &Teleport::position},
                      Field{"angle", &Teleport::angle});
  }
};

/// [world.set-body]
struct SetVelocity {
  BodyId id{};
  Vec2 velocity;
  int32_t spin = 0;

  friend bool operator==(const SetVelocity&, const SetVelocity&) = default;
  static constexpr uint8_t kind = 5;
  static constexpr std::string_view name = "set_velocity";
  static constexpr auto fields() {
    return field_list(Field{"id", &SetVelocity::id}, Field{"velocity", &SetVelocity::velocity},
                      Field{"spin", &SetVelocity::spin});
  }
};

/// [world.push]
struct Impulse {
  BodyId id{};
  Load load;

  friend bool operator==(const Impulse&, const Impulse&) = default;
  static constexpr uint8_t kind = 6;
  static constexpr std::string_view name = "impulse";
  static constexpr auto fields() {
    return field_list(Field{"id", &Impulse::id}, Field{"load", &Impulse::load});
  }
};

/// [world.push]
struct Force {
  BodyId id{};
  Load load;

  friend bool operator==(const Force&, const Force&) = default;
  static constexpr uint8_t kind = 7;
  static constexpr std::string_view name = "force";
  static constexpr auto fields() {
    return field_list(Field{"id", &Force::id}, Field{"load", &Force::load});
  }
};

/// [world.configure] The tick rate and the solver's revision cannot change.
struct Configure {
  Settings settings;

  friend bool operator==(const Configure&, const Configure&) = default;
  static constexpr uint8_t kind = 8;
  static constexpr std::string_view name = "configure";
  static constexpr auto fields() { return field_list(Field{"settings", &Configure::settings}); }
};

/// [rollback.commands]
struct SpawnBlueprint {
  BlueprintId blueprint{};
  Seat owner{};
  Vec2 position;
  Angle angle{};
  Vec2 velocity;

  friend bool operator==(const SpawnBlueprint&, const SpawnBlueprint&) = default;
  static constexpr uint8_t kind = 9;
  static constexpr std::string_view name = "spawn_blueprint";
  static constexpr auto fields() {
    return field_list(
        Field{"blueprint", &SpawnBlueprint::blueprint}, Field{"owner", &SpawnBlueprint::owner},
        Field{"position", &SpawnBlueprint::position}, Field{"angle", &SpawnBlueprint::angle},
        Field{"velocity", &SpawnBlueprint::velocity});
  }
};

/// [rollback.commands]
struct SetVariable {
  uint16_t variable = 0;
  uint32_t holder = 0;  ///< 0 for a world variable; otherwise a seat or a body's id.
  int32_t value = 0;

  friend bool operator==(const SetVariable&, const SetVariable&) = default;
  static constexpr uint8_t kind = 10;
  static constexpr std::string_view name = "set_variable";
  static constexpr auto fields() {
    return field_list(Field{"variable", &SetVariable::variable},
                      Field{"holder", &SetVariable::holder}, Field{"value", &SetVariable::value});
  }
};

// The commands of solver revision 2. A world of revision 1 refuses them.

/// [shapes.commands] Like Spawn, with colliders in place of `body.shape`.
struct SpawnCompound {
  Body body;
  std::vector<Collider> colliders;

  friend bool operator==(const SpawnCompound&, const SpawnCompound&) = default;
  static constexpr uint8_t kind = 11;
  static constexpr std::string_view name = "spawn_compound";
  static constexpr auto fields() {
    return field_list(Field{"body", &SpawnCompound::body},
                      Field{"colliders", &SpawnCompound::colliders});
  }
};

/// [shapes.commands] Replaces the shape or the colliders of a body.
struct SetColliders {
  BodyId id{};
  std::vector<Collider> colliders;

  friend bool operator==(const SetColliders&, const SetColliders&) = default;
  static constexpr uint8_t kind = 12;
  static constexpr std::string_view name = "set_colliders";
  static constexpr auto fields() {
    return field_list(Field{"id", &SetColliders::id}, Field{"colliders", &SetColliders::colliders});
  }
};

/// [shapes.drop] A body that rests on a one-way collider falls through it.
struct DropThrough {
  BodyId id{};

  friend bool operator==(const DropThrough&, const DropThrough&) = default;
  static constexpr uint8_t kind = 13;
  static constexpr std::string_view name = "drop_through";
  static constexpr auto fields() { return field_list(Field{"id", &DropThrough::id}); }
};

/// [joints.commands] The joint gets the next id; `joint.id` is ignored.
struct AddJoint {
  Joint joint;

  friend bool operator==(const AddJoint&, const AddJoint&) = default;
  static constexpr uint8_t kind = 14;
  static constexpr std::string_view name = "add_joint";
  static constexpr auto fields() { return field_list(Field{"joint", &AddJoint::joint}); }
};

/// [joints.commands] Replaces every field of the joint that has `joint.id`.
struct SetJoint {
  Joint joint;

  friend bool operator==(const SetJoint&, const SetJoint&) = default;
  static constexpr uint8_t kind = 15;
  static constexpr std::string_view name = "set_joint";
  static constexpr auto fields() { return field_list(Field{"joint", &SetJoint::joint}); }
};

/// [joints.commands] Changes only `Joint::motor_speed`.
struct SetMotorSpeed {
  JointId id{};
  int32_t speed = 0;

  friend bool operator==(const SetMotorSpeed&, const SetMotorSpeed&) = default;
  static constexpr uint8_t kind = 16;
  static constexpr std::string_view name = "set_motor_speed";
  static constexpr auto fields() {
    return field_list(Field{"id", &SetMotorSpeed::id}, Field{"speed", &SetMotorSpeed::speed});
  }
};

/// [joints.commands]
struct RemoveJoint {
  JointId id{};

  friend bool operator==(const RemoveJoint&, const RemoveJoint&) = default;
  static constexpr uint8_t kind = 17;
  static constexpr std::string_view name = "remove_joint";
  static constexpr auto fields() { return field_list(Field{"id", &RemoveJoint::id}); }
};

/// [joints.explode]
struct Explode {
  Explosion explosion;

  friend bool operator==(const Explode&, const Explode&) = default;
  static constexpr uint8_t kind = 18;
  static constexpr std::string_view name = "explode";
  static constexpr auto fields() { return field_list(Field{"explosion", &Explode::explosion}); }
};

/// [character.commands] Makes a dynamic body a character, or changes a character's settings.
struct SetCharacter {
  BodyId id{};
  CharacterSettings settings;

  friend bool operator==(const SetCharacter&, const SetCharacter&) = default;
  static constexpr uint8_t kind = 19;
  static constexpr std::string_view name = "set_character";
  static constexpr auto fields() {
    return field_list(Field{"id", &SetCharacter::id}, Field{"settings", &SetCharacter::settings});
  }
};

/// [character.commands] The body stays, as an ordinary body.
struct RemoveCharacter {
  BodyId id{};

  friend bool operator==(const RemoveCharacter&, const RemoveCharacter&) = default;
  static constexpr uint8_t kind = 20;
  static constexpr std::string_view name = "remove_character";
  static constexpr auto fields() { return field_list(Field{"id", &RemoveCharacter::id}); }
};

/// [rollback.commands] A command that the game declares and that its rules execute.
struct GameCommand {
  CommandId command{};
  ShortList<int32_t, limits::arguments> args;

  friend bool operator==(const GameCommand&, const GameCommand&) = default;
  static constexpr uint8_t first_kind = 128;  ///< Its kind is this plus `command`.
  static constexpr std::string_view name = "game";
  static constexpr auto fields() {
    return field_list(Field{"command", &GameCommand::command}, Field{"args", &GameCommand::args});
  }
};

/// A command for one of the game's solvers other than the rigid body solver. Each solver has
/// functions that create its commands.
struct SolverCommand {
  uint8_t solver = 0;  ///< The solver's command kind, from 32 to 127.
  ShortList<uint8_t, limits::solver_command_bytes> data;

  friend bool operator==(const SolverCommand&, const SolverCommand&) = default;

  static constexpr uint8_t first_kind = 32;
  static constexpr std::string_view name = "solver";
  static constexpr auto fields() {
    return field_list(Field{"solver", &SolverCommand::solver}, Field{"data", &SolverCommand::data});
  }
};

/// [rollback.command-bytes] `kind` is a command's number in the encoding. The order of the types
/// here has no meaning.
using Command = std::variant<Spawn, Despawn, SetBody, Teleport, SetVelocity, Impulse, Force,
                             Configure, SpawnBlueprint, SetVariable, GameCommand, SolverCommand,
                             SpawnCompound, SetColliders, DropThrough, AddJoint, SetJoint,
                             SetMotorSpeed, RemoveJoint, Explode, SetCharacter, RemoveCharacter>;

struct SeatInput {
  Seat seat{};
  Input input;

  friend bool operator==(const SeatInput&, const SeatInput&) = default;
  static constexpr auto fields() {
    return field_list(Field{"seat", &SeatInput::seat}, Field{"input", &SeatInput::input});
  }
};

/// [world.tick], [rollback.tick] All external input to one tick. The fields are applied in this
/// order.
struct Frame {
  std::vector<Seat> leaves;
  std::vector<Seat> joins;
  std::vector<SeatInput> inputs;  ///< A player who is not listed keeps the previous input.
  std::vector<Command> commands;

  friend bool operator==(const Frame&, const Frame&) = default;
  static constexpr auto fields() {
    return field_list(Field{"leaves", &Frame::leaves}, Field{"joins", &Frame::joins},
                      Field{"inputs", &Frame::inputs}, Field{"commands", &Frame::commands});
  }
};

}  // namespace actionnet
