// The program behind ci/obligations.

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "io/files.hpp"
#include "obligations/tool/commands.hpp"

int main(int argc, char** argv) try {
  using namespace actionnet::kit;
  ObligationOptions options;
  CLI::App app("What the vectors must show for each clause; see docs/obligations.md.",
               "ci/obligations");
  app.require_subcommand(1);
  app.add_option("--root", options.root)->group("")->required();
  app.add_option("--probed", options.probed)->group("")->required();
  CLI::App* check = app.add_subcommand("check", "Confirm that each has a case or a reason");
  CLI::App* list = app.add_subcommand("list", "Find a case of the suite for each, and list it");
  CLI::App* search = app.add_subcommand("search", "Search for new cases, and add them");
  CLI::App* sign = app.add_subcommand("sign", "Record which cases each fault fails");
  for (CLI::App* command : {check, list, search}) {
    command->add_option("--only", options.only, "Those whose clause, key or file starts so");
  }
  for (CLI::App* command : {list, search}) {
    command->add_flag("--extras", options.with_extras, "Also the faults that are no obligations");
  }
  list->add_flag("--thorough", options.is_thorough, "Try even the longest cases");
  list->add_flag("--prune", options.prunes,
                 "Remove the searched cases that a right port might fail");
  search->add_option("--seconds", options.seconds, "How long (600)")->check(CLI::NonNegativeNumber);
  search->add_option("--seed", options.seed, "For the variations (1)");
  search->add_flag("--other-layers", options.accepts_other_layers,
                   "Accept a case of another layer than the clause's");
  search->add_option("--from", options.written, "Files that each have the requests of one case");
  CLI11_PARSE(app, argc, argv);

  if (check->parsed()) return check_obligations(options) ? 0 : 1;
  if (sign->parsed()) return sign_faults(options) ? 0 : 1;
  if (list->parsed()) return list_obligations(options) ? 0 : 1;
  return search_for_vectors(options) ? 0 : 1;
} catch (const std::exception& problem) {
  fmt::print(stderr, "ci/obligations: {}\n", problem.what());
  return 2;
}
