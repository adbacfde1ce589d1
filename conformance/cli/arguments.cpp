#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "actionnet/physics/code_path.hpp"
#include "cli/commands.hpp"
#include "runner/clauses.hpp"
#include "runner/port.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

CLI::Option* add_oracle(CLI::App* command, auto& value, const char* help) {
  return command->add_option("--oracle", value, help)
      ->type_name("COMMAND")
      ->allow_extra_args(false);
}

// CLI11 would read 010 as 8, and wrap a negative number that is meant for an unsigned one.
CLI::Option* add_whole(CLI::App* command, const char* flag, auto& value, uint64_t low,
                       uint64_t high, const char* help) {
  const auto check = [low, high](std::string& text) -> std::string {
    uint64_t number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (problem != std::errc{} || end != text.data() + text.size() || number < low ||
        number > high) {
      return fmt::format("{} is not a whole number from {} to {}", text, low, high);
    }
    text = std::to_string(number);
    return "";
  };
  return command->add_option(flag, value, help)
      ->type_name("N")
      ->transform(CLI::Validator(check, ""));
}

CLI::App* define_certify(CLI::App& app, CertifyOptions& options) {
  CLI::App* command =
      app.add_subcommand("certify", "Check a port, named after --, against the golden vectors");
  const auto repeatable = [&](const char* flag, std::vector<std::string>& values, const char* type,
                              const char* help) {
    return command->add_option(flag, values, help)->type_name(type)->allow_extra_args(false);
  };
  const auto path = [&](const char* flag, std::string& value, const char* help) {
    return command->add_option(flag, value, help)->type_name("FILE");
  };
  repeatable("--layer", options.layers, "L", "Certify this layer; may be repeated");
  path("--vectors", options.vectors, "Use these vectors in place of the suite's own")
      ->type_name("DIR");
  command->add_option("--timeout", options.timeout_seconds, "How long one answer may take (20)")
      ->type_name("SECONDS");
  repeatable("--filter", options.filters, "TEXT",
             "Run this case, or those whose id contains it (* and ? match)");
  path("--shard", options.shard, "Run every Nth case, from the Ith")->type_name("I/N");
  path("--known-failures", options.known_failures,
       "Cases that are expected not to pass, one a line");
  path("--save-failures", options.save_failures, "Write such a list from this run");
  path("--json", options.json, "Write a JSON report");
  path("--junit", options.junit, "Write a JUnit report");
  path("--html", options.html, "Write a page that draws where the worlds part");
  path("--write-requests", options.write_requests, "Write the requests, for a device with no pipe");
  repeatable("--answers", options.answers, "FILE",
             "Judge the answers that it wrote; may be repeated");
  add_oracle(command, options.oracle,
             "A trusted adapter, to narrow failures in a game that this command lacks");
  command->footer(R"(With no port, it certifies the reference.

Examples:
  actionnet certify -- ./my-port
  actionnet certify --layer math --html report.html -- node port.js
  actionnet certify --filter world/pyramid -- ./my-port
  actionnet certify --shard 2/4 --junit shard2.xml --known-failures known.txt -- ./my-port
  actionnet certify --vectors golden --oracle ./my-adapter -- wine my-adapter.exe
  actionnet certify --write-requests requests.jsonl
  actionnet certify --answers answers.jsonl --write-requests more.jsonl)");
  return command;
}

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
                    "Write nothing; name each vector that would change, and fail if any");
  command->add_flag("--builtin", options.builtin,
                    "Add the suite's own cases, and name any other file in the folder");
  add_oracle(command, options.oracle,
             "An adapter that plays the replays, for a game that this command lacks");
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
  command->footer(R"(Examples:
  actionnet replay match.replay --html match.html
  actionnet replay match.replay --from 9000 --to 9600 --oracle ./my-adapter)");
  return command;
}

CLI::App* define_diff(CLI::App& app, DiffOptions& options) {
  CLI::App* command =
      app.add_subcommand("diff", "Find the first tick, body and field where two replays part");
  command->add_option("A", options.a, "A replay")->required()->type_name("");
  command->add_option("B", options.b, "Another")->required()->type_name("");
  add_oracle(command, options.oracles, "The adapter of a build that recorded one; may be repeated");
  command->footer(
      R"(It exits with 0 if they agree at every tick that they share, and otherwise with 1.

Examples:
  actionnet diff server.replay client.replay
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

Exit dispatch(std::vector<std::string> args, Console& console, const Games& games) {
  for (const Refusal& refusal : {check_games(games), force_code_path_from_environment()}) {
    if (refusal) throw InputError(printable(refusal->message));
  }
  CLI::App app("The ActionNet conformance kit: proof that a port computes the same bits.",
               "actionnet");
  app.set_version_flag(
      "--version", fmt::format("actionnet {}, specification {}", ACTIONNET_VERSION, spec_version));
  app.require_subcommand(0, 1);
  CertifyOptions certify{args.front()};
  RunOptions run;
  GenerateOptions generate;
  ReplayOptions replay;
  DiffOptions diff;
  SynctestOptions synctest;
  const CLI::App* certifying = define_certify(app, certify);
  const CLI::App* running = define_run(app, run);
  const CLI::App* generating = define_generate(app, generate);
  const CLI::App* replaying = define_replay(app, replay);
  const CLI::App* diffing = define_diff(app, diff);
  const CLI::App* synctesting = define_synctest(app, synctest);
  app.footer(R"(Examples:
  actionnet certify -- ./my-port
  actionnet run match.toml --record match.replay
  actionnet replay match.replay --html match.html
  actionnet generate match.replay --out golden

Exit status: 0 passed, 1 a check failed, 2 bad usage or input, 3 the port could not be started.)");

  // What follows -- is the port's, flags and all.
  const auto dashes = std::find(args.begin(), args.end(), "--");
  if (args.size() > 1 && args[1] == "certify" && dashes != args.end()) {
    certify.command.assign(dashes + 1, args.end());
    if (certify.command.empty()) {
      throw InputError("name the port's command after --, or leave out --");
    }
    args.erase(dashes, args.end());
  }
  // An unset variable in a CI script must not quietly select a default.
  for (size_t i = 1; i < args.size(); ++i) {
    const bool is_bare_flag = args[i].starts_with("--") && args[i].ends_with('=');
    if (args[i].empty() || is_bare_flag) {
      throw InputError(
          fmt::format("the value after {} is empty", printable(args[is_bare_flag ? i : i - 1])));
    }
  }
  std::vector<std::string> reversed(args.rbegin(), args.rend() - 1);
  try {
    app.parse(reversed);
  } catch (const CLI::ParseError& problem) {
    if (problem.get_exit_code() == 0) {
      return static_cast<Exit>(app.exit(problem, console.out, console.err));
    }
    const bool stray =
        !certifying->remaining().empty() && !certifying->remaining()[0].starts_with('-');
    throw InputError(fmt::format(
        "{}\n{}Add --help for the options.", printable(problem.what()),
        stray ? "The port's command goes after --, as in: actionnet certify -- ./my-port\n" : ""));
  }
  if (certifying->parsed()) return certify_command(certify, games, console);
  if (running->parsed()) return run_command(run, games, console);
  if (generating->parsed()) return generate_command(generate, games, console);
  if (replaying->parsed()) return replay_command(replay, games, console);
  if (diffing->parsed()) return diff_command(diff, games, console);
  if (synctesting->parsed()) return synctest_command(synctest, games, console);
  console.err << app.help();
  return Exit::bad_input;
}

}  // namespace

Exit actionnet_main(std::vector<std::string> args, Console& console, const Games& games) {
  const auto report = [&](const std::exception& problem, Exit status) {
    console.err << "actionnet: " << problem.what() << "\n";
    return status;
  };
  try {
    const Exit status = dispatch(std::move(args), console, games);
    if (!console.out.flush()) throw InputError("cannot write to standard output");
    return status;
  } catch (const std::bad_alloc&) {
    return report(
        InputError("out of memory; in a scenario, thousands of bodies on one spot can cause that"),
        Exit::bad_input);
  } catch (const InputError& problem) {
    return report(problem, Exit::bad_input);
  } catch (const std::filesystem::filesystem_error& problem) {
    return report(problem, Exit::bad_input);
  } catch (const PortError& problem) {
    return report(problem, Exit::unreachable);
  }
}

}  // namespace actionnet::kit
