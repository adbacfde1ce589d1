#include <fmt/format.h>

#include <ostream>

#include "adapter/json.hpp"
#include "cli/commands.hpp"
#include "generator/scenario.hpp"
#include "generator/scenario_units.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

std::string state_as_json(const State& state, const Scenario& scenario) {
  Json bodies = Json::array();
  for (const Body& body : all_bodies(state.world)) {
    bodies.push_back({{"name", scenario.names.at(body.id)},
                      {"id", raw(body.id)},
                      {"position", {in_pixels(body.position.x), in_pixels(body.position.y)}},
                      {"velocity", {in_pixels(body.velocity.x), in_pixels(body.velocity.y)}},
                      {"angle", in_degrees(body.angle)},
                      {"spin", in_degrees_per_second(body.spin)}});
  }
  return dump({{"tick", raw(state.tick)},
               {"hash", hash_text(hash_state(state))},
               {"bodies", bodies}}) +
         "\n";
}

std::string state_as_table(const State& state, const Scenario& scenario) {
  std::string out = fmt::format(
      "tick {}, hash {}\n\n{:>6}{:>13}{:>13}{:>11}{:>11}{:>10}{:>12}  name\n", raw(state.tick),
      hash_text(hash_state(state)), "id", "x", "y", "vx", "vy", "angle", "spin");
  for (const Body& body : all_bodies(state.world)) {
    out += fmt::format("{:>6}{:>13.3f}{:>13.3f}{:>11.3f}{:>11.3f}{:>10.3f}{:>12.3f}  {}\n",
                       raw(body.id), in_pixels(body.position.x), in_pixels(body.position.y),
                       in_pixels(body.velocity.x), in_pixels(body.velocity.y),
                       to_thousandths(in_degrees(body.angle)), in_degrees_per_second(body.spin),
                       printable(scenario.names.at(body.id)));
  }
  return out;
}

}  // namespace

Exit run_command(const RunOptions& options, Console& console) {
  const Scenario scenario = read_scenario(options.scenario);
  const State state = run_scenario(scenario);
  console.out << (options.json ? state_as_json(state, scenario) : state_as_table(state, scenario));
  return Exit::passed;
}

}  // namespace actionnet::kit
