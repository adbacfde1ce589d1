#include <fmt/format.h>

#include <algorithm>

#include "actionnet/physics/code_path.hpp"
#include "cli/flags/flags.hpp"
#include "io/text.hpp"
#include "runner/ports/port.hpp"
#include "runner/vectors/clauses.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {
namespace {

bool takes_a_port(const std::vector<std::string>& args) {
  return args.size() > 2 && (args[1] == "certify" || (args[1] == "fuzz" && args[2] == "port"));
}

// What follows -- is the port's, flags and all.
std::vector<std::string> take_port_command(std::vector<std::string>& args) {
  const auto dashes = std::find(args.begin(), args.end(), "--");
  if (!takes_a_port(args) || dashes == args.end()) return {};
  std::vector<std::string> command(dashes + 1, args.end());
  if (!command.empty()) args.erase(dashes, args.end());
  return command;
}

// An unset variable in a CI script must not quietly select a default.
void refuse_empty_values(const std::vector<std::string>& args) {
  if (takes_a_port(args) && args.back() == "--") {
    throw InputError("name the port's command after --, or leave out --");
  }
  for (size_t i = 1; i < args.size(); ++i) {
    const bool is_bare_flag = args[i].starts_with("--") && args[i].ends_with('=');
    if (args[i].empty() || is_bare_flag) {
      throw InputError(
          fmt::format("the value after {} is empty", printable(args[is_bare_flag ? i : i - 1])));
    }
  }
}

std::string advice_on_a_stray_port(const CLI::App& app) {
  for (const auto& [words, flags] :
       {std::pair{"certify", app.get_subcommand("certify")},
        {"fuzz port", app.get_subcommand("fuzz")->get_subcommand("port")}}) {
    if (flags->remaining().empty() || flags->remaining()[0].starts_with('-')) continue;
    return fmt::format("The port's command goes after --, as in: actionnet {} -- ./my-port\n",
                       words);
  }
  return "";
}

std::string version_text(const std::filesystem::path& own_vectors) {
  const std::string kit =
      fmt::format("actionnet {}\nspecification {}\n", ACTIONNET_VERSION, spec_version);
  try {
    const Suite suite = load_suite(own_vectors);
    return fmt::format("{}vectors {} ({} in {})", kit, suite.digest,
                       count_of(suite.cases.size(), "case"), own_vectors.string());
  } catch (const InputError& problem) {
    return fmt::format("{}no vectors: {}", kit, problem.what());
  }
}

void check_environment(const Games& games) {
  for (const Refusal& refusal : {check_games(games), force_code_path_from_environment()}) {
    if (refusal) throw InputError(printable(refusal->message));
  }
}

// The outputs that a command line names, even one that cannot be parsed.
std::vector<Output> outputs_named_in(const std::vector<std::string>& args,
                                     const std::vector<Subcommand>& subcommands) {
  std::vector<Output> named;
  for (const Subcommand& one : subcommands) {
    if (args.size() < 2 || one.flags->get_name() != args[1]) continue;
    for (const Output& output : one.outputs_by_default) {
      for (size_t i = 2; i < args.size() && args[i] != "--"; ++i) {
        if (args[i - 1] == output.flag) named.push_back({output.flag, output.kind, args[i]});
        if (args[i].starts_with(output.flag + "=")) {
          named.push_back({output.flag, output.kind, args[i].substr(output.flag.size() + 1)});
        }
      }
    }
  }
  return named;
}

// Nothing, unless it has printed the help or the version.
std::optional<Exit> parse(CLI::App& app, const std::vector<std::string>& args, Console& console) {
  refuse_empty_values(args);
  std::vector<std::string> reversed(args.rbegin(), args.rend() - 1);
  try {
    app.parse(reversed);
  } catch (const CLI::ParseError& problem) {
    if (problem.get_exit_code() == 0) {
      return static_cast<Exit>(app.exit(problem, console.out, console.err));
    }
    if (args.size() > 1 && args[1].starts_with('-') && !app.get_subcommands().empty()) {
      throw InputError(fmt::format("{0}: options go after the command, as in `actionnet {1} {0}`",
                                   printable(args[1]), app.get_subcommands()[0]->get_name()));
    }
    throw InputError(fmt::format("{}\n{}Add --help for the options.", printable(problem.what()),
                                 advice_on_a_stray_port(app)));
  }
  return std::nullopt;
}

Exit dispatch(std::vector<std::string> args, Console& console, const Games& games,
              const std::filesystem::path& own_vectors) {
  CLI::App app("The ActionNet conformance kit: proof that a port computes the same bits.",
               "actionnet");
  app.set_version_flag(
      "--version", std::function([&] { return version_text(own_vectors); }),
      "Print the versions of the kit and the specification, and the vectors' digest");
  app.require_subcommand(0, 1);
  const std::vector<std::string> port_command = take_port_command(args);
  std::vector<Subcommand> subcommands{
      certify_subcommand(
          app, {.program = args.front(), .own_vectors = own_vectors, .command = port_command}),
      ask_subcommand(app, own_vectors), table_subcommand(app)};
  for (const auto& more :
       {fuzz_subcommands(app, args.front(), own_vectors, port_command), file_subcommands(app),
        match_subcommands(app), key_subcommands(app), help_subcommands(app)}) {
    subcommands.insert(subcommands.end(), more.begin(), more.end());
  }
  app.footer(R"(Examples:
  actionnet certify -- ./my-port
  actionnet ask requests.jsonl --body 5
  actionnet fuzz port --seconds 600 -- ./my-port
  actionnet run match.toml --record match.replay
  actionnet replay match.replay --html match.html
  actionnet generate match.replay --out golden
  actionnet netsim --game soccer --rtt 250 --jitter 30 --loss 10 --html netsim.html

Exit status: 0 passed, 1 a check failed, 2 bad usage or input, 3 the port or the server could not
be started or reached, 4 the kit itself is at fault.)");

  try {
    check_environment(games);
    if (const std::optional<Exit> status = parse(app, args, console)) return *status;
  } catch (const InputError&) {
    const std::vector<Output> named = outputs_named_in(args, subcommands);
    remove_old_verdicts(named);
    for (const Output& output : named) {
      if (output.path.starts_with("--")) check_outputs({{output}});
    }
    throw;
  }
  for (const Subcommand& one : subcommands) {
    if (!one.flags->parsed()) continue;
    const CommandFiles files = one.files();
    check_outputs(files);
    remove_old_verdicts(files.outputs);
    return one.run(games, console);
  }
  console.err << app.help();
  return Exit::bad_input;
}

}  // namespace

Exit actionnet_main(std::vector<std::string> args, Console& console, const Games& games,
                    const std::filesystem::path& own_vectors) {
  const auto report = [&](const std::exception& problem, Exit status) {
    console.err << "actionnet: " << printable_lines(problem.what()) << "\n";
    return status;
  };
  try {
    const Exit status = dispatch(std::move(args), console, games, own_vectors);
    if (!console.out.flush()) throw InputError("cannot write to standard output");
    return status;
  } catch (const std::bad_alloc&) {
    return report(InputError("out of memory"), Exit::bad_input);
  } catch (const InputError& problem) {
    return report(problem, Exit::bad_input);
  } catch (const std::filesystem::filesystem_error& problem) {
    return report(problem, Exit::bad_input);
  } catch (const PortError& problem) {
    return report(problem, Exit::unreachable);
  } catch (const std::exception& problem) {
    return report(std::logic_error("the kit itself is at fault: " + printable(problem.what())),
                  Exit::own_fault);
  }
}

}  // namespace actionnet::kit
