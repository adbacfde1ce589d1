#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/commands.hpp"
#include "runner/clauses.hpp"
#include "runner/port.hpp"
#include "runner/text.hpp"

namespace actionnet::kit {
namespace {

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
  command->footer(R"(With no port, it certifies the reference.

Examples:
  actionnet certify -- ./my-port
  actionnet certify --layer math --html report.html -- node port.js
  actionnet certify --filter world/pyramid -- ./my-port
  actionnet certify --shard 2/4 --junit shard2.xml --known-failures known.txt -- ./my-port
  actionnet certify --write-requests requests.jsonl
  actionnet certify --answers answers.jsonl --write-requests more.jsonl)");
  return command;
}

CLI::App* define_run(CLI::App& app, RunOptions& options) {
  CLI::App* command =
      app.add_subcommand("run", "Run a scenario on the reference and print where it ends");
  command->add_option("SCENARIO", options.scenario, "A TOML file")->required()->type_name("");
  command->add_flag("--json", options.json, "Print JSON");
  command->footer(R"(Examples:
  actionnet run vectors/scenarios/pyramid.toml
  actionnet run drop.toml --json

The least that a scenario needs, in pixels, seconds and degrees:
  ticks = 120
  [[body]]
  circle = 25
  position = [400, 360])");
  return command;
}

CLI::App* define_generate(CLI::App& app, GenerateOptions& options) {
  CLI::App* command = app.add_subcommand("generate", "Turn scenarios into golden vectors");
  command->add_option("SCENARIO", options.sources, "TOML files, or folders of them")->type_name("");
  command->add_option("--out", options.out, "The folder of vectors")->required()->type_name("DIR");
  command->add_flag("--check", options.check,
                    "Write nothing; name each vector that would change, and fail if any");
  command->add_flag("--builtin", options.builtin,
                    "Add the suite's own cases, and name any other file in the folder");
  command->footer(R"(Examples:
  actionnet generate scenarios/ --out golden
  actionnet certify --vectors golden -- ./my-port
  actionnet generate --builtin vectors/scenarios --out vectors/v1 --check)");
  return command;
}

Exit dispatch(std::vector<std::string> args, Console& console) {
  CLI::App app("The ActionNet conformance kit: proof that a port computes the same bits.",
               "actionnet");
  app.set_version_flag(
      "--version", fmt::format("actionnet {}, specification {}", ACTIONNET_VERSION, spec_version));
  app.require_subcommand(0, 1);
  CertifyOptions certify{args.front()};
  RunOptions run;
  GenerateOptions generate;
  const CLI::App* certifying = define_certify(app, certify);
  const CLI::App* running = define_run(app, run);
  const CLI::App* generating = define_generate(app, generate);
  app.footer(R"(Examples:
  actionnet certify -- ./my-port
  actionnet run drop.toml
  actionnet generate drop.toml --out golden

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
  if (certifying->parsed()) return certify_command(certify, console);
  if (running->parsed()) return run_command(run, console);
  if (generating->parsed()) return generate_command(generate, console);
  console.err << app.help();
  return Exit::bad_input;
}

}  // namespace

Exit actionnet_main(std::vector<std::string> args, Console& console) {
  const auto report = [&](const std::exception& problem, Exit status) {
    console.err << "actionnet: " << problem.what() << "\n";
    return status;
  };
  try {
    const Exit status = dispatch(std::move(args), console);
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
