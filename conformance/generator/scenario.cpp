#include "generator/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "generator/scenario_units.hpp"
#include "generator/toml_table.hpp"
#include "runner/clauses.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

constexpr int64_t most_ticks = 10'000'000;

// Says a broken limit again in the scenario's keys and units. `key` overrides the field's own name.
void enforce(const RangeCheck& check, const TomlTable& table, std::string_view key = {}) {
  if (!check.breach()) return;
  const auto [field, value, low, high, reason] = *check.breach();
  double units = field == "spin" ? spin_per_degree : pixel;
  if (field == "shape") key = table.has("box") ? "box" : "circle";
  if (field == "offset") key = "at";
  if (key.empty()) key = field.starts_with("wall_") ? field.substr(5) : field;
  if (key == "box") units /= 2;
  const auto shown = [units](int64_t limit) {
    return fmt::format("{:.13g}", std::trunc(static_cast<double>(limit) / units * 1000) / 1000);
  };
  std::string allowed = low == high ? shown(low) : "from " + shown(low) + " to " + shown(high);
  if (!reason.empty()) allowed += " " + std::string(reason);
  if (field == "mass") allowed += ", or 0 for a static body";
  if (reason == "for a static body") {
    allowed += "; for one that moves and cannot be pushed, write kinematic = true";
  }
  table.complain(key, fmt::format("{} is past a limit; it must be {}", table.quote(key), allowed));
}

Settings read_settings(const TomlTable& root) {
  const std::optional<TomlTable> world = root.table(
      "world", {"tick_rate", "size", "gravity", "restitution", "friction", "bounce_threshold"});
  if (!world) return {};
  const Settings settings{.tick_rate = narrow(world->whole("tick_rate", limits::least_tick_rate,
                                                           limits::tick_rate, 60)),
                          .gravity = to_units(world->pair("gravity")),
                          .size = to_units(world->pair("size")),
                          .wall_restitution = to_units(world->number("restitution")),
                          .wall_friction = to_units(world->number("friction")),
                          .bounce_threshold = to_units(world->number("bounce_threshold", 50))};
  enforce(check_settings(settings), *world);
  return settings;
}

Shape read_shape(const TomlTable& table) {
  if (table.has("circle") && table.has("box")) {
    table.complain("box", "a body has one shape; remove circle or box");
  }
  if (table.has("box")) return {ShapeKind::box, to_units(table.pair("box"), pixel / 2.0)};
  table.require("circle", "circle = RADIUS or box = [WIDTH, HEIGHT]");
  return Shape::circle(to_units(table.number("circle")));
}

Body read_body(const TomlTable& table) {
  const Shape shape = read_shape(table);
  table.require("position", "position = [x, y]");
  const bool massless = table.number("mass", 1) == 0;
  const BodyType unless_kinematic = massless ? BodyType::fixed : BodyType::dynamic;
  const Body body{.type = table.flag("kinematic") ? BodyType::kinematic : unless_kinematic,
                  .shape = shape,
                  .position = to_units(table.pair("position")),
                  .angle = to_angle(table.number("angle")),
                  .velocity = to_units(table.pair("velocity")),
                  .spin = to_units(table.number("spin"), spin_per_degree),
                  .mass = massless ? per_mille : to_units(table.number("mass", 1)),
                  .restitution = to_units(table.number("restitution")),
                  .friction = to_units(table.number("friction")),
                  .drag = to_units(table.number("drag")),
                  .angular_drag = to_units(table.number("angular_drag")),
                  .gravity_scale = to_units(table.number("gravity_scale", 1)),
                  .max_speed = to_units(table.number("max_speed", in_pixels(limits::speed))),
                  .layer = static_cast<uint32_t>(table.whole("layer", 0, all_layers, 1)),
                  .mask = static_cast<uint32_t>(table.whole("mask", 0, all_layers, all_layers)),
                  .sensor = table.flag("sensor"),
                  .lock_rotation = table.flag("lock_rotation")};
  enforce(check_body(body), table);
  return body;
}

struct Entry {
  Body body;
  std::string name;
  uint32_t tick;
  std::string source;
};

// One body, or a grid of copies.
void read_entries(const TomlTable& table, uint32_t ticks, std::vector<Entry>& entries) {
  const Body body = read_body(table);
  const std::string name = table.text("name", fmt::format("body{}", entries.size() + 1));
  const auto tick = static_cast<uint32_t>(table.whole("spawn_tick", 0, ticks, 0));
  const Vector<double> grid = table.has("grid") ? table.pair("grid") : Vector<double>{1, 1};
  if (grid.x < 1 || grid.y < 1 || grid != Vector<double>{std::floor(grid.x), std::floor(grid.y)}) {
    table.complain("grid", "write two whole numbers from 1: grid = [COLUMNS, ROWS]");
  }
  if (grid.x * grid.y > static_cast<double>(limits::bodies - entries.size())) {
    table.complain(table.has("grid") ? "grid" : "position",
                   fmt::format("a scenario holds at most {} bodies", limits::bodies));
  }
  if (table.has("spacing")) table.require("grid", "grid = [COLUMNS, ROWS], or remove spacing");
  const Vec2 spacing =
      table.has("spacing") ? to_units(table.pair("spacing")) : body.shape.half + body.shape.half;
  const auto columns = static_cast<int64_t>(grid.x);
  for (int64_t i = 0; i < columns * static_cast<int64_t>(grid.y); ++i) {
    const WideVec2 position =
        widen(body.position) + WideVec2{i % columns * spacing.x, i / columns * spacing.y};
    if (std::max(std::abs(position.x), std::abs(position.y)) > limits::position) {
      table.complain("grid",
                     "it reaches past the limit of 1000000 px; make it or its spacing smaller");
    }
    entries.push_back({body, table.has("grid") ? fmt::format("{}.{}", name, i + 1) : name, tick,
                       table.source_of("spawn_tick")});
    entries.back().body.position = narrow(position);
  }
}

void read_bodies(const TomlTable& root, Scenario& scenario) {
  std::vector<Entry> entries;
  for (const TomlTable& table :
       root.tables("body", {"name",   "circle",        "box",           "position",    "velocity",
                            "angle",  "spin",          "mass",          "restitution", "friction",
                            "drag",   "angular_drag",  "gravity_scale", "max_speed",   "kinematic",
                            "sensor", "lock_rotation", "layer",         "mask",        "spawn_tick",
                            "grid",   "spacing"})) {
    read_entries(table, scenario.ticks, entries);
  }
  // Ids are given in the order of spawning.
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.tick < b.tick; });
  uint32_t id = raw(BodyId::first);
  for (const Entry& entry : entries) {
    scenario.names[BodyId{id++}] = entry.name;
    if (entry.tick == 0) {
      scenario.bodies.push_back(entry.body);
    } else {
      scenario.commands.push_back({entry.tick, entry.tick, Spawn{entry.body}, entry.source});
    }
  }
}

BodyId body_named(const TomlTable& table, const Scenario& scenario) {
  table.require("body", "body = \"NAME\"");
  const std::string wanted = table.text("body");
  std::vector<std::string_view> names;
  BodyId found{};
  for (const auto& [id, name] : scenario.names) {
    names.push_back(name);
    if (name != wanted) continue;
    if (found != BodyId::none) {
      table.complain("body", "several bodies have this name; give each its own");
    }
    found = id;
  }
  if (found != BodyId::none) return found;
  const std::string_view closest = closest_to(wanted, names);
  table.complain("body",
                 fmt::format("no body is called \"{}\"; {}", wanted,
                             closest.empty() ? "give one that name"
                                             : fmt::format("did you mean \"{}\"?", closest)));
}

Load read_load(const TomlTable& table, std::string_view linear, std::string_view angular) {
  const Load load{to_units<int64_t>(table.pair(linear)), to_units(table.pair("at")),
                  to_units<int64_t>(table.number(angular))};
  const RangeCheck check = check_load(load);
  enforce(check, table, check.breach() && check.breach()->field == "angular" ? angular : linear);
  return load;
}

Command read_command(const TomlTable& table, const Scenario& scenario) {
  const auto either = [&](std::string_view a, std::string_view b) {
    return table.has(a) || table.has(b);
  };
  const std::array actions{table.has("gravity"),
                           table.flag("despawn"),
                           either("position", "angle"),
                           either("velocity", "spin"),
                           either("impulse", "angular_impulse"),
                           either("force", "torque")};
  if (std::count(actions.begin(), actions.end(), true) != 1) {
    table.complain("tick",
                   "a command does one thing; give it one of gravity, despawn, position, velocity, "
                   "impulse or force");
  }
  if (table.has("at") && !either("impulse", "force")) {
    table.complain("at", "it says where an impulse or a force acts; add one");
  }
  if (actions[0]) {
    if (table.has("body")) table.complain("body", "gravity is the whole world's; remove this line");
    Settings settings = scenario.settings;
    settings.gravity = to_units(table.pair("gravity"));
    enforce(check_settings(settings), table);
    return Configure{settings};
  }
  const BodyId id = body_named(table, scenario);
  const Body motion{.position = to_units(table.pair("position")),
                    .velocity = to_units(table.pair("velocity")),
                    .spin = to_units(table.number("spin"), spin_per_degree)};
  enforce(check_body(motion), table);
  if (actions[1]) return Despawn{id};
  if (actions[2]) {
    table.require("position", "position = [x, y]");
    return Teleport{id, motion.position, to_angle(table.number("angle"))};
  }
  if (actions[3]) return SetVelocity{id, motion.velocity, motion.spin};
  if (actions[4]) return Impulse{id, read_load(table, "impulse", "angular_impulse")};
  return Force{id, read_load(table, "force", "torque")};
}

void read_timeline(const TomlTable& root, Scenario& scenario) {
  const auto tick_in = [](const TomlTable& table, std::string_view key, uint32_t low,
                          uint32_t high) {
    table.require(key, std::string(key) + " = TICK");
    return static_cast<uint32_t>(table.whole(key, low, high, 0));
  };
  for (const TomlTable& table : root.tables(
           "command", {"tick", "until", "body", "despawn", "position", "angle", "velocity", "spin",
                       "impulse", "angular_impulse", "force", "torque", "at", "gravity"})) {
    const uint32_t first = tick_in(table, "tick", 1, scenario.ticks);
    const uint32_t last =
        table.has("until") ? tick_in(table, "until", first, scenario.ticks) : first;
    scenario.commands.push_back(
        {first, last, read_command(table, scenario), table.source_of("tick")});
  }
  for (const TomlTable& table : root.tables("rewind", {"from", "to"})) {
    const uint32_t from = tick_in(table, "from", 1, scenario.ticks);
    scenario.rewinds.push_back({from, tick_in(table, "to", 0, from - 1)});
  }
  std::stable_sort(scenario.rewinds.begin(), scenario.rewinds.end(),
                   [](const Rewind& a, const Rewind& b) { return a.from < b.from; });
}

std::vector<std::string> read_citations(const TomlTable& root) {
  std::vector<std::string> clauses{"world.tick"};
  for (const std::string& id : root.texts("clauses")) {
    if (find_clause(id) == nullptr) {
      std::vector<std::string_view> ids;
      for (const Clause& clause : all_clauses()) ids.push_back(clause.id);
      const std::string_view closest = closest_to(id, ids);
      root.complain(
          "clauses",
          fmt::format("the specification has no clause \"{}\"{}", id,
                      closest.empty() ? "" : fmt::format("; did you mean \"{}\"?", closest)));
    }
    if (id != clauses.front()) clauses.push_back(id);
  }
  return clauses;
}

}  // namespace

Scenario read_scenario(const std::filesystem::path& path) {
  const toml::table document = parse_toml(path.string());
  const TomlTable root(
      document, path.string(), "a scenario",
      {"ticks", "purpose", "clauses", "seed", "world", "body", "command", "rewind"});
  // A `ticks` that strayed into a table is better reported there than as missing here.
  Scenario scenario{
      .name = path.stem().string(),
      .purpose = root.text("purpose", "The scenario plays out the same on every tick."),
      .clauses = read_citations(root),
      .ticks = static_cast<uint32_t>(root.whole("ticks", 0, most_ticks, most_ticks)),
      .seed = static_cast<uint64_t>(root.whole("seed", 0, INT64_MAX, 0)),
      .settings = read_settings(root)};
  read_bodies(root, scenario);
  read_timeline(root, scenario);
  root.require("ticks", "a line such as ticks = 120 at the top");
  return scenario;
}

}  // namespace actionnet::kit
