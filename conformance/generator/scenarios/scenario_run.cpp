#include <fmt/format.h>

#include "generator/scenarios/scenario.hpp"
#include "io/text.hpp"

namespace actionnet::kit {
namespace {

InputError refused(const Error& error, const std::string& source, uint32_t tick) {
  const char* cause =
      error.code == ErrorCode::no_such_body ? "its body is not yet spawned, or already despawned; "
      : error.code == ErrorCode::no_such_joint ? "its joint has broken or been removed; "
      : error.code == ErrorCode::out_of_range  ? "in the specification's units, "
                                               : "";
  return InputError(fmt::format("{}: the command is refused at tick {}: {}{}", source, tick, cause,
                                error.message));
}

State first_state(const Scenario& scenario) {
  WorldManager world(*scenario.game, scenario.start);
  for (const Command& command : scenario.setup) {
    if (const Refusal refusal = world.apply(command)) throw refused(*refusal, scenario.name, 0);
  }
  return world.state();
}

Command aimed(const TimedCommand& timed, const State& state) {
  Command command = timed.command;
  if (timed.of_player == Seat::none) return command;
  const Player* player = find_player(state, timed.of_player);
  if (player == nullptr) {
    throw refused({ErrorCode::no_such_player,
                   "its player must have joined on an earlier tick, and not have left"},
                  timed.source, raw(state.tick) + 1);
  }
  std::visit(
      [&](auto& chosen) {
        if constexpr (requires { chosen.id = player->body; }) chosen.id = player->body;
        if constexpr (requires { chosen.holder; }) chosen.holder = raw(player->body);
      },
      command);
  return command;
}

// Inputs that overlap add up: every button of each, and the last axis that is not 0.
std::optional<Input> scripted_input(const Scenario& scenario, Seat seat, uint32_t tick) {
  std::optional<Input> sum;
  for (const ScriptedInput& scripted : scenario.inputs) {
    if (scripted.seat != seat || !scripted.ticks.has(tick)) continue;
    if (!sum) sum.emplace();
    sum->buttons |= scripted.input.buttons;
    for (size_t i = 0; i < limits::axes; ++i) {
      if (scripted.input.axes[i] != 0) sum->axes[i] = scripted.input.axes[i];
    }
  }
  return sum;
}

}  // namespace

ScenarioRun::ScenarioRun(const Scenario& scenario)
    : scenario_(scenario), match_(*scenario.game, first_state(scenario), scenario.secret_seed()) {}

void ScenarioRun::add_players(Frame& frame, uint32_t tick) {
  for (const auto& [seat, ticks, is_bot] : scenario_.seatings) {
    if (tick == ticks.last + 1) frame.leaves.push_back(seat);
    if (tick == ticks.first) frame.joins.push_back(seat);
    if (tick == ticks.first && is_bot) match_.add_bot(seat);
    if (!ticks.has(tick)) continue;
    if (const std::optional<Input> input = scripted_input(scenario_, seat, tick);
        input || !is_bot) {
      frame.inputs.push_back({seat, input.value_or(Input{})});
    }
  }
}

void ScenarioRun::play() {
  const uint32_t tick = raw(match_.state().tick) + 1;
  Frame frame;
  add_players(frame, tick);
  given_.clear();
  for (const TimedCommand& timed : scenario_.commands) {
    if (!timed.ticks.has(tick)) continue;
    frame.commands.push_back(aimed(timed, match_.state()));
    given_.push_back(&timed);
  }
  for (const RefusedCommand& command : match_.play(frame).refused) {
    throw refused(command.error, given_[command.index]->source, tick);
  }
  if (const Refusal& refusal = match_.world().overcrowding()) {
    throw InputError(fmt::format("{}: at tick {}, {}", scenario_.name, tick, refusal->message));
  }
  if (!suspect_) suspect_ = match_.world().suspect();
}

Frame ScenarioRun::given_frame() const {
  Frame frame = match_.frame();
  frame.commands.resize(given_.size());
  return frame;
}

}  // namespace actionnet::kit
