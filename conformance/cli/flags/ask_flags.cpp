#include "cli/flags/flags.hpp"

namespace actionnet::kit {
namespace {

void add_case_flags(CLI::App* command, AskOptions& options, CLI::Option* source) {
  CLI::Option* from_case =
      command->add_option("--case", options.case_id, "Take the requests from this case")
          ->type_name("ID")
          ->excludes(source);
  command->add_option("--vectors", options.vectors, "Find the case in these vectors")
      ->type_name("DIR")
      ->needs(from_case);
  add_whole(command, "--step", options.step, 1, INT32_MAX,
            "Only this step of the case, after any that it needs")
      ->needs(from_case);
  add_whole(command, "--frame", options.frame, 1, INT32_MAX, "Stop after this frame of that step")
      ->needs(from_case);
  CLI::Option* from_state =
      command
          ->add_flag("--from-state", options.from_state,
                     "Load the state before that step and frame, in place of what leads to it")
          ->needs(from_case);
  command
      ->add_option("--op", options.op, "Only this stage, on the world before that step and frame")
      ->type_name("OPERATION")
      ->needs(from_case)
      ->excludes(from_state);
  add_oracle(command, options.oracle,
             "A trusted adapter, to run a case of a game that this command lacks")
      ->needs(from_case);
  add_timeout(command, options.timeout_us);
}

std::vector<CLI::Option*> add_trace_flags(CLI::App* command, AskOptions& options) {
  std::vector<CLI::Option*> flags{
      add_whole(command, "--body", options.bodies, 1, UINT32_MAX,
                "Trace only this body and its pairs; may be repeated"),
      command->add_option("--pair", options.pairs, "Trace only this pair; may be repeated")
          ->type_name("A,B"),
      add_whole(command, "--stage", options.stages, 1, 9,
                "Trace only this stage of the tick, from 1 to 9; may be repeated"),
      command->add_option("--clause", options.clauses, "Trace only this clause; may be repeated")
          ->type_name("ID")
          ->delimiter(',')};
  for (CLI::Option* flag : flags) flag->allow_extra_args(false);
  return flags;
}

CLI::App* define_ask(CLI::App& app, AskOptions& options) {
  CLI::App* command =
      app.add_subcommand("ask", "Print the reference's answers to requests, with its trace");
  CLI::Option* source =
      command->add_option("REQUESTS", options.source, "A file of requests, or a request itself")
          ->type_name("");
  add_case_flags(command, options, source);
  const std::vector<CLI::Option*> filters = add_trace_flags(command, options);
  CLI::Option* no_trace =
      command->add_flag("--no-trace", options.no_trace, "Print only the answers");
  command->add_flag("--json", options.json, "Print each line of the trace as JSON");
  CLI::Option* requests = command->add_flag("--requests", options.requests,
                                            "Print only the requests, to pipe them into a port");
  for (CLI::Option* filter : filters) filter->excludes(no_trace)->excludes(requests);
  // Otherwise the help would list what each flag needs and excludes.
  for (CLI::Option* flag : command->get_options()) {
    flag->option_text(flag->get_expected_max() > 0 ? flag->get_type_name() : " ");
  }
  source->option_text(" ");
  command->footer(
      R"(With neither REQUESTS nor --case, it reads standard input. A request needs no "id".
Each answer follows its trace, which has the intermediate values of the specification's clauses.

Examples:
  actionnet ask '{"op":"math.sin","args":["123456789"]}'
  actionnet ask requests.jsonl --pair 4,5 --clause physics.impact
  actionnet ask --case world/pyramid --step 2 --frame 20 --op physics.solve --body 7 --stage 5
  actionnet ask --case world/pyramid --requests | ./my-port)");
  return command;
}

}  // namespace

Subcommand ask_subcommand(CLI::App& app, const std::filesystem::path& own_vectors) {
  return subcommand(app, define_ask, ask_command, {.own_vectors = own_vectors});
}

}  // namespace actionnet::kit
