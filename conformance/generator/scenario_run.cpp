#include <fmt/format.h>

#include "generator/scenario.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

bool is_given_at(const TimedCommand& timed, uint32_t tick) {
  return timed.first_tick <= tick && tick <= timed.last_tick;
}

}  // namespace

Frame frame_at(const Scenario& scenario, uint32_t tick) {
  Frame frame;
  for (const TimedCommand& timed : scenario.commands) {
    if (is_given_at(timed, tick)) frame.commands.push_back(timed.command);
  }
  return frame;
}

State run_scenario(const Scenario& scenario) {
  const auto insist = [](const Refusal& refusal, const std::string& source, uint32_t tick) {
    if (!refusal) return;
    const char* cause = refusal->code == ErrorCode::no_such_body
                            ? "its body is not yet spawned, or already despawned; "
                        : refusal->code == ErrorCode::out_of_range
                            ? "in the specification's units, "
                            : "";
    throw InputError(fmt::format("{}: the command is refused at tick {}: {}{}", source, tick, cause,
                                 refusal->message));
  };
  WorldManager world(*make_state(scenario.settings, scenario.seed));
  for (const Body& body : scenario.bodies) insist(world.apply(Spawn{body}), scenario.name, 0);
  for (uint32_t tick = 1; tick <= scenario.ticks; ++tick) {
    world.step();
    for (const TimedCommand& timed : scenario.commands) {
      if (is_given_at(timed, tick)) insist(world.apply(timed.command), timed.source, tick);
    }
  }
  return world.state();
}

}  // namespace actionnet::kit
