// A scenario or a replay as a vector.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "generator/generate.hpp"
#include "io/text.hpp"
#include "replays/held_inputs.hpp"
#include "replays/requests.hpp"

namespace actionnet::kit {
namespace {

Answerer answerer_of(Oracle& oracle) {
  return [&oracle](std::string_view op, const Json& args) {
    Answer answer = oracle.perform(op, args);
    // No port is held to what this build does with such a tick.
    for (const Json& tick : answer.ok) refuse_overcrowding(tick);
    return answer;
  };
}

// Plays a scenario as its steps are made, so that only the frames which a rewind needs are kept.
class ScenarioSteps {
 public:
  ScenarioSteps(const Scenario& scenario, const Games& games)
      : scenario_(scenario), run_(scenario), inputs_(run_.match().state()), reference_(games) {}

  StepList make() {
    add_start();
    const bool has_logic = scenario_.game->make_logic() != nullptr;
    if (has_logic) add("games.host", "w", Seed{scenario_.secret_seed()});
    std::set<uint32_t> stops{scenario_.ticks};
    for (const Rewind& rewind : scenario_.rewinds) stops.insert({rewind.from, rewind.to});
    for (const uint32_t stop : stops) {
      add_frames(has_logic ? "games.serve" : "world.step", stop - raw(run_.match().state().tick),
                 [this] { return play_a_tick(); });
      add_saves_and_rewinds(stop);
    }
    return steps_;
  }

 private:
  void add(const char* op, const auto&... values) {
    const Json args = Json::array({to_json(values)...});
    steps_.push_back({op, args, reference_.perform(op, args)});
  }

  void add_frames(const char* op, size_t ticks, const std::function<Frame()>& next_frame) {
    add_frame_steps(steps_, answerer_of(reference_), op, ticks,
                    scenario_.names.size() + count_bodies(scenario_.start.world), next_frame);
  }

  void add_start() {
    const Seed seed{scenario_.seed};
    const Settings& settings = scenario_.start.world.settings;
    if (scenario_.has_game()) {
      add(operation_for(settings.solver, "rollback.start").c_str(), "w", id_of(scenario_.schema()),
          seed);
      for (const Command& command : scenario_.setup) add("world.apply", "w", command);
    } else if (settings.solver > first_solver_revision) {
      add("shapes.create", "w", settings, seed, scenario_.setup);
    } else {
      std::vector<Body> bodies;
      for (const Command& command : scenario_.setup) {
        bodies.push_back(std::get<Spawn>(command).body);
      }
      add("world.create", "w", settings, seed, bodies);
    }
  }

  // Its frame has neither the commands of the server's logic nor the inputs that change nothing.
  Frame play_a_tick() {
    run_.play();
    Frame given = inputs_.follow(canonical_frame(scenario_.schema(), run_.given_frame()));
    const uint32_t tick = raw(run_.match().state().tick);
    const auto replays_it = [tick](const Rewind& one) { return one.to < tick && tick <= one.from; };
    if (std::any_of(scenario_.rewinds.begin(), scenario_.rewinds.end(), replays_it)) {
      (whole_frames_[tick] = given).commands = run_.match().frame().commands;
    }
    return given;
  }

  void add_saves_and_rewinds(uint32_t tick) {
    const auto returns_here = [tick](const Rewind& rewind) { return rewind.to == tick; };
    if (std::any_of(scenario_.rewinds.begin(), scenario_.rewinds.end(), returns_here)) {
      add("world.save", "w", tick);
    }
    // The logic is never rolled back: a rewind plays its commands again, as a client does.
    for (const Rewind& rewind : scenario_.rewinds) {
      if (rewind.from != tick) continue;
      add("world.restore", "w", rewind.to);
      uint32_t replayed = rewind.to;
      add_frames("world.step", tick - rewind.to, [&] { return whole_frames_.at(++replayed); });
    }
  }

  const Scenario& scenario_;
  ScenarioRun run_;
  HeldInputs inputs_;
  Oracle reference_;
  std::map<uint32_t, Frame> whole_frames_;  // By tick.
  StepList steps_;
};

}  // namespace

VectorFile scenario_vector(const Scenario& scenario, const Games& games) {
  const std::string& layer = scenario.layer;
  return {layer,
          {{layer + "/" + scenario.name,
            scenario.purpose,
            scenario.clauses,
            {ScenarioSteps(scenario, games).make()},
            scenario.names}}};
}

VectorFile replay_vector(const ReplayFile& file, Oracle oracle) {
  const Replay& replay = file.replay;
  if (replay.ticks() == 0) {
    throw InputError(
        fmt::format("{}: it holds no tick, so its vector would prove nothing", file.name));
  }
  if (const Refusal refusal = check_game_of(file, oracle)) {
    throw InputError(fmt::format("{}: {}", file.name, printable(refusal->message)));
  }
  if (const std::optional<size_t> position = Playback(oracle, replay).play_to(replay.ticks())) {
    throw InputError(fmt::format(
        "{}: {} does not reproduce its tick {}, so a vector would not be of this match; "
        "`replay` says more",
        file.name, oracle.name(), raw(replay.tick_at(*position))));
  }
  return vector_of_replay(replay, std::filesystem::path(file.name).stem().string(),
                          answerer_of(oracle));
}

}  // namespace actionnet::kit
