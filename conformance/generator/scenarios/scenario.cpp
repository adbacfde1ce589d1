#include "generator/scenarios/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "generator/generate.hpp"
#include "generator/scenarios/scenario_tables.hpp"
#include "generator/scenarios/scenario_units.hpp"
#include "io/text.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

constexpr int64_t most_ticks = 10'000'000;

Settings read_settings(const TomlTable& root) {
  const std::optional<TomlTable> world =
      root.table("world", {"tick_rate", "size", "gravity", "restitution", "friction",
                           "bounce_threshold", "sleep_speed"});
  if (!world) return {};
  const Settings settings{.tick_rate = narrow(world->whole("tick_rate", limits::least_tick_rate,
                                                           limits::tick_rate, 60)),
                          .gravity = to_units(world->pair("gravity")),
                          .size = to_units(world->pair("size")),
                          .wall_restitution = to_units(world->number("restitution")),
                          .wall_friction = to_units(world->number("friction")),
                          .bounce_threshold = to_units(world->number("bounce_threshold", 50)),
                          .sleep_speed = to_units(world->number("sleep_speed", 0.5))};
  enforce(check_settings(settings), *world);
  return settings;
}

Shape read_shape(const TomlTable& table) {
  if (table.has("circle") && table.has("box")) {
    table.complain("box", "a body has one shape; remove circle or box");
  }
  if (table.has("box")) return shapes::Box{to_units(table.pair("box"), pixel / 2.0)}.shape();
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
    if (scenario.has_game() && table.has("spawn_tick")) {
      table.complain("spawn_tick",
                     R"(in a game, give a [[command]] with spawn = "BLUEPRINT" instead)");
    }
    read_entries(table, scenario.ticks, entries);
  }
  // Ids are given in the order of spawning.
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.tick < b.tick; });
  uint32_t id = raw(scenario.start.world.next_id);
  for (const Entry& entry : entries) {
    scenario.names[BodyId{id++}] = entry.name;
    if (entry.tick == 0) {
      scenario.bodies.push_back(entry.body);
    } else {
      scenario.commands.push_back({{entry.tick, entry.tick}, Spawn{entry.body}, entry.source});
    }
  }
}

const Game* read_game(const TomlTable& root, const Games& games) {
  if (!root.has("game")) return &no_game();
  if (root.has("world")) {
    root.complain("world", "a game has its own settings; remove [world], or game");
  }
  std::vector<std::string_view> names;
  for (const Game* game : games) names.push_back(game->schema().name);
  return games[index_among(names, root.text("game"), "game that this command knows", root, "game")];
}

std::vector<std::string> read_citations(const TomlTable& root, const Schema& schema) {
  const std::string usual = usual_clause(schema);
  std::vector<std::string> clauses;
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
    if (id != usual) clauses.push_back(id);
  }
  // A failure is put down to the first. In a plain world, narrowing finds a better one by itself.
  clauses.insert(schema.name.empty() ? clauses.begin() : clauses.end(), usual);
  return clauses;
}

}  // namespace

constexpr int64_t scenario_format = 1;

Scenario read_scenario(const std::filesystem::path& path, const Games& games) {
  const toml::table document = parse_toml(path.string());
  if (const int64_t format = document["format"].value_or(scenario_format);
      format != scenario_format) {
    throw InputError(path.string() + ": " + about_another_format(format, scenario_format));
  }
  const TomlTable root(document, path.string(), "a scenario",
                       {"format", "ticks", "game", "purpose", "clauses", "seed", "world", "body",
                        "player", "input", "command", "rewind"});
  root.whole("format", scenario_format, scenario_format, scenario_format);
  const Game* game = read_game(root, with_sample_games(games));
  // A `ticks` that strayed into a table is better reported there than as missing here.
  Scenario scenario{
      .name = path.stem().string(),
      .purpose = root.text("purpose", "The scenario plays out the same on every tick."),
      .game = game,
      .clauses = read_citations(root, game->schema()),
      .ticks = static_cast<uint32_t>(root.whole("ticks", 0, most_ticks, most_ticks)),
      .seed = static_cast<uint64_t>(root.whole("seed", 0, INT64_MAX, 0))};
  scenario.start = scenario.has_game() ? *start_match(*game, scenario.seed)
                                       : *make_state(read_settings(root), scenario.seed);
  read_bodies(root, scenario);
  read_players(root, scenario);
  read_timeline(root, scenario);
  root.require("ticks", "a line such as ticks = 120 at the top");
  return scenario;
}

}  // namespace actionnet::kit
