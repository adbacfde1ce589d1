#include <fmt/format.h>

#include <ostream>

#include "cli/commands/commands.hpp"
#include "generator/scenarios/scenario.hpp"
#include "io/text.hpp"
#include "replays/playback.hpp"

namespace actionnet::kit {
namespace {

SyncResult test_scenario(const Scenario& scenario, int32_t depth) {
  ScenarioRun run(scenario);
  SyncChecker checker(*scenario.game, run.match().state(), depth);
  while (!run.is_over()) {
    run.play();
    if (SyncResult result = checker.check(run.match().frame(), run.match().world());
        !result.passed) {
      return result;
    }
  }
  return checker.conclusion();
}

// No match has started here, so this also catches what a game keeps from its start.
SyncResult test_replay(const ReplayFile& file, const Games& games, int32_t depth) {
  const Replay& replay = file.replay;
  const Game& game =
      replay.schema.name.empty() ? no_game() : game_called(replay.schema.name, games, file.name);
  if (const Refusal refusal = check_same_schema(game.schema(), replay.schema)) {
    return {false, refusal->message};
  }
  WorldManager world(game, replay.keyframes.front().state);
  SyncChecker checker(game, world.state(), depth);
  for (ReplayCursor cursor(replay); !cursor.at_end();) {
    const Frame& frame = cursor.next();
    world.step(frame);
    if (SyncResult result = checker.check(frame, world); !result.passed) return result;
    if (world.hash() != replay.hashes[cursor.position()]) {
      return {false,
              fmt::format("tick {} gives another state than the recorded one; `replay` says more",
                          raw(world.state().tick))};
    }
  }
  return checker.conclusion();
}

SyncResult test_game(const Game& game, const SyncTestOptions& options) {
  check_seats("--players", options.players, game);
  return sync_test(game, options);
}

}  // namespace

Exit synctest_command(const SynctestOptions& options, const Games& games, Console& console) {
  bool passed = true;
  const auto report = [&](const std::string& name, const SyncResult& result) {
    console.out << fmt::format("{} {}: {}.\n", result.passed ? "In sync," : "Out of sync,",
                               printable(name), printable(result.message, 600));
    passed = passed && result.passed;
  };
  Games chosen = games.empty() ? with_sample_games({}) : games;
  if (!options.files.empty()) chosen.clear();
  if (!options.game.empty()) chosen = {&game_called(options.game, games, "--game")};
  for (const Game* game : chosen) report(game->schema().name, test_game(*game, options.test));
  for (const std::string& path : options.files) {
    report(path, is_replay_file(path)
                     ? test_replay(read_replay_file(path), games, options.test.depth)
                     : test_scenario(read_scenario(path, games), options.test.depth));
  }
  return passed ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
