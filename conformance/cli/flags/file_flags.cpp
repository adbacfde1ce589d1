// The flags of the commands that take scenarios and replays.

#include "cli/flags/flags.hpp"

namespace actionnet::kit {
namespace {

CLI::App* define_run(CLI::App& app, RunOptions& options) {
  CLI::App* command =
      app.add_subcommand("run", "Run a scenario on the reference and print where it ends");
  command->add_option("SCENARIO", options.scenario, "A TOML file")->required()->type_name("");
  command->add_flag("--json", options.json, "Print JSON");
  CLI::Option* record =
      command->add_option("--record", options.record, "Write a replay")->type_name("REPLAY");
  add_whole(command, "--keyframe-every", options.keyframe_ticks, 1, INT32_MAX,
            "Ticks between its keyframes (30 seconds' worth)")
      ->needs(record);
  command->footer(R"(Examples:
  actionnet run vectors/scenarios/pyramid.toml
  actionnet run drop.toml --json
  actionnet run vectors/scenarios/soccer-bots.toml --record match.replay

The least that a scenario needs, in pixels, seconds and degrees:
  ticks = 120
  [[body]]
  circle = 25
  position = [400, 360])");
  return command;
}

CLI::App* define_generate(CLI::App& app, GenerateOptions& options) {
  CLI::App* command =
      app.add_subcommand("generate", "Turn scenarios and replays into golden vectors");
  command
      ->add_option("SCENARIO_OR_REPLAY", options.sources,
                   "Files, or folders of .toml and .replay files")
      ->type_name("");
  command->add_option("--out", options.out, "The folder of vectors")->required()->type_name("DIR");
  command->add_flag("--check", options.check,
                    "Write nothing; fail if a vector would change, or has no source");
  command->add_flag("--builtin", options.builtin, "Add the suite's own cases");
  add_oracle(command, options.oracle,
             "An adapter that plays the replays, for a game that this command lacks");
  add_timeout(command, options.timeout_us);
  command->footer(R"(Examples:
  actionnet generate scenarios/ match.replay --out golden
  actionnet certify --vectors golden -- ./my-port
  actionnet generate --builtin vectors/scenarios --out vectors/v1 --check)");
  return command;
}

CLI::App* define_replay(CLI::App& app, ReplayOptions& options) {
  CLI::App* command =
      app.add_subcommand("replay", "Check that this build reproduces every tick of a replay");
  command->add_option("REPLAY", options.replay, "From `run --record`, or from a game")
      ->required()
      ->type_name("");
  command->add_option("--html", options.html, "Write one page that plays it")->type_name("FILE");
  add_whole(command, "--from", options.from, 0, UINT32_MAX,
            "Begin at this tick, by way of a keyframe");
  add_whole(command, "--to", options.to, 0, UINT32_MAX, "End at this tick");
  add_oracle(command, options.oracle, "An adapter that plays it in place of this build");
  add_timeout(command, options.timeout_us);
  command->footer(R"(Examples:
  actionnet replay match.replay --html match.html
  actionnet replay match.replay --from 9000 --to 9600 --oracle ./my-adapter)");
  return command;
}

CLI::App* define_diff(CLI::App& app, DiffOptions& options) {
  CLI::App* command =
      app.add_subcommand("diff", "Find where two replays part, or open a desync report");
  command->add_option("A", options.a, "A replay, or a report")->required()->type_name("");
  command->add_option("B", options.b, "Another replay")->type_name("");
  add_oracle(command, options.oracles, "The adapter of a build that recorded one; may be repeated");
  command->footer(
      R"(It exits with 0 if they agree at every tick that they share, and otherwise with 1.

Examples:
  actionnet diff server.replay client.replay
  actionnet diff desyncs/tick-1184.replay
  actionnet diff linux.replay windows.replay --oracle 'wine my-adapter.exe')");
  return command;
}

CLI::App* define_synctest(CLI::App& app, SynctestOptions& options) {
  CLI::App* command = app.add_subcommand(
      "synctest", "Roll back on every tick, to catch state kept outside the snapshot");
  CLI::Option* files =
      command->add_option("SCENARIO_OR_REPLAY", options.files, "Play these in place of bots")
          ->type_name("");
  for (CLI::Option* for_bots :
       {command->add_option("--game", options.game, "Test only this game")->type_name("G"),
        add_whole(command, "--ticks", options.test.ticks, 1, UINT32_MAX, "How many to play (3600)"),
        add_whole(command, "--players", options.test.players, 1, limits::players,
                  "How many bots (all seats, up to 8)"),
        add_whole(command, "--seed", options.test.seed, 0, UINT64_MAX,
                  "For the state, the server's logic and the bots (1)")}) {
    for_bots->excludes(files);
  }
  add_whole(command, "--depth", options.test.depth, 1, limits::sync_depth,
            "How many ticks to roll back (8)");
  command->footer(
      R"(With no game, it tests those that the command was built with, or else the sample games.

Examples:
  actionnet synctest
  actionnet synctest --game soccer --players 22 --depth 30
  actionnet synctest match.replay)");
  return command;
}

}  // namespace

std::vector<Subcommand> file_subcommands(CLI::App& app) {
  return {
      subcommand(app, define_run, run_command), subcommand(app, define_generate, generate_command),
      subcommand(app, define_replay, replay_command), subcommand(app, define_diff, diff_command),
      subcommand(app, define_synctest, synctest_command)};
}

}  // namespace actionnet::kit
