#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "actionnet/rollback/replay_writer.hpp"
#include "adapter/json.hpp"
#include "cli/commands.hpp"
#include "generator/scenario.hpp"
#include "generator/scenario_units.hpp"
#include "replays/playback.hpp"
#include "runner/body_names.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

// By name, the zeros too.
Json variables_of(const State& state, const Schema& schema, Scope scope, uint32_t holder) {
  Json variables = Json::object();
  for (size_t i = 0; i < schema.variables.size(); ++i) {
    if (schema.variables[i].scope != scope) continue;
    variables[schema.variables[i].name] =
        read_variable(state.values, {scope, holder, static_cast<uint16_t>(i)});
  }
  return variables;
}

std::string state_as_json(const State& state, const Scenario& scenario) {
  const Schema& schema = scenario.schema();
  Json json{
      {"tick", raw(state.tick)}, {"hash", hash_text(hash_state(state))}, {"bodies", Json::array()}};
  for (const Body& body : all_bodies(state.world)) {
    Json& shown = json["bodies"].emplace_back(
        Json{{"name", name_of(body, schema, scenario.names)},
             {"id", raw(body.id)},
             {"position", {in_pixels(body.position.x), in_pixels(body.position.y)}},
             {"velocity", {in_pixels(body.velocity.x), in_pixels(body.velocity.y)}},
             {"angle", in_degrees(body.angle)},
             {"spin", in_degrees_per_second(body.spin)}});
    if (scenario.has_game()) {
      shown["variables"] = variables_of(state, schema, Scope::body, raw(body.id));
    }
  }
  if (!scenario.has_game()) return dump(json) + "\n";
  json["variables"] = variables_of(state, schema, Scope::world, 0);
  json["players"] = Json::array();
  for (const Player& player : state.players) {
    json["players"].push_back(
        {{"seat", raw(player.seat)},
         {"body", raw(player.body)},
         {"variables", variables_of(state, schema, Scope::player, raw(player.seat))}});
  }
  return dump(json) + "\n";
}

std::string variables_line(const std::string& label, const Json& variables) {
  std::vector<std::string> parts;
  for (const auto& item : variables.items()) {
    parts.push_back(printable(item.key()) + " " + dump(item.value()));
  }
  return parts.empty() ? "" : fmt::format("{:<11}{}\n", label, fmt::join(parts, ", "));
}

std::string state_as_table(const State& state, const Scenario& scenario) {
  const Schema& schema = scenario.schema();
  std::string out =
      fmt::format("tick {}, hash {}\n", raw(state.tick), hash_text(hash_state(state)));
  out += variables_line("world", variables_of(state, schema, Scope::world, 0));
  for (const Player& player : state.players) {
    out += variables_line(fmt::format("player {}", raw(player.seat)),
                          variables_of(state, schema, Scope::player, raw(player.seat)));
  }
  out += fmt::format("\n{:>6}{:>13}{:>13}{:>11}{:>11}{:>10}{:>12}  name\n", "id", "x", "y", "vx",
                     "vy", "angle", "spin");
  for (const Body& body : all_bodies(state.world)) {
    out += fmt::format("{:>6}{:>13.3f}{:>13.3f}{:>11.3f}{:>11.3f}{:>10.3f}{:>12.3f}  {}\n",
                       raw(body.id), in_pixels(body.position.x), in_pixels(body.position.y),
                       in_pixels(body.velocity.x), in_pixels(body.velocity.y),
                       to_thousandths(in_degrees(body.angle)), in_degrees_per_second(body.spin),
                       printable(name_of(body, schema, scenario.names)));
  }
  return out;
}

// Each record reaches the file as it is made, so that a run that is killed leaves one that plays.
void play_and_record(ScenarioRun& run, const Scenario& scenario, const RunOptions& options) {
  const std::filesystem::path path = options.record;
  std::error_code ignored;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), ignored);
  std::ofstream file(path, std::ios::binary);
  const auto append = [&](std::span<const uint8_t> bytes) {
    if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush()) {
      throw InputError(fmt::format("{}: cannot write it: {}", path.string(), std::strerror(errno)));
    }
  };
  const Match& match = run.match();
  ReplayWriter writer(scenario.schema(), match.state(), append,
                      {.keyframe_ticks = options.keyframe_ticks, .names = scenario.names});
  while (!run.is_over()) {
    run.play();
    writer.add(match.frame(), match.state());
  }
  if (const Refusal refusal = writer.finish(match.state())) throw InputError(refusal->message);
}

// An older replay is set aside until the new one is whole, and put back if the scenario is at
// fault.
void replace_recording(ScenarioRun& run, const Scenario& scenario, const RunOptions& options) {
  namespace fs = std::filesystem;
  const fs::path path = options.record;
  const bool has_older = fs::is_regular_file(fs::symlink_status(path)) && fs::file_size(path) > 0;
  if (has_older && !is_replay_file(path)) {
    throw InputError(
        fmt::format("{}: this file is not a replay, so it is not replaced; choose another name",
                    options.record));
  }
  const fs::path older = options.record + ".older";
  if (has_older) fs::rename(path, older);
  try {
    play_and_record(run, scenario, options);
  } catch (const InputError&) {
    if (has_older) fs::rename(older, path);
    throw;
  }
  if (has_older) fs::remove(older);
}

}  // namespace

Exit run_command(const RunOptions& options, const Games& games, Console& console) {
  refuse_to_overwrite(options.scenario, options.record);
  if (is_replay_file(options.scenario)) {
    throw InputError(fmt::format("{}: this is a replay; play it with `replay`", options.scenario));
  }
  const Scenario scenario = read_scenario(options.scenario, games);
  ScenarioRun run(scenario);
  if (!options.record.empty()) replace_recording(run, scenario, options);
  while (!run.is_over()) run.play();
  if (const Refusal& suspect = run.suspect()) {
    console.err << "actionnet: note: " << printable(suspect->message) << "\n";
  }
  const State& state = run.match().state();
  console.out << (options.json ? state_as_json(state, scenario) : state_as_table(state, scenario));
  return Exit::passed;
}

}  // namespace actionnet::kit
