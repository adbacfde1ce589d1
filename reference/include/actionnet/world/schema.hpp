#pragma once

// [rollback.schema] Everything that two builds of a game must agree on before they play together.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actionnet/base/bytes.hpp"
#include "actionnet/physics/world.hpp"
#include "actionnet/world/features.hpp"
#include "actionnet/world/room_schema.hpp"

namespace actionnet {

inline constexpr uint16_t spec_version = 1;
inline constexpr uint16_t schema_format = 1;

namespace limits {
inline constexpr size_t buttons = 32;
inline constexpr size_t axes = 8;
inline constexpr size_t game_commands = 128;
inline constexpr size_t arguments = 8;  ///< Of one game command.
inline constexpr size_t declarations =
    UINT16_MAX;  ///< Of blueprints, of variables, and of effects.
inline constexpr size_t blueprint_parts = 255;
inline constexpr size_t blueprint_joints = 1024;
inline constexpr size_t name_bytes = 64;
}  // namespace limits

// Each of these is an index into one of the schema's lists. The three kinds of variable share one
// list.
enum class Button : uint8_t {};
enum class Axis : uint8_t {};
enum class WorldVariable : uint16_t {};
enum class PlayerVariable : uint16_t {};
enum class BodyVariable : uint16_t {};
enum class EffectKind : uint16_t {};
enum class CommandId : uint8_t {};

enum class SpawnWhen : uint8_t { at_start, per_player, by_command };
constexpr std::array<std::string_view, 3> names_of(SpawnWhen /*tag*/) {
  return {"at_start", "per_player", "by_command"};
}

enum class Scope : uint8_t { world, player, body };
constexpr std::array<std::string_view, 3> names_of(Scope /*tag*/) {
  return {"world", "player", "body"};
}

/// [shapes.blueprints] Another blueprint's body, which is spawned with this one and has its owner.
struct BlueprintPart {
  BlueprintId blueprint{};
  Vec2 offset;  ///< From the first body's position, in its axes.
  Angle angle{};

  friend bool operator==(const BlueprintPart&, const BlueprintPart&) = default;
  static constexpr auto fields() {
    return field_list(Field{"blueprint", &BlueprintPart::blueprint},
                      Field{"offset", &BlueprintPart::offset},
                      Field{"angle", &BlueprintPart::angle});
  }
};

struct Blueprint {
  std::string name;
  SpawnWhen when{};
  Body body;
  // [shapes.blueprints] These need solver revision 2.
  std::vector<Collider> colliders;  ///< If there are any, they replace the body's shape.
  std::optional<CharacterSettings> character;
  std::vector<BlueprintPart> parts;
  std::vector<Joint> joints;  ///< Here body 0 is `body`, and the parts count from 1.

  friend bool operator==(const Blueprint&, const Blueprint&) = default;
  static constexpr auto fields() {
    return field_list(Field{"name", &Blueprint::name}, Field{"when", &Blueprint::when},
                      Field{"body", &Blueprint::body});
  }
  static constexpr auto later_fields() {
    return field_list(Field{"colliders", &Blueprint::colliders},
                      Field{"character", &Blueprint::character}, Field{"parts", &Blueprint::parts},
                      Field{"joints", &Blueprint::joints});
  }
};

struct AxisDef {
  std::string name;
  int16_t steps = 1;  ///< The axis has values from -steps to steps.

  friend bool operator==(const AxisDef&, const AxisDef&) = default;
  static constexpr auto fields() {
    return field_list(Field{"name", &AxisDef::name}, Field{"steps", &AxisDef::steps});
  }
};

struct VariableDef {
  std::string name;
  Scope scope{};
  int32_t initial = 0;

  friend bool operator==(const VariableDef&, const VariableDef&) = default;
  static constexpr auto fields() {
    return field_list(Field{"name", &VariableDef::name}, Field{"scope", &VariableDef::scope},
                      Field{"initial", &VariableDef::initial});
  }
};

struct CommandDef {
  std::string name;
  uint8_t arguments = 0;

  friend bool operator==(const CommandDef&, const CommandDef&) = default;
  static constexpr auto fields() {
    return field_list(Field{"name", &CommandDef::name}, Field{"arguments", &CommandDef::arguments});
  }
};

/// A default-constructed Schema describes a world with no game.
struct Schema {
  std::string name;
  uint32_t version = 0;  ///< Increase it when the rules change: the hash does not cover the rules.
  uint8_t max_players = 0;
  Settings settings;
  std::vector<Blueprint> blueprints;
  std::vector<std::string> buttons;
  std::vector<AxisDef> axes;
  std::vector<VariableDef> variables;
  std::vector<std::string> effects;
  std::vector<CommandDef> commands;
  RoomSettings room;
  std::vector<AudienceDef> audiences;  ///< Sorted by subject, then by number.
  std::vector<ChoiceDef> choices;
  std::vector<MessageDef> messages;
  std::vector<ItemDef> items;
  Solvers solvers{&rigid_body_solver()};  ///< In the order in which they run in a tick.

  friend bool operator==(const Schema&, const Schema&) = default;
  static constexpr auto fields() {
    return field_list(Field{"name", &Schema::name}, Field{"version", &Schema::version},
                      Field{"max_players", &Schema::max_players},
                      Field{"settings", &Schema::settings},
                      Field{"blueprints", &Schema::blueprints}, Field{"buttons", &Schema::buttons},
                      Field{"axes", &Schema::axes}, Field{"variables", &Schema::variables},
                      Field{"effects", &Schema::effects}, Field{"commands", &Schema::commands},
                      Field{"room", &Schema::room}, Field{"audiences", &Schema::audiences},
                      Field{"choices", &Schema::choices}, Field{"messages", &Schema::messages},
                      Field{"items", &Schema::items}, Field{"solvers", &Schema::solvers});
  }
};

/// The name of an element of any of a schema's lists.
inline const std::string& name_in(const std::string& name) { return name; }
const std::string& name_in(const auto& declaration) requires requires { declaration.name; }
{ return declaration.name; }

/// [rollback.commands] Null if the schema has no such blueprint.
inline const Blueprint* find_blueprint(const Schema& schema, BlueprintId id) {
  const bool declared = id != BlueprintId::none && raw(id) <= schema.blueprints.size();
  return declared ? &schema.blueprints[raw(id) - 1] : nullptr;
}

/// [rollback.seats]
inline bool has_seat(const Schema& schema, Seat seat) {
  return seat != Seat::none && raw(seat) <= schema.max_players;
}

Audience audience_of(const Schema& schema, Subject subject, size_t number);
bool hides_bodies(const Schema& schema);
bool hides_anything(const Schema& schema);

/// The error names the first declaration that exceeds a limit or repeats a name.
[[nodiscard]] Refusal check_schema(const Schema& schema);

/// What the game's states and frames may contain.
Features features_of(const Schema& schema);

/// Omits the solver revision, which each state records itself. So a game keeps its hash and its
/// replays when it moves to a newer revision.
Bytes encode_schema(const Schema& schema);
/// Accepts only a schema that passes `check_schema` and whose solvers are all in `supported`. The
/// result has the solver revision of `supported`, and encodes to the same bytes again.
Result<Schema> decode_schema(std::span<const uint8_t> bytes,
                             const Features& supported = built_in_features());
uint32_t hash_schema(const Schema& schema);

/// Fails with `other_game` if the encodings differ. The message names the first difference.
[[nodiscard]] Refusal check_same_schema(const Schema& here, const Schema& there);

}  // namespace actionnet
