// A scenario or a replay as a vector.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "generator/generate.hpp"
#include "generator/recorder.hpp"
#include "replays/held_inputs.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

std::string layer_of(const std::string& clause) { return clause.substr(0, clause.find('.')); }

void record_frames(const char* op, std::span<const Frame> frames, size_t bodies,
                   Recorder& recorder) {
  while (!frames.empty()) {
    const std::span<const Frame> part =
        frames.first(std::min(frames.size(), ticks_per_request(bodies)));
    recorder.step(op, "w", std::vector(part.begin(), part.end()));
    frames = frames.subspan(part.size());
  }
}

// Each is indexed by its tick less 1, and leaves out the inputs that change nothing.
struct PlayedFrames {
  std::vector<Frame> given;  // Without the commands of the server's logic.
  std::vector<Frame> whole;
};

PlayedFrames play_scenario(const Scenario& scenario) {
  PlayedFrames played;
  ScenarioRun run(scenario);
  HeldInputs inputs(run.match().state());
  while (!run.is_over()) {
    run.play();
    played.given.push_back(inputs.follow(tidy_frame(scenario.schema(), run.given_frame())));
    played.whole.push_back(played.given.back());
    played.whole.back().commands = run.match().frame().commands;
  }
  return played;
}

void record_start(const Scenario& scenario, Recorder& recorder) {
  if (!scenario.has_game()) {
    recorder.begin_case("world.create", "w", scenario.start.world.settings, Seed{scenario.seed},
                        scenario.bodies);
    return;
  }
  recorder.begin_case("rollback.start", "w", id_of(scenario.schema()), Seed{scenario.seed});
  for (const Body& body : scenario.bodies) recorder.step("world.apply", "w", Command{Spawn{body}});
}

}  // namespace

std::string usual_clause(const Schema& schema) {
  return schema.name.empty()      ? "world.tick"
         : schema.name == "drill" ? "rollback.tick"
                                  : "games.match";
}

VectorFile scenario_vector(const Scenario& scenario, const Games& games) {
  const PlayedFrames played = play_scenario(scenario);
  Recorder recorder(layer_of(usual_clause(scenario.schema())), Oracle(games));
  recorder.begin_group(scenario.name, scenario.purpose, scenario.clauses);
  recorder.group().names = scenario.names;
  record_start(scenario, recorder);
  const bool has_logic = scenario.game->make_logic() != nullptr;
  if (has_logic) recorder.step("games.host", "w", Seed{scenario.secret_seed()});

  const auto record = [&](const char* op, std::span<const Frame> frames, uint32_t after,
                          uint32_t last) {
    record_frames(op, frames.subspan(after, last - after),
                  scenario.names.size() + bodies_in(scenario.start), recorder);
  };
  std::set<uint32_t> stops{scenario.ticks};
  for (const Rewind& rewind : scenario.rewinds) stops.insert({rewind.from, rewind.to});
  uint32_t tick = 0;
  for (const uint32_t stop : stops) {
    record(has_logic ? "games.serve" : "world.step", played.given, std::exchange(tick, stop), stop);
    const auto returns_here = [stop](const Rewind& rewind) { return rewind.to == stop; };
    if (std::any_of(scenario.rewinds.begin(), scenario.rewinds.end(), returns_here)) {
      recorder.step("world.save", "w", stop);
    }
    // The logic is never rolled back: a rewind plays its commands again, as a client does.
    for (const Rewind& rewind : scenario.rewinds) {
      if (rewind.from != stop) continue;
      recorder.step("world.restore", "w", rewind.to);
      record("world.step", played.whole, rewind.to, stop);
    }
  }
  return recorder.take();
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
  const std::string clause = usual_clause(replay.schema);
  Recorder recorder(layer_of(clause), oracle);
  recorder.begin_group(std::filesystem::path(file.name).stem().string(),
                       "The recorded match plays out the same on every tick.", {clause});
  recorder.group().names = replay.names;
  const State& start = replay.keyframes.front().state;
  const auto [op, args] = load_request(replay.schema, start);
  recorder.begin_case();
  recorder.record(op, args);

  HeldInputs inputs(start);
  std::vector<Frame> frames;
  for (ReplayCursor cursor(replay); !cursor.at_end();) {
    frames.push_back(inputs.follow(cursor.next()));
  }
  size_t bodies = 0;
  for (const Replay::Keyframe& keyframe : replay.keyframes) {
    bodies = std::max(bodies, bodies_in(keyframe.state));
  }
  record_frames("world.step", frames, bodies, recorder);
  return recorder.take();
}

}  // namespace actionnet::kit
