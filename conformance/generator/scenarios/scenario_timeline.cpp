#include <fmt/format.h>

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "generator/scenarios/scenario_tables.hpp"
#include "generator/scenarios/scenario_units.hpp"

namespace actionnet::kit {
namespace {

BodyId body_named(const TomlTable& table, const Scenario& scenario) {
  if (table.is_number("body")) {
    return static_cast<BodyId>(table.whole("body", raw(BodyId::first), UINT32_MAX, 0));
  }
  return BodyLookup(scenario).find(table.text("body"), table, "body");
}

// None if it is a player's, which only the run knows.
BodyId read_target(const TomlTable& table, const Scenario& scenario, TimedCommand& timed) {
  if (!table.has("player")) {
    table.require("body",
                  scenario.has_game() ? "body = \"NAME\" or player = SEAT" : "body = \"NAME\"");
    return body_named(table, scenario);
  }
  if (table.has("body")) table.complain("body", "a command has one target; remove body or player");
  timed.of_player = read_seat(table, scenario);
  return BodyId::none;
}

Load read_load(const TomlTable& table, std::string_view linear, std::string_view angular) {
  const Load load{to_units<int64_t>(table.pair(linear)), to_units(table.pair("at")),
                  to_units<int64_t>(table.number(angular))};
  const RangeCheck check = check_load(load);
  enforce(check, table,
          check.violation() && check.violation()->field == "angular" ? angular : linear);
  return load;
}

Body read_motion(const TomlTable& table) {
  const Body motion{.position = to_units(table.pair("position")),
                    .angle = to_angle(table.number("angle")),
                    .velocity = to_units(table.pair("velocity")),
                    .spin = to_units(table.number("spin"), spin_per_degree)};
  enforce(check_body(motion), table);
  return motion;
}

Configure read_gravity(const TomlTable& table, const Scenario& scenario) {
  refuse_keys(table, {"body", "player"}, "gravity is the whole world's");
  Settings settings = scenario.start.world.settings;
  settings.gravity = to_units(table.pair("gravity"));
  enforce(check_settings(settings), table);
  return {settings};
}

SpawnBlueprint read_spawn(const TomlTable& table, const Scenario& scenario) {
  refuse_keys(table, {"body", "spin"}, "spawn takes a position, an angle, a velocity and a player");
  const size_t index = index_among(names_in(scenario.schema().blueprints), table.text("spawn"),
                                   "blueprint", table, "spawn");
  table.require("position", "position = [x, y]");
  const Body motion = read_motion(table);
  return {static_cast<BlueprintId>(index + 1),
          table.has("player") ? read_seat(table, scenario) : Seat::none, motion.position,
          motion.angle, motion.velocity};
}

SetVariable read_variable(const TomlTable& table, const Scenario& scenario, TimedCommand& timed) {
  const std::vector<VariableDef>& variables = scenario.schema().variables;
  const size_t index =
      index_among(names_in(variables), table.text("variable"), "variable", table, "variable");
  table.require("value", "value = INTEGER");
  uint32_t holder = 0;
  if (variables[index].scope == Scope::world) {
    refuse_keys(table, {"body", "player"}, "this variable is the world's");
  } else if (variables[index].scope == Scope::player) {
    refuse_keys(table, {"body"}, "this variable is a player's");
    holder = raw(read_seat(table, scenario));
  } else {
    holder = raw(read_target(table, scenario, timed));
  }
  return {static_cast<uint16_t>(index), holder,
          narrow(table.whole("value", INT32_MIN, INT32_MAX, 0))};
}

GameCommand read_game_command(const TomlTable& table, const Scenario& scenario) {
  refuse_keys(table, {"body", "player"}, "a game's own command takes only args");
  const std::vector<CommandDef>& commands = scenario.schema().commands;
  const size_t index =
      index_among(names_in(commands), table.text("command"), "command", table, "command");
  const std::vector<int32_t> args = table.integers("args");
  if (args.size() != commands[index].arguments) {
    table.complain("args", fmt::format("\"{}\" takes a list of {}", commands[index].name,
                                       commands[index].arguments));
  }
  GameCommand command{static_cast<CommandId>(index)};
  for (const int32_t arg : args) command.args.push_back(arg);
  return command;
}

Command read_joint_command(const TomlTable& table, const Scenario& scenario) {
  refuse_keys(table, {"body", "player"}, "a command has one target, and this one has a joint");
  const std::vector<std::string_view> names = names_in(scenario.joints);
  const size_t index = index_among(names, table.text("joint"), "joint", table, "joint");
  if (std::count(names.begin(), names.end(), names[index]) > 1) {
    table.complain("joint", "several joints have this name; give each its own");
  }
  const Joint& joint = scenario.joints[index].joint;
  if (table.flag("despawn")) return RemoveJoint{joint.id};
  table.require("motor_speed", "motor_speed = SPEED, or despawn = true");
  if (joint.motor_force == 0 && joint.motor_torque == 0) {
    table.complain("motor_speed", joint.kind == JointKind::weld
                                      ? "a weld joint has no motor"
                                      : "that joint has no motor; give it a motor_force");
  }
  return SetMotorSpeed{joint.id, to_units(table.number("motor_speed"), motor_units_of(joint.kind))};
}

Explode read_explosion(const TomlTable& table, const Scenario& scenario) {
  require_second_revision(table, "explosion", scenario);
  refuse_keys(table, {"body", "player"}, "an explosion reaches every body in its radius");
  table.require("radius", "radius = DISTANCE");
  table.require("strength", "strength = IMPULSE");
  const Explosion explosion{to_units(table.pair("explosion")), to_units(table.number("radius")),
                            to_units<int64_t>(table.number("strength")),
                            to_units<int64_t>(table.number("edge_strength"))};
  RangeCheck check;
  check.within("explosion", explosion.centre, limits::position);
  check.between("radius", explosion.radius, 1, limits::static_half_size);
  check.within("strength", explosion.impulse, limits::force);
  check.within("edge_strength", explosion.edge_impulse, limits::force);
  enforce(check, table);
  return {explosion};
}

void require_one_action(const TomlTable& table, const Scenario& scenario) {
  const auto either = [&](std::string_view a, std::string_view b) {
    return table.has(a) || table.has(b);
  };
  const std::array actions{table.has("gravity"),
                           table.flag("despawn"),
                           table.has("spawn"),
                           !table.has("spawn") && either("position", "angle"),
                           !table.has("spawn") && either("velocity", "spin"),
                           either("impulse", "angular_impulse"),
                           either("force", "torque"),
                           table.has("variable"),
                           table.has("command"),
                           table.has("motor_speed"),
                           table.has("explosion"),
                           table.flag("drop_through")};
  if (std::count(actions.begin(), actions.end(), true) != 1) {
    table.complain(
        "tick",
        fmt::format(
            "a command does one thing; give it one of {}gravity, despawn, position, velocity, "
            "impulse, force, motor_speed, explosion or drop_through",
            scenario.has_game() ? "spawn, variable, command, " : ""));
  }
  if (table.has("at") && !either("impulse", "force")) {
    table.complain("at", "it says where an impulse or a force acts; add one");
  }
  if (!table.has("variable")) refuse_keys(table, {"value"}, "it goes with variable");
  if (!table.has("command")) refuse_keys(table, {"args"}, "it goes with command");
  if (!table.has("explosion")) {
    refuse_keys(table, {"radius", "strength", "edge_strength"}, "it goes with explosion");
  }
  if (table.has("motor_speed")) table.require("joint", R"(joint = "NAME")");
}

Command read_command(const TomlTable& table, const Scenario& scenario, TimedCommand& timed) {
  require_one_action(table, scenario);
  if (table.has("joint")) return read_joint_command(table, scenario);
  if (table.has("explosion")) return read_explosion(table, scenario);
  if (table.has("gravity")) return read_gravity(table, scenario);
  if (table.has("spawn")) return read_spawn(table, scenario);
  if (table.has("variable")) return read_variable(table, scenario, timed);
  if (table.has("command")) return read_game_command(table, scenario);

  const BodyId id = read_target(table, scenario, timed);
  const Body motion = read_motion(table);
  if (table.flag("despawn")) return Despawn{id};
  if (table.flag("drop_through")) {
    require_second_revision(table, "drop_through", scenario);
    return DropThrough{id};
  }
  if (table.has("position") || table.has("angle")) {
    table.require("position", "position = [x, y]");
    return Teleport{id, motion.position, motion.angle};
  }
  if (table.has("velocity") || table.has("spin")) {
    return SetVelocity{id, motion.velocity, motion.spin};
  }
  const bool is_force = table.has("force") || table.has("torque");
  const Load load = is_force ? read_load(table, "force", "torque")
                             : read_load(table, "impulse", "angular_impulse");
  if (is_force) return Force{id, load};
  return Impulse{id, load};
}

}  // namespace

void read_timeline(const TomlTable& root, Scenario& scenario) {
  for (const TomlTable& table : root.tables("command", {"tick",
                                                        "until",
                                                        "body",
                                                        "player",
                                                        "despawn",
                                                        "position",
                                                        "angle",
                                                        "velocity",
                                                        "spin",
                                                        "impulse",
                                                        "angular_impulse",
                                                        "force",
                                                        "torque",
                                                        "at",
                                                        "gravity",
                                                        "spawn",
                                                        "variable",
                                                        "value",
                                                        "command",
                                                        "args",
                                                        "joint",
                                                        "motor_speed",
                                                        "explosion",
                                                        "radius",
                                                        "strength",
                                                        "edge_strength",
                                                        "drop_through"})) {
    TimedCommand timed{read_ticks(table, scenario), {}, table.source_of("tick")};
    timed.command = read_command(table, scenario, timed);
    scenario.commands.push_back(timed);
  }
  for (const TomlTable& table : root.tables("rewind", {"from", "to"})) {
    table.require("from", "from = TICK");
    const int64_t from = table.whole("from", 1, scenario.ticks, 0);
    table.require("to", "to = TICK");
    scenario.rewinds.push_back(
        {static_cast<uint32_t>(from), static_cast<uint32_t>(table.whole("to", 0, from - 1, 0))});
  }
  std::stable_sort(scenario.rewinds.begin(), scenario.rewinds.end(),
                   [](const Rewind& a, const Rewind& b) { return a.from < b.from; });
}

}  // namespace actionnet::kit
