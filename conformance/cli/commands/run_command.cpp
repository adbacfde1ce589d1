#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "adapter/json.hpp"
#include "cli/commands/commands.hpp"
#include "generator/scenarios/scenario.hpp"
#include "generator/scenarios/scenario_units.hpp"
#include "io/text.hpp"
#include "replays/playback.hpp"
#include "replays/recording.hpp"
#include "runner/diagnosis/body_names.hpp"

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

// A joint that has broken or been removed has only its name and its id.
Json joint_as_json(const NamedJoint& named, const World& world) {
  const Result<JointReading> reading = read_joint(world, named.joint.id);
  Json shown{
      {"name", named.name}, {"id", raw(named.joint.id)}, {"exists", static_cast<bool>(reading)}};
  if (!reading) return shown;
  const auto amount = [](int64_t units) { return static_cast<double>(units) / pixel; };
  shown.update({{"force", {amount(reading->force.x), amount(reading->force.y)}},
                {"torque", amount(reading->torque)},
                {"translation", in_pixels(reading->translation)},
                {"angle", in_degrees_per_second(reading->angle)}});
  return shown;
}

// The names of the bodies that it touches.
Json character_as_json(const Character& character, const Scenario& scenario, const World& world) {
  const auto name_of_surface = [&](const Surface& surface) -> Json {
    if (!surface) return nullptr;
    const Body* body = find_body(world, surface.body);
    return body != nullptr ? label_of(*body, scenario.schema(), scenario.names)
                           : name_in(scenario.names, surface.body);
  };
  return {{"floor", name_of_surface(character.floor)},
          {"wall", name_of_surface(character.wall)},
          {"ceiling", name_of_surface(character.ceiling)}};
}

std::string joints_as_table(const World& world, const Scenario& scenario) {
  if (scenario.joints.empty()) return "";
  std::string out = fmt::format("\n{:>6}{:>13}{:>13}{:>13}{:>13}{:>10}  joint\n", "id", "force x",
                                "force y", "torque", "translation", "angle");
  for (const NamedJoint& named : scenario.joints) {
    const Json shown = joint_as_json(named, world);
    const std::string figures =
        !shown["exists"]
            ? "broken or removed"
            : fmt::format("{:.1f}{:>13.1f}{:>13.1f}{:>13.3f}{:>10.3f}",
                          shown["force"][0].get<double>(), shown["force"][1].get<double>(),
                          shown["torque"].get<double>(), shown["translation"].get<double>(),
                          shown["angle"].get<double>());
    out += fmt::format("{:>6}{:>62}  {}\n", raw(named.joint.id), figures, printable(named.name));
  }
  return out;
}

std::string state_as_json(const State& state, const Scenario& scenario) {
  const Schema& schema = scenario.schema();
  Json json{
      {"tick", raw(state.tick)}, {"hash", hash_text(hash_state(state))}, {"bodies", Json::array()}};
  for (const Body& body : all_bodies(state.world)) {
    Json& shown = json["bodies"].emplace_back(
        Json{{"name", label_of(body, schema, scenario.names)},
             {"id", raw(body.id)},
             {"position", {in_pixels(body.position.x), in_pixels(body.position.y)}},
             {"velocity", {in_pixels(body.velocity.x), in_pixels(body.velocity.y)}},
             {"angle", in_degrees(body.angle)},
             {"spin", in_degrees_per_second(body.spin)}});
    if (scenario.has_game()) {
      shown["variables"] = variables_of(state, schema, Scope::body, raw(body.id));
    }
    if (const Character* character = find_character(state.world, body.id)) {
      shown["character"] = character_as_json(*character, scenario, state.world);
    }
  }
  for (const NamedJoint& named : scenario.joints) {
    json["joints"].push_back(joint_as_json(named, state.world));
  }
  if (!scenario.has_game()) return json_text(json);
  json["variables"] = variables_of(state, schema, Scope::world, 0);
  json["players"] = Json::array();
  for (const Player& player : state.players) {
    json["players"].push_back(
        {{"seat", raw(player.seat)},
         {"body", raw(player.body)},
         {"variables", variables_of(state, schema, Scope::player, raw(player.seat))}});
  }
  return json_text(json);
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
                       printable(label_of(body, schema, scenario.names)));
  }
  return out + joints_as_table(state.world, scenario);
}

void play_and_record(ScenarioRun& run, const Scenario& scenario, const RunOptions& options) {
  const Match& match = run.match();
  Recording recording(options.record, scenario.schema(), match.state(),
                      {.keyframe_ticks = options.keyframe_ticks, .names = scenario.names});
  while (!run.is_over() && recording.failure().empty()) {
    run.play();
    recording.add(match.frame(), match.state());
  }
  recording.finish(match.state());
}

}  // namespace

Exit run_command(const RunOptions& options, const Games& games, Console& console) {
  if (is_replay_file(options.scenario)) {
    throw InputError(fmt::format("{}: this is a replay; play it with `replay`", options.scenario));
  }
  const Scenario scenario = read_scenario(options.scenario, games);
  ScenarioRun run(scenario);
  if (!options.record.empty()) play_and_record(run, scenario, options);
  while (!run.is_over()) run.play();
  if (const Refusal& suspect = run.suspect()) {
    console.err << "actionnet: note: " << printable(suspect->message) << "\n";
  }
  const State& state = run.match().state();
  console.out << (options.json ? state_as_json(state, scenario) : state_as_table(state, scenario));
  return Exit::passed;
}

}  // namespace actionnet::kit
