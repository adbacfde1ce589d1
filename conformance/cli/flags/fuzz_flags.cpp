// The flags of `fuzz port` and `fuzz server`.

#include "cli/commands/fuzz_commands.hpp"
#include "cli/flags/flags.hpp"

namespace actionnet::kit {
namespace {

constexpr Quantity fuzzing_time{"SECONDS", "s", 1'000'000, 0.001, 1'000'000};

void add_fuzzing(CLI::App* command, FuzzOptions& options) {
  add_whole(command, "--seed", options.seed, 0, UINT64_MAX, "For the cases (at random)");
  add_quantity(command, "--seconds", options.duration_us, fuzzing_time, "How long (60)");
  command->add_option("--out", options.out, "Where to save what it finds (findings)")
      ->type_name("DIR");
  command->add_flag("--json", options.json, "Print JSON");
}

CLI::App* define_fuzz_port(CLI::App& fuzz, FuzzPortOptions& options) {
  CLI::App* command = fuzz.add_subcommand(
      "port", "Try a port, named after --, against the reference on fresh cases");
  add_fuzzing(command, options.run);
  add_whole(command, "--rounds", options.rounds, 1, UINT64_MAX,
            "Stop after so many turns of each kind of case, however long they take");
  command
      ->add_option("--layer", options.layers,
                   "Only this layer; may be repeated (all that it claims)")
      ->type_name("L")
      ->allow_extra_args(false);
  add_whole(command, "--max-failures", options.max_failures, 1, 1000, "Stop after so many (1)");
  command->add_flag("--unfinished", options.is_unfinished,
                    "Pass over the operations that it lacks");
  add_timeout(command, options.timeout_us);
  command->footer(R"(It shrinks each failure, and saves it as a vector.

Examples:
  actionnet fuzz port -- ./my-port
  actionnet fuzz port --layer physics --seconds 600 --max-failures 5 -- node port.js
  actionnet certify --vectors findings -- ./my-port)");
  return command;
}

CLI::App* define_fuzz_server(CLI::App& fuzz, FuzzServerOptions& options) {
  CLI::App* command = fuzz.add_subcommand(
      "server", "Send bad packets to your own server, and see that its match goes on");
  command->add_option("SERVER", options.server, "Its ADDRESS:PORT")->required()->type_name("");
  add_fuzzing(command, options.run);
  command->add_flag("--my-server", options.is_my_server,
                    "The server is yours to test, though it is not on loopback");
  add_whole(command, "--rate", options.packets_per_s, 1, 5000,
            "The most bad packets in a second (500)");
  add_whole(command, "--connections", options.connections, 1, 64,
            "The most that send them at once (8)");
  add_quantity(command, "--stall", options.stall_us, {"SECONDS", "s", 1'000'000, 0.1, 9},
               "So long without a tick is a stall (2)");
  add_quantity(command, "--least-on-time", options.least_on_time, {"PERCENT", "%", 10'000, 0, 100},
               "Fail if fewer of the good client's inputs are on time (95)");
  command->add_option("--resend", options.resend, "Send these saved packets again, and no others")
      ->type_name("FILE")
      ->excludes("--seed");
  add_joining(command, options.joining);
  command->footer(
      R"(It exits with 1 at a stall, a crash or a desync, and saves the packets that led to it.

Examples:
  actionnet fuzz server localhost:9050 --seconds 300
  actionnet fuzz server localhost:9050 --resend findings/packets-7.jsonl)");
  return command;
}

}  // namespace

std::vector<Subcommand> fuzz_subcommands(CLI::App& app, const std::string& program,
                                         const std::filesystem::path& own_vectors,
                                         const std::vector<std::string>& port_command) {
  CLI::App* fuzz = app.add_subcommand("fuzz", "Try a port or a server on what no vector has");
  fuzz->require_subcommand(1);
  return {subcommand(*fuzz, define_fuzz_port, fuzz_port_command,
                     FuzzPortOptions{{program}, own_vectors, port_command}),
          subcommand(*fuzz, define_fuzz_server, fuzz_server_command, FuzzServerOptions{{program}})};
}

}  // namespace actionnet::kit
