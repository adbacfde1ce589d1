#include <fmt/format.h>

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "generator/scenarios/scenario_tables.hpp"
#include "generator/scenarios/scenario_units.hpp"
#include "runner/diagnosis/body_names.hpp"

namespace actionnet::kit {
namespace {

BodyId body_named(const TomlTable& table, const Scenario& scenario) {
  if (table.is_number("body")) {
    return static_cast<BodyId>(table.whole("body", raw(BodyId::first), UINT32_MAX, 0));
  }
  const BodyNames known = with_blueprint_names(scenario.names, scenario.start, scenario.schema());
  std::vector<std::string_view> names;
  for (const auto& [id, name] : known) names.push_back(name);
  const size_t index = index_among(names, table.text("body"), "body", table, "body");
  if (std::count(names.begin(), names.end(), names[index]) > 1) {
    table.complain("body",
                   "several bodies have this name; give each its own, or write the id of one");
  }
  return std::next(known.begin(), static_cast<ptrdiff_t>(index))->first;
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

void refuse_keys(const TomlTable& table, std::initializer_list<std::string_view> keys,
                 const std::string& why) {
  for (const std::string_view key : keys) {
    if (table.has(key)) table.complain(key, why + "; remove this line");
  }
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
                           table.has("command")};
  if (std::count(actions.begin(), actions.end(), true) != 1) {
    table.complain(
        "tick",
        fmt::format(
            "a command does one thing; give it one of {}gravity, despawn, position, velocity, "
            "impulse or force",
            scenario.has_game() ? "spawn, variable, command, " : ""));
  }
  if (table.has("at") && !either("impulse", "force")) {
    table.complain("at", "it says where an impulse or a force acts; add one");
  }
  if (!table.has("variable")) refuse_keys(table, {"value"}, "it goes with variable");
  if (!table.has("command")) refuse_keys(table, {"args"}, "it goes with command");
}

Command read_command(const TomlTable& table, const Scenario& scenario, TimedCommand& timed) {
  require_one_action(table, scenario);
  if (table.has("gravity")) return read_gravity(table, scenario);
  if (table.has("spawn")) return read_spawn(table, scenario);
  if (table.has("variable")) return read_variable(table, scenario, timed);
  if (table.has("command")) return read_game_command(table, scenario);

  const BodyId id = read_target(table, scenario, timed);
  const Body motion = read_motion(table);
  if (table.flag("despawn")) return Despawn{id};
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
  for (const TomlTable& table : root.tables(
           "command",
           {"tick",     "until", "body",     "player",          "despawn", "position", "angle",
            "velocity", "spin",  "impulse",  "angular_impulse", "force",   "torque",   "at",
            "gravity",  "spawn", "variable", "value",           "command", "args"})) {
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
