#include "generator/scenarios/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "generator/generate.hpp"
#include "generator/scenarios/scenario_tables.hpp"
#include "generator/scenarios/scenario_units.hpp"
#include "io/text.hpp"
#include "replays/requests.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

constexpr int64_t most_ticks = 10'000'000;

std::optional<TomlTable> world_table(const TomlTable& root) {
  return root.table("world", {"solver", "tick_rate", "size", "gravity", "restitution", "friction",
                              "bounce_threshold", "sleep_speed"});
}

uint8_t read_revision(const TomlTable& root, uint8_t otherwise) {
  const std::optional<TomlTable> world = world_table(root);
  if (!world) return otherwise;
  return static_cast<uint8_t>(
      world->whole("solver", first_solver_revision, newest_solver_revision, otherwise));
}

Settings read_settings(const TomlTable& root, uint8_t revision) {
  const std::optional<TomlTable> world = world_table(root);
  if (!world) return {.solver = revision};
  const Settings settings{.solver = revision,
                          .tick_rate = narrow(world->whole("tick_rate", limits::least_tick_rate,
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

Body read_body(const TomlTable& table, const Shape& shape, const Compound* compound) {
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
  enforce(check_body(body, newest_solver_revision, compound), table);
  return body;
}

struct Entry {
  Body body;
  std::vector<Collider> colliders;
  std::optional<CharacterSettings> character;
  std::string name;
  uint32_t tick;
  std::string source;
};

// The body, and the size of its outlines.
std::pair<Entry, Vec2> read_entry(const TomlTable& table, const Scenario& scenario) {
  const auto [shape, colliders] = read_shape(table);
  std::shared_ptr<const Compound> compound;
  if (!colliders.empty()) {
    const Result<std::shared_ptr<const Compound>> made = make_compound(colliders);
    if (!made) table.complain("shape", made.error().message);
    compound = *made;
  }
  Entry entry{read_body(table, shape, compound.get()), colliders, read_character(table)};
  if (first_revision_with(shape.kind) > first_solver_revision) {
    for (const std::string_view key :
         {"rounding", "one_way", "surface_speed", "rolling_resistance"}) {
      if (table.has(key)) require_second_revision(table, key, scenario);
    }
    require_second_revision(table, outline_key_of(table), scenario);
  }
  if (entry.character) {
    require_second_revision(table, "character", scenario);
    if (!is_dynamic(entry.body) || entry.body.sensor) {
      table.complain("character", "a character is a dynamic body, and not a sensor");
    }
  }
  if (!compound) return {entry, shape.half + shape.half};
  entry.body.shape = {};
  return {entry, compound->extent.high - compound->extent.low};
}

// One body, or a grid of copies.
void read_entries(const TomlTable& table, const Scenario& scenario, std::vector<Entry>& entries) {
  auto [entry, size] = read_entry(table, scenario);
  const Body body = entry.body;
  const std::string name = table.text("name", fmt::format("body{}", entries.size() + 1));
  const auto tick = static_cast<uint32_t>(table.whole("spawn_tick", 0, scenario.ticks, 0));
  const Vector<double> grid = table.has("grid") ? table.pair("grid") : Vector<double>{1, 1};
  if (grid.x < 1 || grid.y < 1 || grid != Vector<double>{std::floor(grid.x), std::floor(grid.y)}) {
    table.complain("grid", "write two whole numbers from 1: grid = [COLUMNS, ROWS]");
  }
  if (grid.x * grid.y > static_cast<double>(limits::bodies - entries.size())) {
    table.complain(table.has("grid") ? "grid" : "position",
                   fmt::format("a scenario holds at most {} bodies", limits::bodies));
  }
  if (table.has("spacing")) table.require("grid", "grid = [COLUMNS, ROWS], or remove spacing");
  const Vec2 spacing = table.has("spacing") ? to_units(table.pair("spacing")) : size;
  const auto columns = static_cast<int64_t>(grid.x);
  for (int64_t i = 0; i < columns * static_cast<int64_t>(grid.y); ++i) {
    const WideVec2 position =
        widen(body.position) + WideVec2{i % columns * spacing.x, i / columns * spacing.y};
    if (std::max(std::abs(position.x), std::abs(position.y)) > limits::position) {
      table.complain("grid",
                     "it reaches past the limit of 1000000 px; make it or its spacing smaller");
    }
    entry.body.position = narrow(position);
    entry.name = table.has("grid") ? fmt::format("{}.{}", name, i + 1) : name;
    entry.tick = tick;
    entry.source = table.source_of("spawn_tick");
    entries.push_back(entry);
  }
}

std::vector<Command> commands_for(const Entry& entry, BodyId id) {
  std::vector<Command> commands{entry.colliders.empty()
                                    ? Command{Spawn{entry.body}}
                                    : SpawnCompound{entry.body, entry.colliders}};
  if (entry.character) commands.emplace_back(SetCharacter{id, *entry.character});
  return commands;
}

// Ids are given in the order of spawning, and the joints take theirs after the first bodies.
void add_entries(const TomlTable& root, std::vector<Entry>& entries, Scenario& scenario) {
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.tick < b.tick; });
  const auto joints = static_cast<uint32_t>(root.count_of("joint"));
  uint32_t count = raw(scenario.start.world.next_id);
  for (const Entry& entry : entries) {
    const BodyId id{count++ + (entry.tick > 0 ? joints : 0)};
    scenario.names[id] = entry.name;
    for (const Command& command : commands_for(entry, id)) {
      if (entry.tick == 0) {
        scenario.setup.push_back(command);
      } else {
        scenario.commands.push_back({{entry.tick, entry.tick}, command, entry.source});
      }
    }
  }
  if (!root.has("joint")) return;
  WorldManager start(*scenario.game, scenario.start);
  for (const Command& command : scenario.setup) {
    if (const Refusal refusal = start.apply(command)) root.complain("body", refusal->message);
  }
  read_joints(root, start, scenario);
}

void read_bodies(const TomlTable& root, Scenario& scenario) {
  std::vector<Entry> entries;
  for (const TomlTable& table : root.tables(
           "body",
           {"name",   "circle",        "box",           "position",      "velocity",
            "angle",  "spin",          "mass",          "restitution",   "friction",
            "drag",   "angular_drag",  "gravity_scale", "max_speed",     "kinematic",
            "sensor", "lock_rotation", "layer",         "mask",          "spawn_tick",
            "grid",   "spacing",       "capsule",       "polygon",       "chain",
            "loop",   "rounding",      "one_way",       "surface_speed", "rolling_resistance",
            "shape",  "character"})) {
    if (scenario.has_game() && table.has("spawn_tick")) {
      table.complain("spawn_tick",
                     R"(in a game, give a [[command]] with spawn = "BLUEPRINT" instead)");
    }
    read_entries(table, scenario, entries);
  }
  add_entries(root, entries, scenario);
}

const Game* read_game(const TomlTable& root, const Games& games) {
  if (!root.has("game")) return &no_game();
  if (const std::optional<TomlTable> world = world_table(root);
      world && (root.count_of("world") != 1 || !world->has("solver"))) {
    root.complain("world", "a game has its own settings; remove [world], or game");
  }
  std::vector<std::string_view> names;
  for (const Game* game : games) names.push_back(game->schema().name);
  return games[index_among(names, root.text("game"), "game that this command knows", root, "game")];
}

std::vector<std::string> read_citations(const TomlTable& root, const Schema& schema,
                                        const std::string& usual) {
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

State start_of(const TomlTable& root, const Scenario& scenario, uint8_t usual_revision) {
  if (!scenario.has_game()) {
    return *make_state(read_settings(root, read_revision(root, usual_revision)), scenario.seed);
  }
  const uint8_t revision =
      read_revision(root, std::min(usual_revision, scenario.schema().settings.solver));
  Result<State> state = start_match(*scenario.game, scenario.seed, revision);
  if (state) return std::move(*state);
  throw NeedsSecondRevision(fmt::format("{}: solver: the game cannot have revision {}: {}",
                                        root.source_of("world"), revision, state.error().message));
}

LayerNeeds needs_of(const Scenario& scenario) {
  LayerNeeds needs(scenario.schema(), scenario.start);
  for (const Command& command : scenario.setup) needs.add(command);
  for (const TimedCommand& timed : scenario.commands) needs.add(timed.command);
  return needs;
}

}  // namespace

constexpr int64_t scenario_format = 1;

Scenario read_scenario(const std::filesystem::path& path, const Games& games, uint8_t revision) {
  const toml::table document = parse_toml(path.string());
  if (const int64_t format = document["format"].value_or(scenario_format);
      format != scenario_format) {
    throw InputError(path.string() + ": " + about_another_format(format, scenario_format));
  }
  const TomlTable root(document, path.string(), "a scenario",
                       {"format", "ticks", "game", "purpose", "clauses", "seed", "world", "body",
                        "joint", "player", "input", "command", "rewind"});
  root.whole("format", scenario_format, scenario_format, scenario_format);
  const Game* game = read_game(root, with_sample_games(games));
  // A `ticks` that strayed into a table is better reported there than as missing here.
  Scenario scenario{
      .name = path.stem().string(),
      .purpose = root.text("purpose", "The scenario plays out the same on every tick."),
      .game = game,
      .ticks = static_cast<uint32_t>(root.whole("ticks", 0, most_ticks, most_ticks)),
      .seed = static_cast<uint64_t>(root.whole("seed", 0, INT64_MAX, 0))};
  scenario.start = start_of(root, scenario, revision);
  read_bodies(root, scenario);
  read_players(root, scenario);
  read_timeline(root, scenario);
  const LayerNeeds needs = needs_of(scenario);
  scenario.layer = needs.layer();
  scenario.clauses = read_citations(root, game->schema(), needs.usual_clause());
  root.require("ticks", "a line such as ticks = 120 at the top");
  return scenario;
}

}  // namespace actionnet::kit
