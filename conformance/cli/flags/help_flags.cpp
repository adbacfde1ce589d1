#include <ostream>

#include "adapter/games.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "cli/flags/flags.hpp"
#include "cli/flags/outline.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

const std::vector<std::string> shells{"bash", "zsh", "fish"};

std::vector<std::string> choices_for(const std::string& flag, const Games& games) {
  std::vector<std::string> choices;
  if (flag == "--layer") {
    for (const Layer& layer : known_layers()) choices.emplace_back(layer.name);
  } else if (flag == "--game") {
    for (const Game* game : with_sample_games(games)) choices.push_back(game->schema().name);
  } else if (flag == "--clause") {
    for (const Clause& clause : all_clauses()) choices.push_back(clause.id);
  } else if (flag == "--op") {
    for (const StageOperation& stage : stage_operations) choices.emplace_back(stage.op);
  } else if (flag == "--replication") {
    choices = {"state", "inputs"};
  } else if (flag == "SHELL") {
    choices = shells;
  }
  return choices;
}

void add_outline(const CLI::App& app, const std::string& words, const Games& games,
                 Outline& outline) {
  CommandOutline command{words, app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    const std::string name = option->get_name();
    const std::string type = option->get_expected_max() > 0 ? option->get_type_name() : "";
    // CLI11 adds a colon and the words of any check.
    command.flags.push_back({name, type.substr(0, type.find(':')), option->get_description(),
                             choices_for(name, games)});
  }
  const std::vector<const CLI::App*> subcommands = app.get_subcommands({});
  for (const CLI::App* one : subcommands) command.subcommands.push_back(one->get_name());
  outline.push_back(command);
  for (const CLI::App* one : subcommands) {
    add_outline(*one, words + " " + one->get_name(), games, outline);
  }
}

Subcommand printing(const CLI::App& app, CLI::App* command,
                    const std::function<std::string(const Outline&)>& write) {
  return {command, [&app, write](const Games& games, Console& console) {
            Outline outline;
            add_outline(app, app.get_name(), games, outline);
            console.out << write(outline);
            return Exit::passed;
          }};
}

}  // namespace

std::vector<Subcommand> help_subcommands(CLI::App& app) {
  CLI::App* completion = app.add_subcommand("completion", "Print a shell's completion script");
  const CLI::Option* shell = completion->add_option("SHELL", "bash, zsh or fish")
                                 ->required()
                                 ->check(CLI::IsMember(shells).description(""));
  completion->footer(R"(An installed kit has them in place already.

Examples:
  source <(actionnet completion bash))");
  CLI::App* manual = app.add_subcommand("manual", "Print the manual page");
  manual->footer(R"(Examples:
  actionnet manual | man -l -)");
  const auto write_completion = [shell](const Outline& outline) {
    return completion_script(outline, shell->as<std::string>());
  };
  return {printing(app, completion, write_completion), printing(app, manual, manual_page)};
}

}  // namespace actionnet::kit
