#pragma once

// The command line: what each command takes, and its help.

#include <CLI/CLI.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cli/command_files.hpp"
#include "cli/commands/commands.hpp"

namespace actionnet::kit {

struct Subcommand {
  CLI::App* flags = nullptr;
  std::function<Exit(const Games&, Console&)> run;
  std::function<CommandFiles()> files = [] { return CommandFiles{}; };
  std::vector<Output> outputs_by_default = files().outputs;
};

/// `define` declares the flags that fill the options, and `run` is given them.
template <class Options>
Subcommand subcommand(CLI::App& app, CLI::App* (*define)(CLI::App&, Options&),
                      Exit (*run)(const Options&, const Games&, Console&), Options first = {}) {
  const auto options = std::make_shared<Options>(std::move(first));
  return {define(app, *options),
          [=](const Games& games, Console& console) { return run(*options, games, console); },
          [=] { return files_of(*options); }};
}

Subcommand certify_subcommand(CLI::App& app, CertifyOptions options);
Subcommand ask_subcommand(CLI::App& app, const std::filesystem::path& own_vectors);
Subcommand table_subcommand(CLI::App& app);
std::vector<Subcommand> file_subcommands(CLI::App& app);
std::vector<Subcommand> match_subcommands(CLI::App& app);
std::vector<Subcommand> key_subcommands(CLI::App& app);
/// Those that describe `app` itself.
std::vector<Subcommand> help_subcommands(CLI::App& app);
std::vector<Subcommand> fuzz_subcommands(CLI::App& app, const std::string& program,
                                         const std::filesystem::path& own_vectors,
                                         const std::vector<std::string>& port_command);

/// `--key` and `--plaintext`. Returns the latter.
CLI::Option* add_own_key(CLI::App* command, std::string& file, bool& is_plaintext);
/// Those, and `--server-key`.
void add_joining(CLI::App* command, JoiningOptions& options);

CLI::Option* add_oracle(CLI::App* command, auto& value, const char* help) {
  return command->add_option("--oracle", value, help)
      ->type_name("COMMAND")
      ->allow_extra_args(false);
}

/// CLI11 would read 010 as 8, and wrap a negative number that is meant for an unsigned one.
CLI::Validator whole_number(uint64_t low, uint64_t high);

CLI::Option* add_whole(CLI::App* command, const char* flag, auto& value, uint64_t low,
                       uint64_t high, const char* help) {
  return command->add_option(flag, value, help)->type_name("N")->transform(whole_number(low, high));
}

/// A decimal number, which is kept as a whole number of smaller units.
struct Quantity {
  const char* type;  ///< For the help.
  const char* unit;  ///< It may follow the number.
  int64_t scale;     ///< Smaller units to one.
  double low;
  double high;

  /// Throws CLI::ValidationError.
  int64_t read(std::string_view text) const;
};

CLI::Option* add_quantity(CLI::App* command, const char* flag, auto& value,
                          const Quantity& quantity, const char* help) {
  return command->add_option(flag, value, help)
      ->type_name(quantity.type)
      ->transform(
          [quantity](const std::string& text) { return std::to_string(quantity.read(text)); });
}

inline void add_timeout(CLI::App* command, int64_t& timeout_us) {
  add_quantity(command, "--timeout", timeout_us, {"SECONDS", "s", 1'000'000, 0.001, 1'000'000},
               "How long one answer may take (20)");
}

}  // namespace actionnet::kit
