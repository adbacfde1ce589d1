#include <utility>

#include "cli/flags/flags.hpp"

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
  add_timeout(command, options.timeout_us);
  repeatable("--filter", options.filters, "TEXT",
             "Run this case, a clause's or operation's cases, or ids with this (* and ? match)");
  path("--shard", options.shard, "Run every Nth case, from the Ith")->type_name("I/N");
  add_whole(command, "--max-failures", options.max_failures, 1, INT32_MAX, "Stop after so many");
  path("--known-failures", options.known_failures,
       "Cases that are expected not to pass, one a line");
  path("--save-failures", options.save_failures, "Write such a list from this run");
  path("--json", options.json, "Write a JSON report; with -, print it in place of the text");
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

CLI::App* define_table(CLI::App& app, TableOptions& options) {
  CLI::App* command =
      app.add_subcommand("table", "Set several of those checks side by side, by layer");
  command->add_option("REPORT", options.reports, "Files from certify --json")
      ->required()
      ->type_name("");
  command->add_option("--html", options.html, "Write it as a page too")->type_name("FILE");
  command->footer(R"(It exits with 1 unless each is there and is certified, all for the same cases.

Examples:
  actionnet table linux.json windows.json switch.json --html platforms.html)");
  return command;
}

}  // namespace

Subcommand table_subcommand(CLI::App& app) { return subcommand(app, define_table, table_command); }

Subcommand certify_subcommand(CLI::App& app, CertifyOptions options) {
  return subcommand(app, define_certify, certify_command, std::move(options));
}

}  // namespace actionnet::kit
